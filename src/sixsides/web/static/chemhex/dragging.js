/** Dragging the held atom, by mouse, pen or finger. */

import { cellOf } from "../shared/cells.js";

/**
 * @param {SVGSVGElement} held
 * @param {object} on
 * @param {(cell: number | null) => void} on.aim
 * @param {(cell: number) => void} on.place
 * @param {(turns: number) => void} on.turn
 */
export function enableDragging(held, on) {
  /** @type {{x: number, y: number} | null} */
  let start = null;

  /** @param {PointerEvent} event */
  const beneath = ({ clientX, clientY }) => {
    const element =
      document.elementsFromPoint(clientX, clientY).find((found) => !held.contains(found)) ?? null;
    const [cell, turns] = [
      cellOf(element),
      element?.closest("[data-turns]")?.getAttribute("data-turns"),
    ];
    return { cell: cell ? Number(cell) : null, turns: Number(turns ?? 0) };
  };

  const putBack = () => {
    start = null;
    held.style.translate = "";
    held.classList.remove("dragged", "over-cell");
    on.aim(null);
  };

  held.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    start = { x: event.clientX, y: event.clientY };
    held.setPointerCapture(event.pointerId);
    held.classList.add("dragged");
  });
  held.addEventListener("pointermove", (event) => {
    if (!start) return;
    held.style.translate = `${event.clientX - start.x}px ${event.clientY - start.y}px`; // Not words.
    const { cell } = beneath(event);
    held.classList.toggle("over-cell", cell !== null);
    on.aim(cell);
  });
  held.addEventListener("pointerup", (event) => {
    if (!start) return;
    const { cell, turns } = beneath(event);
    putBack();
    if (cell !== null) on.place(cell);
    else if (turns) on.turn(turns);
  });
  held.addEventListener("pointercancel", putBack);
}
