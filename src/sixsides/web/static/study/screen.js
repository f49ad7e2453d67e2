/** Drawing the page. A mode says what is on the board, and what choosing a cell does. */

import { Board } from "../hex/board.js";
import { pictureOf, SWAP } from "../hex/view.js";
import { cellOf } from "../shared/cells.js";
import { action, byId } from "../shared/dom.js";
import { readForm } from "../shared/forms.js";
import { announce } from "../shared/messages.js";
import { Engine } from "./engine.js";
import { Explore } from "./explore.js";
import { Graph } from "./graph.js";
import { MoveList } from "./move-list.js";
import { mistakeAt, Review } from "./review.js";
import { Score } from "./score.js";
import { mistakeText, nodeText, resultText, turnText } from "./wording.js";

/** @import { GameView, PointReport } from "#api" */
/** @typedef {import("../hex/board.js").Colour} Colour */
/** @typedef {import("./session.js").Session} Session */

/**
 * @typedef {object} Scene
 * @property {GameView} view
 * @property {PointReport | null} [standing]
 * @property {Record<string, import("../hex/board.js").Note>} [notes]
 * @property {string | null} [hint]
 * @property {Colour | null} [ghost]
 * @property {(board: Board) => SVGElement[]} [drawings]
 */

/**
 * @typedef {object} Mode
 * @property {string} name Its panel has the id NAME-panel.
 * @property {(move: string) => unknown} choose
 * @property {() => Scene} draw
 * @property {() => void} [leave]
 * @property {() => import("./sharing.js").Shared} [share] If what it shows is not the study.
 */

/** From a cell's centre to a corner. */
const SMALL_CELL_PIXELS = 19;

export class Screen {
  /** @type {Session} Set by `show`. Until then the page is inert. */
  session = /** @type {any} */ (undefined);
  /** @type {string | undefined} The cell under the mouse or the keyboard's focus. */
  pointedCell;
  board = new Board(byId("board", HTMLElement), (cell) => this.#choose(cell));
  engine = new Engine(() => this.draw());
  explore = new Explore(this);
  /** @type {Mode} */
  mode = this.explore;
  moveList = new MoveList(this);
  review = new Review(this);
  #score = new Score();
  #graph = new Graph(this);
  #page = byId("study", HTMLElement);
  #swap = action("swap", () => this.#choose(SWAP));
  /** @type {Element | null} */
  #focusBeforeMode = null;
  /** @type {unknown} */
  #announced;
  #isDue = false;
  /** @type {(() => void)[]} */
  onDraw = [];

  constructor() {
    const board = byId("board", HTMLElement);
    /** @param {EventTarget | null} target */
    const point = (target) => {
      this.pointedCell = cellOf(target) ?? undefined;
      this.draw();
    };
    board.addEventListener("pointerover", (e) => e.pointerType === "mouse" && point(e.target));
    board.addEventListener("focusin", ({ target }) => point(target));
    for (const type of ["pointerleave", "focusout"])
      board.addEventListener(type, () => point(null));
    // A cell with the focus would take the arrow keys, which a mouse user wants for the moves.
    board.addEventListener("mousedown", (event) => {
      event.preventDefault();
      if (document.activeElement instanceof HTMLElement || cellOf(document.activeElement))
        /** @type {HTMLElement} */ (document.activeElement).blur();
    });
    this.board.onLayout = () => this.draw();
    new ResizeObserver(() => this.draw()).observe(board);
    // A hidden tab gets no frames, and this is what stops its analysis.
    document.addEventListener("visibilitychange", () => this.#drawNow());
    for (const button of document.querySelectorAll("[data-leaves]")) {
      button.addEventListener("click", () => this.enter(this.explore));
    }
  }

  /** Which overlays are on. */
  get shown() {
    return readForm(byId("overlay-form", HTMLFormElement));
  }

  /** Whether a cell has room for only one line of text that can be read. */
  get hasSmallCells() {
    return (this.board.overlay.getScreenCTM()?.a ?? 0) < SMALL_CELL_PIXELS;
  }

  /**
   * @param {Session} session
   * @param {Mode} mode
   */
  show(session, mode = this.explore) {
    this.session?.stop();
    this.session = session;
    this.#page.inert = false;
    this.enter(mode);
    session.save();
  }

  /** @param {Mode} mode */
  enter(mode) {
    const previous = this.mode;
    if (mode !== previous) previous.leave?.();
    if (previous === this.explore) this.#focusBeforeMode = document.activeElement;
    this.mode = mode;
    this.#page.dataset.mode = mode.name;
    for (const panel of this.#page.querySelectorAll(".panel")) {
      panel.toggleAttribute("hidden", panel.id !== `${mode.name}-panel`);
    }
    this.#drawNow();
    if (mode === previous) return;
    const focus =
      mode === this.explore ? this.#focusBeforeMode : byId(`${mode.name}-panel`, Element);
    if (focus instanceof HTMLElement) focus.focus({ preventScroll: true });
    this.moveList.reveal();
  }

  /** Many changes in one turn of the event loop are drawn once. */
  draw() {
    if (this.#isDue) return;
    this.#isDue = true;
    queueMicrotask(() => {
      this.#isDue = false;
      this.#drawNow();
    });
  }

  #drawNow() {
    const { session, board } = this;
    if (!session) return;
    if (this.mode !== this.explore)
      this.engine.follow(session, { analysis: false, insight: false });
    const { view, standing, notes = {}, hint = null, ghost = null, drawings } = this.mode.draw();
    board.set({ ...pictureOf(view), notes, hint, ghost });
    board.overlay.replaceChildren(...(drawings?.(board) ?? []));
    if (!session.isWaiting) this.#swap.button.hidden = !view.legal_moves.includes(SWAP);
    this.#swap.button.dataset.note = notes[SWAP]?.kind ?? "";
    this.#score.draw(session, standing, this.mode === this.explore && Boolean(this.shown.engine));
    this.moveList.draw(session);
    this.review.draw(session);
    this.#graph.draw(session);
    for (const listener of this.onDraw) listener();
    this.#announce(session);
  }

  /** @param {Session} session */
  #announce(session) {
    const { node, view, isWaiting } = session;
    if (isWaiting || node === this.#announced) return;
    this.#announced = node;
    const mistake = this.mode === this.explore && mistakeAt(session, node);
    const turn = turnText(view.board.to_move);
    const next = `${view.result ? resultText(view.result, view.players) : turn}.`;
    const parts = [`${nodeText(node)}.`, mistake && mistakeText(mistake), next];
    announce([...parts, node.content.comment?.slice(0, 500)].filter(Boolean).join(" "));
  }

  /** @param {string} move */
  #choose(move) {
    // The stone that was just placed should not stay pointed at, or hide the next candidates.
    this.pointedCell = undefined;
    this.mode.choose(move);
  }
}
