/** Setting up a position: any stones, and either colour to move. */

import { action, byId } from "../shared/dom.js";
import { readForm, writeForm } from "../shared/forms.js";

/** @typedef {import("../hex/board.js").Colour} Colour */

export class Setup {
  name = "setup";
  #screen;
  #form = byId("setup-form", HTMLFormElement);

  /** @param {import("./screen.js").Screen} screen */
  constructor(screen) {
    this.#screen = screen;
    action("set-up", () => screen.enter(this));
    action("clear-board", () => {
      const cells = Object.keys(screen.session.view.board.stones);
      if (cells.length)
        screen.session.setUp({ setup: Object.fromEntries(cells.map((c) => [c, null])) });
    });
    this.#form.addEventListener("change", ({ target }) => {
      if (target instanceof HTMLInputElement && target.name === "turn") {
        screen.session.setUp({ turn: /** @type {Colour} */ (target.value) });
      } else screen.draw();
    });
  }

  /**
   * A second tap takes the stone off again.
   * @param {string} cell
   */
  choose(cell) {
    const { session } = this.#screen;
    const held = session.view.board.stones[cell] ?? null;
    const stone = held === this.#stone ? null : this.#stone;
    if (stone !== held) session.setUp({ setup: { [cell]: stone } });
  }

  /** @returns {import("./screen.js").Scene} */
  draw() {
    const { view, isWaiting } = this.#screen.session;
    if (!isWaiting) writeForm(this.#form, { turn: view.board.to_move });
    return { view: { ...view.board, legal_moves: [] }, ghost: this.#stone };
  }

  get #stone() {
    const { stone } = readForm(this.#form);
    return stone === "red" || stone === "blue" ? stone : null;
  }
}
