/** A diamond leaves four corners empty. On a phone the players and buttons go there, if they fit. */

import { byId } from "../shared/dom.js";

const UPRIGHT_PHONE = matchMedia("(max-width: 36rem) and (orientation: portrait)");

export class Corners {
  #board;
  #table = byId("table", HTMLElement);

  /** @param {import("../hex/board.js").Board} board */
  constructor(board) {
    this.#board = board;
    // In the next frame, since the board's own observer has had its turn in this one.
    new ResizeObserver(() => requestAnimationFrame(() => this.fit())).observe(this.#table);
  }

  /** It depends on the board, the window and the font, so it is tried and measured. */
  fit() {
    this.#use(UPRIGHT_PHONE.matches);
    if (UPRIGHT_PHONE.matches && this.#isCrowded()) this.#use(false);
  }

  /** @param {boolean} usesCorners */
  #use(usesCorners) {
    this.#table.classList.toggle("cornered", usesCorners);
    this.#board.set({});
  }

  #isCrowded() {
    /** @param {string} selector */
    const boxesOf = (selector) =>
      [...this.#table.querySelectorAll(selector)].map((it) => it.getBoundingClientRect());
    const board = boxesOf(".cell .target, .coordinate");
    return boxesOf(".seat, button:not([hidden])").some((a) =>
      board.some(
        (b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom,
      ),
    );
  }
}
