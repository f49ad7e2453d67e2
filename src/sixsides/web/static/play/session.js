/** The game in this tab: its record, the server's view of it, and the requests in between. */

import { withStone } from "../hex/view.js";
import { Latest, post } from "../shared/api.js";
import { t } from "../shared/language.js";
import { causeOf, notify } from "../shared/messages.js";
import { FRIEND, gameOf } from "./record.js";
import { placeOf } from "./steps.js";
import { pressed, timesLeft } from "./stopwatch.js";

/** @import { GameView, MoveRequest, Routes } from "#api" */
/** @typedef {import("../hex/board.js").Colour} Colour */
/** @typedef {import("./record.js").GameRecord} GameRecord */

/**
 * @typedef {object} Listener
 * @property {(record: GameRecord) => void} save Called with each new state of the record.
 * @property {() => void} fork Called before play goes on from a finished game, which is kept.
 * @property {() => void} draw
 * @property {(level: string) => number | undefined} seconds The thinking time, if the level takes one.
 */

export class Session {
  /** What is awaited: the rules' word on the record, the computer's move, or a hint. */
  /** @type {"view" | "move" | "hint" | null} */
  waiting = null;
  /** @type {string | null} */
  hint = null;
  /** @type {Colour | null} Who wins after the hint, if that is proven. */
  proven = null;
  /** @type {{count: number, view: GameView} | null} An earlier position of a finished game. */
  past = null;
  #requests = new Latest();
  #listener;
  #isOpen = true;
  /** @type {number | null} When the clock was last read, if it is running. */
  #runningSince = null;

  /**
   * @param {GameRecord} record
   * @param {GameView} view
   * @param {Listener} listener
   */
  constructor(record, view, listener) {
    this.record = record;
    this.view = view;
    this.#listener = listener;
  }

  start() {
    this.#settle(this.view);
  }

  stop() {
    this.#isOpen = false;
    this.#requests.renew();
  }

  /** Store the time used so far. The clock goes on only if the page is in sight. */
  keepTime() {
    if (!this.record.clock || this.view.winner) return;
    this.#chargeMover();
    this.#listener.save(this.record);
    if (!this.waiting) this.#startClock();
    this.#listener.draw();
  }

  /** @returns {import("./clocks.js").Reading | null} */
  readClocks() {
    const { record, view } = this;
    if (!record.clock) return null;
    const left = timesLeft(record.clock, view.history, view.to_move);
    if (record.out_of_time) left[record.out_of_time] = 0;
    const running = this.#runningSince === null ? null : view.to_move;
    const onZero = () =>
      this.#isOpen && this.#change({ out_of_time: view.to_move, undone: undefined });
    return { left, running, at: this.#runningSince ?? 0, onZero };
  }

  /** @param {Colour} colour */
  isPerson(colour) {
    return this.record.opponent === FRIEND || colour === this.record.person;
  }

  get canMove() {
    const settled = this.waiting === null || this.waiting === "hint";
    return settled && !this.view.winner && this.isPerson(this.view.to_move);
  }

  get canUndo() {
    return this.past !== null || this.#hasEndedOffTheBoard || this.#lastOwnTurn() >= 0;
  }

  get canRedo() {
    return this.waiting !== "view" && Boolean(this.record.undone?.length);
  }

  get canStep() {
    return this.view.result !== null;
  }

  get canResign() {
    return this.#isOpen && !this.view.winner && this.waiting !== "view";
  }

  /** @param {string} move One of the view's legal moves. */
  play(move) {
    this.#chargeMover();
    const { view, record } = this;
    const history = [...view.history, { colour: view.to_move, move }];
    const clock = record.clock && pressed(record.clock, record.moves.length);
    const changes = { moves: [...record.moves, move], undone: undefined, clock };
    this.#change(changes, { ...withStone(view, move), history });
  }

  /**
   * Go back to the position on show. If that is the last, take back a resignation, or else the last
   * move that a person made and all after it.
   */
  undo() {
    const { record, view, past } = this;
    if (record.winner) this.#listener.fork();
    const kept = past || this.#hasEndedOffTheBoard ? placeOf(this) : this.#lastOwnTurn();
    const gone = record.moves.slice(kept);
    const stones = Object.fromEntries(
      Object.entries(view.stones).filter(([cell]) => !gone.includes(cell)),
    );
    const ending = { winner: null, result: null, winning_chain: [] };
    const history = view.history.slice(0, kept);
    // Whoever has no move left in the game had no part in it.
    const earlier = record.earlier
      ?.filter((_, index, all) => (all[index - 1]?.until ?? 0) < kept)
      .map(({ opponent, until }) => ({ opponent, until: Math.min(until, kept) }));
    const { resigned, out_of_time } = record;
    const undone = [
      ...(record.undone ?? []),
      { moves: gone, resigned, out_of_time, earlier: record.earlier },
    ];
    const reopened = { resigned: null, out_of_time: undefined, winner: null, ...this.#freshTurn };
    this.#change(
      { moves: record.moves.slice(0, kept), earlier, undone, ...reopened },
      past
        ? { ...past.view, history, ...ending }
        : { history, stones, last_stone: null, ...ending },
    );
  }

  redo() {
    const { moves, undone = [] } = this.record;
    const latest = undone.at(-1);
    if (!latest) return;
    const { resigned, out_of_time, earlier } = latest;
    const ending = { resigned, out_of_time, earlier };
    const rest = undone.length > 1 ? undone.slice(0, -1) : undefined;
    this.#change({
      ...ending,
      moves: [...moves, ...latest.moves],
      undone: rest,
      ...this.#freshTurn,
    });
  }

  /**
   * Show a finished game as it stood after so many moves. That changes nothing.
   * @param {number} count
   */
  lookAt(count) {
    const { record } = this;
    if (!record.winner) return;
    // The place moves at once, so that quick steps add up.
    const past = { count, view: this.past?.view ?? this.view };
    this.past = count < record.moves.length ? past : null;
    const { size, swap_rule, start } = record;
    const game = { size, swap_rule, start, moves: record.moves.slice(0, count) };
    this.#ask("view", "/api/hex/view", game, (view) => {
      past.view = view;
      this.#listener.draw();
    });
  }

  get resigner() {
    return this.record.opponent === FRIEND ? this.view.to_move : this.record.person;
  }

  resign() {
    this.#change({ resigned: this.resigner, undone: undefined });
  }

  /** @param {string} opponent */
  changeOpponent(opponent) {
    const { earlier = [], opponent: leaving, person, moves } = this.record;
    const turns = this.view.history.slice(earlier.at(-1)?.until ?? 0);
    const hasPlayed = opponent !== leaving && turns.some(({ colour }) => colour !== person);
    const handover = { earlier: [...earlier, { opponent: leaving, until: moves.length }] };
    this.#change({ opponent, undone: undefined, ...(hasPlayed ? handover : {}) });
  }

  /** Whether a request has failed, and the game cannot go on until `retry`. */
  get isStuck() {
    return !this.waiting && !this.view.winner && !(this.canMove && this.view.legal_moves.length);
  }

  retry() {
    this.#change({});
  }

  askForHint() {
    this.#ask("hint", "/api/hex/move", { game: gameOf(this.record) }, ({ move, proven }) => {
      this.hint = move;
      this.proven = proven;
      this.#listener.draw();
    });
  }

  get #hasEndedOffTheBoard() {
    return Boolean(this.record.resigned || this.record.out_of_time);
  }

  get #freshTurn() {
    return { clock: this.record.clock && { ...this.record.clock, thinking: 0 } };
  }

  #startClock() {
    const { record, view } = this;
    const runs = record.clock && record.moves.length && !view.winner && !document.hidden;
    this.#runningSince = runs ? performance.now() : null;
  }

  #chargeMover() {
    const { clock } = this.record;
    if (!clock || this.#runningSince === null) return;
    const thinking = clock.thinking + Math.round(performance.now() - this.#runningSince) / 1000;
    this.record = { ...this.record, clock: { ...clock, thinking } };
    this.#runningSince = null;
  }

  #lastOwnTurn() {
    return this.view.history.findLastIndex(({ colour }) => this.isPerson(colour));
  }

  /**
   * @param {Partial<GameRecord>} changes
   * @param {Partial<GameView>} meanwhile What to show until the server answers.
   */
  #change(changes, meanwhile = {}) {
    this.#chargeMover();
    this.record = { ...this.record, ...changes };
    this.view = { ...this.view, ...meanwhile, legal_moves: [] };
    this.hint = null;
    this.past = null;
    this.#listener.save(this.record);
    this.#ask("view", "/api/hex/view", gameOf(this.record), (view) => this.#settle(view));
  }

  /** @param {GameView} view */
  #settle(view) {
    this.view = view;
    this.record = {
      ...this.record,
      moves: view.history.map(({ move }) => move),
      winner: view.result?.winner ?? null,
    };
    this.#listener.save(this.record);
    if (view.winner || this.isPerson(view.to_move)) {
      this.#startClock();
      this.#listener.draw();
      return;
    }
    const request = {
      game: gameOf(this.record),
      level: /** @type {MoveRequest["level"]} */ (this.record.opponent),
      seconds: this.#listener.seconds(this.record.opponent),
    };
    this.#ask(
      "move",
      "/api/hex/move",
      request,
      (reply) => {
        this.record = { ...this.record, undone: undefined };
        this.#settle(reply.view);
      },
      request.seconds,
    );
  }

  /**
   * @template {keyof Routes} Path
   * @param {"view" | "move" | "hint"} what
   * @param {Path} path
   * @param {Routes[Path]["body"]} request
   * @param {(reply: Routes[Path]["reply"]) => void} onReply
   * @param {number} seconds
   */
  #ask(what, path, request, onReply, seconds = 0) {
    this.waiting = what;
    this.#listener.draw();
    post(path, request, this.#requests.renew(), seconds)
      .finally(() => {
        this.waiting = null;
      })
      .then(onReply, (error) => {
        notify(t("Sixsides could not answer: {cause}.", { cause: causeOf(error) }));
        this.#listener.draw();
      });
  }
}
