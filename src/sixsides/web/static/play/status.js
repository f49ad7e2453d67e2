/** The line over the board, and what screen readers are told of it. */

import { byId } from "../shared/dom.js";
import { announce, REMARK_MILLISECONDS } from "../shared/messages.js";
import { moveText, statusText } from "./wording.js";

/** @typedef {import("./session.js").Session} Session */

const PATIENCE_MILLISECONDS = 400;

export class Status {
  #line = byId("status", HTMLElement);
  /** @type {{session?: Session, moves: number, text: string}} */
  #said = { moves: -1, text: "" };
  #timer = 0;

  /** @param {Session} session */
  draw(session) {
    this.#line.dataset.waiting = session.waiting ?? "";
    // The rules answer within a frame or two, and words that flash by would only distract.
    if (session.waiting === "view") this.#showLater("One moment", PATIENCE_MILLISECONDS);
    else this.#say(session);
  }

  /**
   * Answer a tap that did nothing. A notice would move the board under the next one.
   * @param {string} text
   */
  remark(text) {
    this.#line.textContent = text;
    announce(text);
    this.#showLater(this.#said.text, REMARK_MILLISECONDS);
  }

  /** @param {Session} session */
  #say(session) {
    const before = this.#said.session === session ? this.#said : { moves: -1, text: "" };
    const [moves, text] = [session.record.moves.length, statusText(session)];
    this.#said = { session, moves, text };
    clearTimeout(this.#timer);
    this.#line.textContent = text;
    if (moves < before.moves) announce(`Taken back. ${text}`);
    else if (moves !== before.moves) announce(`${moveText(session)} ${text}`);
    else if (text !== before.text) announce(text);
  }

  /**
   * @param {string} text
   * @param {number} milliseconds
   */
  #showLater(text, milliseconds) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#line.replaceChildren(text), milliseconds);
  }
}
