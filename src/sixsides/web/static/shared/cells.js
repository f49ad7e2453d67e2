/** What all boards' cells share: a `data-cell` name, being chosen, and one stop for Tab. */

import { isRepeatedClick } from "./clicks.js";
import { hasModifier } from "./dom.js";

/** @param {EventTarget | null} target */
export function cellOf(target) {
  return target instanceof Element
    ? target.closest("[data-cell]")?.getAttribute("data-cell")
    : null;
}

/**
 * Make Tab leave the board at once, and come back to the cell that last had the focus.
 * @param {HTMLElement} board
 */
export function keepOneTabStop(board) {
  board.addEventListener("focusin", ({ target }) => {
    if (!(target instanceof Element && cellOf(target))) return;
    board.querySelector('[tabindex="0"]')?.setAttribute("tabindex", "-1");
    target.setAttribute("tabindex", "0");
  });
}

/**
 * A cell is chosen by a click, Enter or Space.
 * @param {HTMLElement} board
 * @param {(cell: string) => void} choose
 */
export function onChoosingCell(board, choose) {
  board.addEventListener("click", (event) => {
    const cell = cellOf(event.target);
    if (cell && !isRepeatedClick(event)) choose(cell);
  });
  board.addEventListener("keydown", (event) => {
    const cell = cellOf(event.target);
    if (!cell || hasModifier(event) || (event.key !== "Enter" && event.key !== " ")) return;
    event.preventDefault();
    if (!event.repeat) choose(cell);
  });
}
