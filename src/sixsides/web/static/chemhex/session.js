/** The game in this tab: turning, placing and hints. */

import { reportChemHex } from "../club/reporting.js";
import { Latest, post } from "../shared/api.js";
import { isDialogOpen, openDialog } from "../shared/dialogs.js";
import { byId } from "../shared/dom.js";
import { t } from "../shared/language.js";
import { announce, causeOf, notify } from "../shared/messages.js";
import { showReaction } from "./effects.js";
import { noteDiscovery } from "./notebook.js";
import { describeAtom, endingText, reactionText, refusalText } from "./wording.js";

/** @import { ChemView, Routes, TurnView } from "#api" */
/** @typedef {import("./record.js").GameRecord} GameRecord */

/** Long enough to see the last move, and the atom that fits nowhere. */
const ENDING_MILLISECONDS = 1200;

export class Session {
  #screen;
  #save;
  #requests = new Latest();
  #turns = 0;
  /** @type {number | null} */
  #hint = null;
  #placing = false;
  /** What the caption says when there is no refusal to explain. */
  #standing = "";
  #endingTimer = 0;

  /**
   * @param {GameRecord} record
   * @param {ChemView} view
   * @param {import("./screen.js").Screen} screen
   * @param {(record: GameRecord) => void} save
   */
  constructor(record, view, screen, save) {
    this.record = record;
    this.view = view;
    this.#screen = screen;
    this.#save = save;
  }

  start() {
    this.#screen.board.effects.replaceChildren();
    this.#settle(this.view, "");
  }

  stop() {
    this.#requests.renew();
    clearTimeout(this.#endingTimer);
  }

  /** @param {number} turns Clockwise. */
  turn(turns) {
    if (this.#placing) return;
    this.#turns = (this.#turns + turns + this.view.turns.length) % this.view.turns.length;
    this.#draw();
    this.#screen.caption(this.#standing);
    const focused = document.activeElement?.closest(".cell")?.getAttribute("aria-label");
    if (this.#held) announce([describeAtom(this.#held.atom), focused].filter(Boolean).join(". "));
  }

  /** @param {number} cell */
  place(cell) {
    const { view, record } = this;
    const held = this.#held;
    if (!held || this.#placing || view.is_over) return;
    const move = held.moves[cell];
    if (this.#lessonCells.length && !this.#lessonCells.includes(cell)) {
      this.#say(`${t("Use a marked circle for now.")} ${view.lesson?.text}`);
    } else if (!move) this.#say(refusalText(held.atom, held.fits[cell]));
    else {
      // The atom shows at once. What follows from it is for the server to say.
      this.view = {
        ...view,
        cells: view.cells.map((c, index) => (index === cell ? { ...c, atom: held.atom } : c)),
      };
      [this.#placing, this.#hint] = [true, null];
      this.#change({ moves: record.moves + move });
      this.#draw();
      this.#ask(
        "view",
        (next) => this.#placed(next),
        () => {
          this.#change(record);
          this.#settle(view, "");
        },
      );
    }
  }

  askForHint() {
    if (this.#placing || this.view.is_over) return;
    this.#screen.caption(t("Finding a hint…"));
    this.#ask("hint", ({ cell, turns }) => {
      [this.#hint, this.#turns] = [cell, turns];
      this.#change({ hinted: true });
      this.#draw();
      this.#screen.board.focus(cell);
      const held = /** @type {TurnView} */ (this.#held);
      this.#standing = t("Hint: the marked circle ({cell}), with {atom}.", {
        cell: `${this.view.cells[cell]?.name}`,
        atom: describeAtom(held.atom),
      });
      this.#say(this.#standing);
    });
  }

  get #held() {
    return this.view.turns[this.#turns] ?? null;
  }

  get #lessonCells() {
    return this.view.lesson?.cells ?? [];
  }

  /** @param {ChemView} view */
  #placed(view) {
    showReaction(this.#screen.board.effects, view);
    this.#settle(view, noteDiscovery(view) ? t("New in your notebook!") : "");
    if (!this.record.linked && (view.last?.points || view.is_over))
      reportChemHex(view.seed, this.record.moves);
    if (view.is_over)
      this.#endingTimer = setTimeout(
        () => isDialogOpen() || openDialog("over-dialog"),
        ENDING_MILLISECONDS,
      );
  }

  /**
   * @param {ChemView} view
   * @param {string} news
   */
  #settle(view, news) {
    [this.view, this.#placing, this.#turns] = [view, false, 0];
    this.#change({ seed: view.seed, score: view.score, is_over: view.is_over });
    this.#draw();
    const happened = view.is_over
      ? `${t("Game over.")} ${endingText(view)}`
      : `${reactionText(view)} ${news}`;
    this.#standing = view.lesson?.text ?? happened.trim();
    this.#say(this.#standing);
    if (this.#held && !view.is_over)
      announce(
        t("Score {score}. You hold {atom}.", {
          score: view.score,
          atom: describeAtom(this.#held.atom),
        }),
      );
  }

  /** @param {Partial<GameRecord>} changes */
  #change(changes) {
    this.record = { ...this.record, ...changes };
    this.#save(this.record);
  }

  /**
   * @template {"view" | "hint"} What
   * @param {What} what
   * @param {(reply: Routes[`/api/chemhex/${What}`]["reply"]) => void} onReply
   * @param {() => void} onRefusal
   */
  #ask(what, onReply, onRefusal = () => {}) {
    const { seed, moves } = this.record;
    post(`/api/chemhex/${what}`, { seed, moves }, this.#requests.renew()).then(onReply, (error) => {
      this.#screen.caption(this.#standing);
      onRefusal();
      notify(t("Sixsides could not answer: {cause}.", { cause: causeOf(error) }));
    });
  }

  #draw() {
    const { view } = this;
    this.#screen.draw(view, this.#held, this.#hint === null ? this.#lessonCells : [this.#hint]);
    byId("lab", HTMLElement).dataset.state = this.#placing
      ? "placing"
      : view.is_over
        ? "over"
        : "ready";
    byId("skip", HTMLElement).hidden = this.#lessonCells.length === 0;
    byId("hint", HTMLElement).hidden = view.is_over || this.#lessonCells.length > 0;
    byId("result", HTMLElement).hidden = !view.is_over;
  }

  /** @param {string} text */
  #say(text) {
    this.#screen.caption(text);
    if (text) announce(text);
  }
}
