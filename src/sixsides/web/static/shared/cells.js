/** What both boards' cells share: a `data-cell` name, and a single stop for the Tab key. */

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

const REPEAT_PIXELS = 8;
let previousClick = { x: Number.NaN, y: Number.NaN };
document.addEventListener("click", ({ x, y }) => {
  previousClick = { x, y };
});

/**
 * Whether this is the second half of a double click, which may have begun on a dialog's button.
 * Phones also count a quick tap on the next cell as one, so the place is compared too.
 * @param {MouseEvent} event
 */
export function isRepeatedClick({ detail, x, y }) {
  return detail > 1 && Math.hypot(x - previousClick.x, y - previousClick.y) < REPEAT_PIXELS;
}
