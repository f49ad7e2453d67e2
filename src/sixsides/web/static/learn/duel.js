/** A position that the reader plays out, against the defender or Robo. */

import { reportSlip } from "../club/reporting.js";
import { opponentOf, pictureOf, SWAP, withStone } from "../hex/view.js";
import { t, tc } from "../shared/language.js";
import { colourName } from "../shared/words.js";
import { answered, HOPELESS, keep, recall, undone, unspoilt } from "./attempt.js";
import { advice, commentary, defeat, invitation, prompt, UNPROVED, VICTORY } from "./commentary.js";
import { markNotes, rateNotes } from "./notes.js";

/** @import { AnswerRequest, ExerciseView, GameView } from "#api" */
/** @typedef {import("./attempt.js").Attempt} Attempt */

/** Long enough to see one stone land before the next. */
const BEAT_MILLISECONDS = 450;

export class Duel {
  #activity;
  #onWin;
  #board;
  #buttons;
  #exercise = "";
  #attempt = unspoilt([]);
  /** @type {Omit<ExerciseView, "view"> | undefined} */
  #brief;
  /** @type {GameView | undefined} */
  #view;
  /** @type {Record<string, number>} */
  #rates = {};
  /** @type {string | null} */
  #hint = null;
  /** The reader's moves are those whose place in the game is this, or two on, and so on. */
  #firstTurn = 0;
  #canMove = false;
  /** Whether the board shows the defender's demonstration, which is no part of the attempt. */
  #isWatching = false;
  /** Only a win that the reader has just made earns a tick, and not one that is opened again. */
  #hasJustMoved = false;
  /** @type {AnswerRequest["robo"]} Robo's finishes, if Robo is the opponent. */
  robo;
  showsRates = false;

  /**
   * @param {import("./activity.js").Activity} activity
   * @param {() => void} onWin
   */
  constructor(activity, onWin) {
    this.#activity = activity;
    this.#onWin = onWin;
    this.#board = activity.board((cell) => this.#choose(cell));
    this.#buttons = {
      undo: activity.button("undo", () => this.#goTo(this.#undone ?? this.#attempt)),
      hint: activity.button("hint", () => this.#askForHint()),
      again: activity.button("again", () => this.restart()),
      swap: activity.button("swap", () => this.#choose(SWAP)),
      watch: activity.button("watch", () => this.#watch()),
    };
  }

  get isOver() {
    return Boolean(this.#view?.winner);
  }

  /**
   * Goes on from where this tab left it.
   * @param {string} exercise
   */
  open(exercise) {
    [this.#exercise, this.#brief] = [exercise, undefined];
    this.#goTo(recall(exercise));
  }

  restart() {
    const { dropped, ...game } = this.#attempt;
    const attacks = this.#brief?.attacks ?? [];
    const next = attacks[(attacks.indexOf(game.moves[0] ?? "") + 1) % attacks.length];
    const isBegun = game.moves.length > this.#firstTurn;
    this.#goTo({ ...unspoilt(next ? [next] : []), dropped: isBegun ? game : dropped });
  }

  draw() {
    const [view, brief] = [this.#view, this.#brief];
    this.#activity.showMoral(view !== undefined && view.winner === brief?.reader);
    if (!view || !brief) return;
    this.#board.set({
      ...pictureOf(view),
      hint: this.#hint,
      ghost: this.#canMove ? brief.reader : null,
      notes: {
        ...markNotes(brief.marks, view.stones),
        ...(this.showsRates && !view.winner ? rateNotes(this.#rates, view.stones) : {}),
      },
    });
    const { undo, hint, swap, watch } = this.#buttons;
    undo.enable(this.#undone !== undefined);
    hint.enable(this.#canMove);
    const focused = document.activeElement;
    swap.button.hidden = !(this.#canMove && view.legal_moves.includes(SWAP));
    watch.button.hidden = !this.#canMove || this.#attempt.slip === null;
    if ([swap, watch].some(({ button }) => button === focused && button.hidden))
      undo.button.focus();
    this.#activity.part("again-label", HTMLElement).textContent =
      brief.attacks.length > 1
        ? tc("another attack to defend against", "Try another")
        : t("Restart");
  }

  get #undone() {
    if (this.#isWatching && this.#attempt.slip === HOPELESS) return this.#attempt;
    return undone(this.#attempt, this.#firstTurn);
  }

  /** @param {string} move */
  #choose(move) {
    const view = this.#view;
    if (this.#activity.isBusy && !this.#canMove) return;
    if (this.#brief && this.isOver) return;
    // After a failed request, any tap asks again.
    if (!view || !this.#canMove) return this.#goTo(this.#attempt, this.#hasJustMoved);
    if (!view.legal_moves.includes(move))
      return this.#activity.say(t("{cell} is taken. Choose an empty cell.", { cell: move }));
    this.#view = withStone(view, move);
    const { dropped: _, ...game } = this.#attempt;
    this.#goTo({ ...game, moves: [...game.moves, move] }, true);
  }

  /** @param {Attempt} attempt */
  #goTo(attempt, hasJustMoved = false) {
    [this.#attempt, this.#hasJustMoved, this.#isWatching] = [attempt, hasJustMoved, false];
    this.#standBy();
    const { moves } = attempt;
    this.#activity.run(async () => {
      const reply = await this.#ask("view", moves).catch((error) => {
        if (this.#brief || !moves.length) throw error;
      });
      if (!reply) return this.#goTo(unspoilt([])); // The moves that this tab kept cannot be played.
      const { view, ...brief } = reply;
      if (!moves.length && brief.attacks.length)
        return this.#goTo(unspoilt(brief.attacks.slice(0, 1)));
      [this.#view, this.#brief] = [view, brief];
      this.#firstTurn = (moves.length + (view.to_move === brief.reader ? 0 : 1)) % 2;
      const opponent = this.robo ? t("Robo") : colourName(opponentOf(brief.reader));
      let words = prompt(brief.reader, opponent, attempt, view.legal_moves.includes(SWAP));
      if (!view.winner && view.to_move !== brief.reader) {
        keep(this.#exercise, attempt);
        const answer = await this.#awaitAnswer(moves, this.robo);
        this.#attempt = answered(attempt, answer, brief.reader);
        const [ply, played] = [moves.length - 1, moves.at(-1)];
        if (played && this.#attempt.slip === ply) reportSlip(this.#exercise, ply, played);
        [this.#view, this.#rates] = [answer.view, answer.rates];
        words = commentary(opponent, this.#attempt, answer, this.showsRates);
      }
      const won = this.#view?.winner === brief.reader;
      if (this.isOver) words = won ? VICTORY : defeat(opponent, this.#attempt);
      this.#canMove = !this.isOver;
      keep(this.#exercise, this.#attempt);
      this.draw();
      this.#activity.say(...words);
      if (won && hasJustMoved) this.#onWin();
    });
  }

  /** The defender plays both sides, for as long as it can prove that the reader loses. */
  #watch() {
    const attempt = this.#attempt;
    const winner = opponentOf(this.#brief?.reader ?? "red");
    // Robo may have missed its win, so what it played after the mistake is left out.
    const moves = attempt.moves.slice(0, this.robo ? (attempt.slip ?? 0) + 1 : undefined);
    this.#isWatching = true;
    this.#standBy();
    this.#activity.say(invitation(colourName(winner), attempt));
    this.#activity.run(async () => {
      this.#view = (await this.#ask("view", moves)).view;
      while (!this.isOver) {
        const answer = await this.#awaitAnswer(moves);
        if (answer.proved_winner !== winner) return this.#activity.say(...UNPROVED);
        moves.push(answer.move);
        this.#view = answer.view;
      }
      this.draw();
      this.#activity.say(...defeat(colourName(winner), attempt));
    });
  }

  #askForHint() {
    this.#activity.run(async () => {
      const { move, proved_winner } = await this.#ask("answer", this.#attempt.moves);
      const isLost = proved_winner !== null && proved_winner !== this.#brief?.reader;
      this.#hint = move;
      this.draw();
      this.#activity.say(advice(move, isLost));
    });
  }

  #standBy() {
    [this.#rates, this.#hint, this.#canMove] = [{}, null, false];
    this.draw();
  }

  /**
   * @param {string[]} moves
   * @param {AnswerRequest["robo"]} [robo]
   */
  async #awaitAnswer(moves, robo) {
    this.draw();
    const beat = this.#activity.pause(BEAT_MILLISECONDS);
    const [answer] = await Promise.all([this.#ask("answer", moves, robo), beat]);
    return answer;
  }

  /**
   * @template {"view" | "answer"} Name
   * @param {Name} path
   * @param {string[]} moves
   * @param {AnswerRequest["robo"]} [robo]
   */
  #ask(path, moves, robo) {
    return this.#activity.ask(path, { exercise: this.#exercise, moves, robo });
  }
}
