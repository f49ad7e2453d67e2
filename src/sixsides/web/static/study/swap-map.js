/** The swap map: Red's chance after each first move, on a board of any size. */

import { Latest, post } from "../shared/api.js";
import { action, byId } from "../shared/dom.js";
import { writeForm } from "../shared/forms.js";
import { causeOf, notify } from "../shared/messages.js";
import { emptyStudy } from "./record.js";
import { keepSquare, sizeIn } from "./sizes.js";
import { percent } from "./wording.js";

/** @typedef {import("./engine.js").Analysis} Analysis */

const SECONDS = 20;

export class SwapMap {
  name = "swap-map";
  #screen;
  #form = byId("swap-map-form", HTMLFormElement);
  #requests = new Latest();
  /** @type {import("../hex/view.js").View | undefined} */
  #view;
  /** @type {Analysis | undefined} */
  #map;
  #isThinking = false;
  #open;

  /**
   * @param {import("./screen.js").Screen} screen
   * @param {(study: import("./record.js").Study) => void} open
   */
  constructor(screen, open) {
    this.#screen = screen;
    this.#open = open;
    action("show-swap-map", () => {
      writeForm(this.#form, screen.session.board);
      this.#view = undefined;
      this.#survey();
      screen.enter(this);
    });
    keepSquare(this.#form);
    this.#form.addEventListener("change", () => this.#survey());
  }

  leave() {
    this.#requests.renew();
  }

  /**
   * Study that opening. The study that was open stays in the list.
   * @param {string} move
   */
  choose(move) {
    if (!this.#view) return;
    const { rows } = this.#view;
    const study = emptyStudy(rows[0]?.length ?? 0, rows.length, true);
    this.#open({ ...study, nodes: [{}, { colour: "red", move }], at: 1 });
  }

  /** @returns {import("./screen.js").Scene} */
  draw() {
    const openings = this.#map?.candidates ?? [];
    const cells = this.#view?.legal_moves.length ?? 0;
    const proofs = openings.filter(({ proven }) => proven).length;
    const status = byId("swap-map-status", HTMLElement);
    status.dataset.thinking = `${this.#isThinking}`;
    if (!this.#map) status.textContent = "Starting";
    else if (proofs === cells) status.textContent = "Proven: every cell is solved.";
    else {
      const estimated = `from ${this.#map.visits.toLocaleString("en")} visits`;
      status.textContent = proofs
        ? `${proofs} of ${cells} cells are proven. The rest are estimated, ${estimated}`
        : `Estimated, ${estimated}`;
    }
    const notes = openings.map(({ move, win_rate, proven }) => {
      const leader = win_rate > 0.5 ? "red" : "blue";
      const outcome = proven === "red" ? "win" : "loss";
      const note = {
        says: proven ? `red’s ${outcome}, proven` : `estimated ${percent(win_rate)}% for red`,
        kind: `opening ${leader}`,
        heat: Math.round(40 * Math.abs(win_rate - 0.5)) / 20,
        lines: proven ? [outcome, "proven"] : [`${percent(win_rate)}`],
      };
      return [move, note];
    });
    const view = this.#view ?? this.#screen.session.view.board;
    return { view: { ...view, legal_moves: [] }, notes: Object.fromEntries(notes) };
  }

  async #survey() {
    const signal = this.#requests.renew();
    const { width, height } = sizeIn(this.#form);
    this.#map = undefined;
    this.#isThinking = true;
    try {
      this.#view = (await post("/api/study/view", emptyStudy(width, height, false), signal)).board;
      this.#screen.draw();
      await post(
        "/api/study/swap-map",
        { width, height, seconds: SECONDS },
        signal,
        SECONDS,
        (map) => {
          this.#map = map;
          this.#screen.draw();
        },
      );
    } catch (error) {
      notify(`The swap map cannot be made: ${causeOf(error)}.`);
    }
    this.#isThinking = false;
    this.#screen.draw();
  }
}
