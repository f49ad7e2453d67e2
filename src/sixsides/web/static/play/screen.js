/** Drawing a session on the page, and passing on what the player presses. */

import { Board } from "../hex/board.js";
import { COLOURS, opponentOf, pictureOf, SWAP } from "../hex/view.js";
import { askFirst } from "../shared/dialogs.js";
import { action, byId } from "../shared/dom.js";
import { linkTo } from "../shared/format.js";
import { announce, notify, remark } from "../shared/messages.js";
import { capitalised } from "../shared/words.js";
import { FORMAT as STUDY } from "../study/format.js";
import { studyOfGame } from "../study/record.js";
import { FRIEND } from "./record.js";
import { moveText, opponentsText, playerName, statusText } from "./wording.js";

/** @typedef {import("./session.js").Session} Session */

export class Screen {
  /** @type {Session | undefined} */
  #session;
  board = new Board(byId("board", HTMLElement), (cell) => this.#choose(cell));
  #status = byId("status", HTMLElement);
  #undo = action("undo", () => this.#session?.undo());
  #hint = action("hint", () => this.#session?.askForHint());
  #swap = action("swap", () => this.#choose(SWAP));
  #resign = action("resign", () => this.#offerToResign());
  #study = action("study", () => this.#openStudy());
  #spoken = { moves: -1, status: "" };

  /** @param {Session} session */
  draw(session) {
    if (session !== this.#session) this.#spoken = { moves: -1, status: "" };
    this.#session = session;
    const { view, waiting, canMove } = session;
    this.board.set({
      ...pictureOf(view),
      hint: session.hint,
      ghost: canMove ? view.to_move : null,
    });
    this.#undo.enable(session.canUndo);
    this.#hint.enable(canMove && !waiting);
    this.#resign.enable(session.canResign);
    this.#study.enable(waiting !== "view");
    const swapHadFocus = document.activeElement === this.#swap.button;
    this.#swap.button.hidden = !(canMove && view.legal_moves.includes(SWAP));
    if (swapHadFocus && this.#swap.button.hidden) this.#hint.button.focus();
    byId("new-game", HTMLElement).classList.toggle("primary", view.winner !== null);
    this.#status.dataset.waiting = waiting ?? "";
    this.#drawSeats(session);

    // The rules answer within a frame or two, and words that flash by would only distract.
    if (waiting !== "view") this.#say(session);
  }

  /** @param {Session} session */
  #drawSeats({ record, view }) {
    for (const colour of COLOURS) {
      const role =
        record.opponent === FRIEND ? { red: "First", blue: "Second" }[colour] : capitalised(colour);
      byId(`${colour}-name`, HTMLElement).textContent = playerName(record, colour);
      byId(`${colour}-role`, HTMLElement).textContent = role;
      byId(`${colour}-seat`, HTMLElement).classList.toggle(
        "active",
        colour === (view.winner ?? view.to_move),
      );
    }
  }

  /** @param {Session} session */
  #say(session) {
    const now = { moves: session.record.moves.length, status: statusText(session) };
    const before = this.#spoken;
    this.#spoken = now;
    this.#status.textContent = now.status;
    if (now.moves < before.moves) announce(`Taken back. ${now.status}`);
    else if (now.moves !== before.moves) announce(`${moveText(session)} ${now.status}`);
    else if (now.status !== before.status) announce(now.status);
  }

  #offerToResign() {
    const session = this.#session;
    if (!session) return;
    const { record, resigner } = session;
    const words = {
      question: record.opponent === FRIEND ? `Resign for ${capitalised(resigner)}?` : "Resign?",
      consequence: `${playerName(record, opponentOf(resigner))} will win this game.`,
      yes: "Resign",
    };
    // The computer may finish the game while the question is open.
    askFirst(words, () => session === this.#session && session.canResign && session.resign());
  }

  #openStudy() {
    if (!this.#session) return;
    const { record, view } = this.#session;
    const names = { [record.person]: "You" };
    const [red, blue] = COLOURS.map((colour) =>
      record.opponent === FRIEND && !record.earlier ? "" : (names[colour] ?? opponentsText(record)),
    );
    location.assign(`/study${linkTo(STUDY, studyOfGame(record, view, red, blue))}`);
  }

  /** @param {string} move */
  #choose(move) {
    const session = this.#session;
    if (!session) return;
    const owner = session.view.stones[move];
    if (session.isStuck) session.retry();
    else if (session.view.winner) remark("This game is over. Start a new one, or undo.");
    else if (session.waiting === "move") remark("It is not your turn yet.");
    else if (owner) remark(`${move} is already taken by ${owner}. Choose an empty cell.`);
    else if (session.view.legal_moves.includes(move)) {
      notify();
      session.play(move);
    }
  }
}
