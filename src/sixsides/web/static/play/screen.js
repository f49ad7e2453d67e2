/** Drawing a session on the page, and passing on what the player presses. */

import { Board } from "../hex/board.js";
import { COLOURS, opponentOf, pictureOf, SWAP } from "../hex/view.js";
import { askFirst } from "../shared/dialogs.js";
import { action, byId } from "../shared/dom.js";
import { linkTo } from "../shared/format.js";
import { capitalised } from "../shared/words.js";
import { FORMAT as STUDY } from "../study/format.js";
import { studyOfGame } from "../study/record.js";
import { Corners } from "./corners.js";
import { FRIEND } from "./record.js";
import { Status } from "./status.js";
import { Steps } from "./steps.js";
import { opponentsText, playerName } from "./wording.js";

/** @typedef {import("./session.js").Session} Session */

export class Screen {
  /** @type {Session | undefined} */
  #session;
  #board = new Board(byId("board", HTMLElement), (cell) => this.#choose(cell));
  #corners = new Corners(this.#board);
  #status = new Status();
  #steps = new Steps();
  #undo = action("undo", () => this.#session?.undo());
  #redo = action("redo", () => this.#session?.redo());
  #hint = action("hint", () => this.#session?.askForHint());
  #swap = action("swap", () => this.#choose(SWAP));
  #resign = action("resign", () => this.#offerToResign());
  #study = action("study", () => this.#openStudy());

  /** @param {{flat: boolean, coordinates: boolean}} shape */
  shapeBoard(shape) {
    this.#board.set(shape);
    this.#corners.fit();
  }

  /** @param {Session} session */
  draw(session) {
    const isNew = session !== this.#session;
    this.#session = session;
    const { view, past, canMove } = session;
    this.#board.set({
      ...pictureOf(past?.view ?? view),
      hint: session.hint,
      ghost: canMove ? view.to_move : null,
    });
    const focused = document.activeElement;
    this.#drawButtons(session);
    this.#steps.draw(session);
    if (focused instanceof HTMLButtonElement && focused.hidden) this.#undo.button.focus();
    this.#drawSeats(session);
    this.#status.draw(session);
    if (isNew) this.#corners.fit();
  }

  /**
   * There are always six, so that none moves under a finger.
   * @param {Session} session
   */
  #drawButtons(session) {
    const { view, waiting, canMove } = session;
    const isOver = view.result !== null;
    const maySwap = canMove && view.legal_moves.includes(SWAP);
    this.#undo.enable(session.canUndo);
    this.#redo.enable(session.canRedo);
    this.#hint.enable(canMove && !waiting);
    this.#resign.enable(session.canResign);
    this.#study.enable(isOver || waiting !== "view");
    this.#undo.button.dataset.face = session.past ? "other" : "";
    this.#redo.button.hidden = isOver;
    this.#hint.button.hidden = isOver;
    this.#resign.button.hidden = isOver || maySwap;
    this.#swap.button.hidden = !maySwap;
    byId("new-game", HTMLElement).classList.toggle("primary", isOver);
  }

  /** @param {Session} session */
  #drawSeats({ record, view, past }) {
    const active = past?.view.to_move ?? view.result?.winner ?? view.to_move;
    for (const colour of COLOURS) {
      const role =
        record.opponent === FRIEND ? { red: "First", blue: "Second" }[colour] : capitalised(colour);
      byId(`${colour}-name`, HTMLElement).textContent = playerName(record, colour);
      byId(`${colour}-role`, HTMLElement).textContent = role;
      byId(`${colour}-seat`, HTMLElement).classList.toggle("active", colour === active);
    }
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
    const { record, view, past } = this.#session;
    const names = { [record.person]: "You" };
    const [red, blue] = COLOURS.map((colour) =>
      record.opponent === FRIEND && !record.earlier ? "" : (names[colour] ?? opponentsText(record)),
    );
    const study = studyOfGame(record, view, red, blue);
    location.assign(`/study${linkTo(STUDY, { ...study, at: past?.count ?? study.at })}`);
  }

  /** @param {string} move */
  #choose(move) {
    const session = this.#session;
    if (!session) return;
    const { view, past } = session;
    // The only stone that no move names is a swapped one.
    const placed = [move, SWAP]
      .map((name) => view.history.findLastIndex((turn) => turn.move === name))
      .find((index) => index >= 0);
    if (session.isStuck) session.retry();
    else if (view.result && placed !== undefined && (past?.view ?? view).stones[move]) {
      session.lookAt(placed + 1);
    } else if (past) this.#status.remark("To play from here, press Play on");
    else if (view.result) this.#status.remark("This game is over");
    else if (session.waiting === "move") this.#status.remark("It is not your turn yet");
    else if (view.legal_moves.includes(move)) session.play(move);
    else if (!session.waiting || session.canMove) this.#status.remark(`${move} is already taken`);
  }
}
