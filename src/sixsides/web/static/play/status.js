/** The line over the board, and what screen readers are told of it. */

import { byId } from "../shared/dom.js";
import { t } from "../shared/language.js";
import { announce, REMARK_MILLISECONDS } from "../shared/messages.js";

/** @typedef {import("./screen.js").Scene} Scene */

const PATIENCE_MILLISECONDS = 400;

export class Status {
  #line = byId("status", HTMLElement);
  /** @type {{session?: object, moves: number, text: string}} */
  #said = { moves: -1, text: "" };
  #timer = 0;
  #isRemarking = false;

  /** @param {Scene} scene */
  draw(scene) {
    this.#line.dataset.waiting = scene.waiting ?? "";
    // The rules answer within a frame or two, and words that flash by would only distract.
    if (scene.waiting === "view") this.#showLater(t("One moment"), PATIENCE_MILLISECONDS);
    else this.#say(scene);
  }

  /**
   * Answer a tap that did nothing. A notice would move the board under the next one.
   * @param {string} [text]
   */
  remark(text) {
    if (!text) return;
    this.#line.textContent = text;
    announce(text);
    this.#showLater(this.#said.text, REMARK_MILLISECONDS);
    this.#isRemarking = true;
  }

  /** @param {Scene} scene */
  #say({ session, status: text, lastMove }) {
    const before = this.#said.session === session ? this.#said : { moves: -1, text: "" };
    const moves = session.view.history.length;
    this.#said = { session, moves, text };
    // News that changes nothing here must not cut a remark short.
    if (this.#isRemarking && moves === before.moves && text === before.text) return;
    this.#isRemarking = false;
    clearTimeout(this.#timer);
    this.#line.textContent = text;
    if (moves < before.moves) announce(t("Taken back. {status}", { status: text }));
    else if (moves !== before.moves) announce(`${lastMove} ${text}`);
    else if (text !== before.text) announce(text);
  }

  /**
   * @param {string} text
   * @param {number} milliseconds
   */
  #showLater(text, milliseconds) {
    clearTimeout(this.#timer);
    this.#isRemarking = false;
    this.#timer = setTimeout(() => this.#line.replaceChildren(text), milliseconds);
  }
}
