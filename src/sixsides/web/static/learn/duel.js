/** A position that the reader plays out, against the defender or Robo. */

import { pictureOf, SWAP, withStone } from "../hex/view.js";
import { isWords } from "../shared/format.js";
import { loadOrEmpty, saveForTab } from "../shared/storage.js";
import { commentary, outcome, prompt } from "./commentary.js";
import { markNotes, rateNotes } from "./notes.js";

/** @typedef {import("../hex/view.js").View} View */
/** @typedef {import("../hex/board.js").Colour} Colour */
/** @typedef {{reader: Colour, attacks: string[], marks: Record<string, string>}} Brief */

/** Long enough to see one stone land before the next. */
const BEAT_MILLISECONDS = 450;

export class Duel {
  #activity;
  #onWin;
  #buttons;
  #exercise = "";
  /** @type {string[]} */
  #moves = [];
  /** @type {number | null} The place of the reader's losing move, or -1 if none could win. */
  #slip = null;
  /** @type {Brief | undefined} */
  #brief;
  /** @type {View | undefined} */
  #view;
  /** @type {Record<string, number>} */
  #rates = {};
  /** The reader's moves are those whose place in `#moves` is this, or two on, and so on. */
  #firstTurn = 0;
  #canMove = false;
  /** @type {number | undefined} Robo's finishes, if Robo is the opponent. */
  robo;
  showsRates = false;

  /**
   * @param {import("./activity.js").Activity} activity
   * @param {() => void} onWin
   */
  constructor(activity, onWin) {
    this.#activity = activity;
    this.#onWin = onWin;
    this.board = activity.board((cell) => this.#choose(cell));
    this.#buttons = {
      undo: activity.button("undo", () => this.#undo()),
      hint: activity.button("hint", () => this.#hint()),
      again: activity.button("again", () => this.#restart()),
      swap: activity.button("swap", () => this.#choose(SWAP)),
      watch: activity.button("watch", () => this.#watch()),
    };
  }

  /**
   * Goes on from where this tab left it.
   * @param {string} exercise
   */
  open(exercise) {
    const { moves, slip } = loadOrEmpty(`learn.game.${exercise}`, "sessionStorage");
    [this.#exercise, this.#brief] = [exercise, undefined];
    this.#slip = Number.isInteger(slip) ? slip : null;
    this.#goTo(isWords(moves) ? moves : []);
  }

  draw() {
    const [view, brief] = [this.#view, this.#brief];
    if (!view || !brief) return;
    this.board.set({
      ...pictureOf(view),
      hint: null,
      ghost: this.#canMove ? brief.reader : null,
      notes: {
        ...markNotes(brief.marks, view.stones),
        ...(this.showsRates && !view.winner ? rateNotes(this.#rates, view.stones) : {}),
      },
    });
    const { undo, hint, swap, watch } = this.#buttons;
    undo.enable(this.#moves.length > this.#firstTurn);
    hint.enable(this.#canMove);
    const focused = document.activeElement;
    swap.button.hidden = !(this.#canMove && view.legal_moves.includes(SWAP));
    watch.button.hidden = !this.#canMove || this.#slip === null;
    if ([swap, watch].some(({ button }) => button === focused && button.hidden))
      undo.button.focus();
    this.#activity.part("again-label", HTMLElement).textContent =
      brief.attacks.length > 1 ? "Try another" : "Restart";
  }

  /** @param {string} move */
  #choose(move) {
    const [view, brief] = [this.#view, this.#brief];
    if (this.#activity.isBusy && !this.#canMove) return;
    if (view?.winner) return;
    // After a failed request, any tap asks again.
    if (!view || !brief || !this.#canMove) return this.#goTo(this.#moves);
    if (!view.legal_moves.includes(move))
      return this.#activity.say(`${move} is taken. Choose an empty cell.`);
    this.#view = withStone(view, move);
    this.#goTo([...this.#moves, move]);
  }

  #undo() {
    const latest = this.#moves.findLastIndex((_, at) => at % 2 === this.#firstTurn);
    const kept = this.#slip !== null && this.#slip >= 0 ? this.#slip : latest;
    if (kept === this.#slip) this.#slip = null;
    this.#goTo(this.#moves.slice(0, kept));
  }

  #restart() {
    const attacks = this.#brief?.attacks ?? [];
    const next = attacks[(attacks.indexOf(this.#moves[0] ?? "") + 1) % attacks.length];
    this.#slip = null;
    this.#goTo(next ? [next] : []);
  }

  /** @param {string[]} moves */
  #goTo(moves) {
    [this.#moves, this.#rates, this.#canMove] = [moves, {}, false];
    this.draw();
    this.#activity.run(async () => {
      const reply = await this.#activity.ask("view", this.#attempt()).catch((error) => {
        if (this.#brief || !moves.length) throw error;
      });
      if (!reply) return this.#restart(); // The moves that this tab kept cannot be played.
      const { view, ...brief } = reply;
      if (!moves.length && brief.attacks.length) return this.#goTo(brief.attacks.slice(0, 1));
      [this.#view, this.#brief] = [view, brief];
      this.#firstTurn = (moves.length + (view.to_move === brief.reader ? 0 : 1)) % 2;
      let words = prompt(brief.reader, moves, view.legal_moves.includes(SWAP));
      if (!view.winner && view.to_move !== brief.reader) {
        this.#keep();
        const answer = await this.#playAnswer(this.robo);
        const lost = Boolean(answer.proved_winner) && answer.proved_winner !== brief.reader;
        const slipped = lost && this.#slip === null;
        if (slipped) this.#slip = moves.length - 1;
        if (answer.proved_winner === brief.reader) this.#slip = null; // Robo has slipped in turn.
        const opponent = this.robo ? "Robo" : view.to_move;
        words = commentary(opponent, moves.at(-1), answer, {
          lost,
          slipped,
          rated: this.showsRates,
        });
      }
      this.#settle(words);
    });
  }

  /** Best play for both sides, to the end. */
  #watch() {
    this.#canMove = false;
    this.#activity.say("Watch: whatever you try, there is an answer.");
    this.#activity.run(async () => {
      while (!this.#view?.winner) await this.#playAnswer();
      this.#settle(["", ""]);
    });
  }

  #hint() {
    this.#activity.run(async () => {
      const { move, proved_winner } = await this.#activity.ask("answer", this.#attempt());
      this.board.set({ hint: move });
      const advice = move === SWAP ? "Swap!" : `Try ${move}.`;
      const lost = proved_winner && proved_winner !== this.#brief?.reader;
      this.#activity.say(
        lost ? `Nothing beats perfect play now, but ${move} puts up a fight.` : advice,
      );
    });
  }

  /** @param {number} [robo] */
  async #playAnswer(robo) {
    this.draw();
    const [answer] = await Promise.all([
      this.#activity.ask("answer", this.#attempt(robo)),
      this.#activity.pause(BEAT_MILLISECONDS),
    ]);
    this.#moves = [...this.#moves, answer.move];
    [this.#view, this.#rates] = [answer.view, answer.rates];
    return answer;
  }

  /** @param {import("./commentary.js").Words} words For a game that goes on. */
  #settle(words) {
    const winner = this.#view?.winner;
    const won = winner === this.#brief?.reader;
    this.#canMove = !winner;
    this.#keep();
    this.draw();
    const opponent = this.robo ? "Robo" : `${winner}`;
    const mistake = this.#moves[this.#slip ?? -1];
    this.#activity.say(...(winner ? outcome(won, opponent, mistake) : words));
    if (won) this.#onWin();
  }

  #keep() {
    saveForTab(`learn.game.${this.#exercise}`, { moves: this.#moves, slip: this.#slip });
  }

  /** @param {number} [robo] */
  #attempt(robo) {
    return { exercise: this.#exercise, moves: this.#moves, robo };
  }
}
