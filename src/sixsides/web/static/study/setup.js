/** Setting up a position: any stones, and either colour to move. */

import { askFirst } from "../shared/dialogs.js";
import { action, byId } from "../shared/dom.js";
import { readForm, writeForm } from "../shared/forms.js";
import { t, tc } from "../shared/language.js";

/** @typedef {import("../hex/board.js").Colour} Colour */

export class Setup {
  name = "setup";
  #screen;
  #form = byId("setup-form", HTMLFormElement);

  /** @param {import("./screen.js").Screen} screen */
  constructor(screen) {
    this.#screen = screen;
    action("set-up", () => screen.enter(this));
    action("clear-board", () => this.#clear());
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

  #clear() {
    const { session } = this.#screen;
    const cells = Object.keys(session.view.board.stones);
    if (!cells.length) return;
    const clear = () => session.setUp({ setup: Object.fromEntries(cells.map((c) => [c, null])) });
    const words = {
      question: t("Clear the board?"),
      consequence: t("The stones that were set up here will go for good."),
      yes: tc("empty the board", "Clear"),
    };
    const placed = Object.values(session.node.content.setup ?? {});
    if (session.isSetUpInPlace && placed.some(Boolean)) askFirst(words, clear);
    else clear();
  }

  get #stone() {
    const { stone } = readForm(this.#form);
    return stone === "red" || stone === "blue" ? stone : null;
  }
}
