/** Drawing a game on the page, wherever it is kept, and passing on what the player presses. */

import { Board } from "../hex/board.js";
import { COLOURS, pictureOf, SWAP } from "../hex/view.js";
import { isRepeatedClick } from "../shared/clicks.js";
import { action, byId } from "../shared/dom.js";
import { t } from "../shared/language.js";
import { Clocks } from "./clocks.js";
import { Corners } from "./corners.js";
import { Status } from "./status.js";
import { stepButtons, stepByKeys } from "./steps.js";

/** @import { GameView } from "#api" */
/** @typedef {import("../hex/board.js").Colour} Colour */

/**
 * What a game in this browser and a game on the server have in common.
 * @typedef {object} Sitting
 * @property {GameView} view
 * @property {{count: number, view: GameView} | null} past An earlier position that is on show.
 * @property {boolean} canMove
 * @property {boolean} canStep Whether earlier positions can be shown.
 * @property {(count: number) => void} lookAt
 * @property {(move: string) => void} play
 */

/**
 * @typedef {object} Button
 * @property {() => void} act
 * @property {boolean} [isOff]
 * @property {boolean} [isPrimary]
 * @property {boolean} [hasOtherFace]
 * @property {boolean} [isToggle] So the second half of a double click would undo the first.
 */

/**
 * @typedef {object} Scene
 * @property {Sitting} session
 * @property {Record<Colour, {name: string, role: string}>} seats
 * @property {import("./clocks.js").Reading | null} clocks
 * @property {string} status
 * @property {string} lastMove For screen readers.
 * @property {string | null} waiting
 * @property {string | null} [hint]
 * @property {Record<string, Button | false>} buttons By id. The others are hidden.
 * @property {() => string | undefined} whyNotNow Answers a tap on the board when no move is due.
 */

export class Screen {
  /** @type {Scene | undefined} */
  #scene;
  /** @type {Scene["buttons"]} */
  #buttons = {};
  #board = new Board(byId("board", HTMLElement), (cell) => this.#choose(cell));
  #corners = new Corners(this.#board);
  #clocks = new Clocks();
  #fitted = "";
  status = new Status();
  #actions = [...document.querySelectorAll("#table button:not(#new-game)")].map(({ id }) =>
    action(id, (event) => {
      const wanted = this.#buttons[id];
      if (wanted && !(wanted.isToggle && isRepeatedClick(event))) wanted.act();
    }),
  );

  constructor() {
    stepByKeys(() => this.#scene?.session);
  }

  /** @param {{flat: boolean, coordinates: boolean}} shape */
  shapeBoard(shape) {
    this.#board.set(shape);
    this.#corners.fit();
  }

  /** @param {Scene} scene */
  draw(scene) {
    const isNew = scene.session !== this.#scene?.session;
    this.#scene = scene;
    const { view, past, canMove } = scene.session;
    this.#board.set({
      ...pictureOf(past?.view ?? view),
      hint: scene.hint ?? null,
      ghost: canMove ? view.to_move : null,
    });
    this.#drawButtons(scene);
    this.#drawSeats(scene);
    this.#clocks.draw(scene.clocks);
    this.status.draw(scene);
    const seats = JSON.stringify(scene.seats);
    if (isNew || seats !== this.#fitted) this.#corners.fit();
    this.#fitted = seats;
  }

  /**
   * Each has its place among six, so that none moves under a finger.
   * @param {Scene} scene
   */
  #drawButtons({ session, buttons }) {
    const focused = document.activeElement;
    const maySwap = session.canMove && session.view.legal_moves.includes(SWAP);
    const swap = { resign: false, swap: { act: () => this.#choose(SWAP), isPrimary: true } };
    this.#buttons = { ...stepButtons(session), ...buttons };
    if (maySwap) Object.assign(this.#buttons, swap);
    for (const { button, enable } of this.#actions) {
      const wanted = this.#buttons[button.id];
      button.hidden = !wanted;
      if (!wanted) continue;
      enable(!wanted.isOff);
      button.classList.toggle("primary", Boolean(wanted.isPrimary));
      button.dataset.face = wanted.hasOtherFace ? "other" : "";
    }
    const newGame = byId("new-game", HTMLElement);
    const hasPrimary = Object.values(this.#buttons).some((it) => it !== false && it.isPrimary);
    newGame.classList.toggle("primary", session.view.result !== null && !hasPrimary);
    if (focused instanceof HTMLButtonElement && focused.hidden) {
      (this.#actions.find(({ button }) => !button.hidden)?.button ?? newGame).focus();
    }
  }

  /** @param {Scene} scene */
  #drawSeats({ session: { view, past }, seats }) {
    const active = past?.view.to_move ?? view.result?.winner ?? view.to_move;
    for (const colour of COLOURS) {
      byId(`${colour}-name`, HTMLElement).textContent = seats[colour].name;
      byId(`${colour}-role`, HTMLElement).textContent = seats[colour].role;
      byId(`${colour}-seat`, HTMLElement).classList.toggle("active", colour === active);
    }
  }

  /** @param {string} move */
  #choose(move) {
    if (!this.#scene) return;
    const { session, whyNotNow } = this.#scene;
    const { view, past } = session;
    // The only stone that no move names is a swapped one.
    const placed = [move, SWAP]
      .map((name) => view.history.findLastIndex((turn) => turn.move === name))
      .find((index) => index >= 0);
    if (session.canStep && placed !== undefined && (past?.view ?? view).stones[move]) {
      session.lookAt(placed + 1);
    } else if (!session.canMove || !view.legal_moves.length) this.status.remark(whyNotNow());
    else if (view.legal_moves.includes(move)) session.play(move);
    else this.status.remark(t("{cell} is already taken", { cell: move }));
  }
}
