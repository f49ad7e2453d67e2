/** Watching a finished game again, move by move. */

import { Latest, post } from "../shared/api.js";
import { byId } from "../shared/dom.js";
import { t, tc } from "../shared/language.js";
import { announce, causeOf, notify } from "../shared/messages.js";
import { showReaction } from "./effects.js";
import { MOVE_LENGTH } from "./record.js";
import { reactionText } from "./wording.js";

const MOVE_MILLISECONDS = 450;
const REACTION_MILLISECONDS = 1500;

export class Replay {
  #screen;
  #slider = byId("replay-move", HTMLInputElement);
  #runButton = byId("replay-run", HTMLButtonElement);
  #requests = new Latest();
  /** @type {import("./record.js").GameRecord | null} */
  #record = null;
  #running = false;
  #timer = 0;

  /** @param {import("./screen.js").Screen} screen */
  constructor(screen) {
    this.#screen = screen;
    this.#slider.addEventListener("input", () => this.#run(false));
    this.#runButton.addEventListener("click", () => {
      if (this.#slider.value === this.#slider.max) this.#slider.value = "0";
      this.#run(!this.#running);
    });
  }

  get isOpen() {
    return this.#record !== null;
  }

  /** @param {import("./record.js").GameRecord} record */
  open(record) {
    this.#setRecord(record);
    this.#slider.max = `${record.moves.length / MOVE_LENGTH}`;
    this.#slider.value = "0";
    this.#runButton.focus();
    this.#run(true);
  }

  close() {
    this.#setRecord(null);
    this.#requests.renew();
    clearTimeout(this.#timer);
  }

  /** @param {import("./record.js").GameRecord | null} record */
  #setRecord(record) {
    this.#record = record;
    byId("replay", HTMLElement).hidden = !record;
    byId("hand", HTMLElement).hidden = Boolean(record);
  }

  /**
   * Show the slider's move.
   * @param {boolean} running Whether to go on from there.
   */
  async #run(running) {
    clearTimeout(this.#timer);
    if (!this.#record) return;
    const count = this.#slider.valueAsNumber;
    this.#running = running && this.#slider.value !== this.#slider.max;
    this.#runButton.textContent = this.#running ? tc("replay", "Pause") : tc("replay", "Play");
    const game = {
      seed: this.#record.seed,
      moves: this.#record.moves.slice(0, MOVE_LENGTH * count),
    };
    const view = await post("/api/chemhex/view", game, this.#requests.renew()).catch((error) =>
      notify(t("That move cannot be shown: {cause}.", { cause: causeOf(error) })),
    );
    if (!view) return;
    this.#screen.draw(view, null, view.last ? [view.last.cell] : []);
    const progress = t("Move {number} of {total}.", { number: count, total: this.#slider.max });
    this.#screen.caption(`${progress} ${view.last ? reactionText(view) : ""}`);
    showReaction(this.#screen.board.effects, view);
    if (!this.#running || view.last?.points)
      announce(`${t("Move {number}.", { number: count })} ${reactionText(view)}`);
    if (!this.#running) return;
    this.#timer = setTimeout(
      () => {
        this.#slider.stepUp();
        this.#run(true);
      },
      view.last?.points ? REACTION_MILLISECONDS : MOVE_MILLISECONDS,
    );
  }
}
