/** The swap map: Red's chance after each first move, on a board of any size. */

import { Latest, post } from "../shared/api.js";
import { action, byId } from "../shared/dom.js";
import { linkTo } from "../shared/format.js";
import { writeForm } from "../shared/forms.js";
import { t, tc, tn } from "../shared/language.js";
import { causeOf, notify } from "../shared/messages.js";
import { FORMAT } from "./format.js";
import { sizeOf } from "./marks.js";
import { emptyStudy, withSource } from "./record.js";
import { keepSquare, sizeIn } from "./sizes.js";
import { percent, percentText, proofWord } from "./wording.js";

/** @import { GameView, SwapMapReport } from "#api" */

/** @typedef {{width: number, height: number}} Size */

const SECONDS = 20;
const MAP_LINK = /#v=1&size=(\d+)(?:x(\d+))?&map=swap\b/;

/**
 * The board whose swap map is linked to in a text, if one is.
 * @param {string} text
 * @returns {Size | undefined}
 */
export function swapMapIn(text) {
  const [, width, height = width] = MAP_LINK.exec(text) ?? [];
  return width ? { width: Number(width), height: Number(height) } : undefined;
}

export class SwapMap {
  name = "swap-map";
  #screen;
  #form = byId("swap-map-form", HTMLFormElement);
  #requests = new Latest();
  /** @type {GameView | undefined} */
  #view;
  /** @type {SwapMapReport | undefined} */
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
    action("show-swap-map", () => this.show(screen.session.board));
    keepSquare(this.#form);
    this.#form.addEventListener("change", () => this.#survey());
  }

  /** @param {Size} size */
  show({ width, height }) {
    writeForm(this.#form, { width, height });
    const offered = sizeIn(this.#form);
    if (offered.width !== width || offered.height !== height) {
      notify(
        t("The swap map cannot be made: there is no {width}×{height} board.", { width, height }),
      );
      return this.#screen.enter(this.#screen.explore);
    }
    this.#screen.session.save(); // Or a save that is still to come would take back the address.
    this.#view = undefined;
    this.#survey();
    this.#screen.enter(this);
  }

  leave() {
    this.#requests.renew();
    this.#screen.session.save(); // The address is the study's again.
  }

  /** @returns {import("./sharing.js").Shared} */
  share() {
    const { width, height } = sizeIn(this.#form);
    const caption = [
      t("Swap map, {width}×{height}: Red’s chance in %", { width, height }),
      this.#progressText,
    ];
    return { name: "swap-map", link: this.#link, picture: () => ({ ...this.draw(), caption }) };
  }

  /**
   * Study that opening. The study that was open stays in the list.
   * @param {string} move
   */
  choose(move) {
    if (!this.#view) return;
    const { rows } = this.#view;
    const study = emptyStudy(rows[0]?.length ?? 0, rows.length, true);
    this.#open(withSource({ ...study, nodes: [{}, { colour: "red", move }], at: 1 }));
  }

  /** @returns {import("./screen.js").Scene} */
  draw() {
    const { hasSmallCells } = this.#screen;
    const openings = this.#map?.candidates ?? [];
    const status = byId("swap-map-status", HTMLElement);
    status.dataset.thinking = `${this.#isThinking}`;
    status.textContent = this.#progressText;
    // Where the first stone already wins, there is no swapping it.
    byId("swap-advice", HTMLElement).hidden = this.#map?.worth_swapping.length === 0;
    const notes = openings.map(({ move, win_rate, proven }) => {
      const leader = win_rate > 0.5 ? "red" : "blue";
      const proof = proven === "red" ? t("red’s win, proven") : t("red’s loss, proven");
      const note = {
        says: proven ? proof : t("estimated {percent} for red", { percent: percentText(win_rate) }),
        kind: `opening ${leader} ${hasSmallCells ? sizeOf(proven) : ""}`,
        heat: Math.round(40 * Math.abs(win_rate - 0.5)) / 20,
        lines: [proven ? proofWord(proven === "red") : `${percent(win_rate)}`],
      };
      return [move, note];
    });
    const view = this.#view ?? this.#screen.session.view.board;
    return { view: { ...view, legal_moves: [] }, notes: Object.fromEntries(notes) };
  }

  get #link() {
    const { width, height } = sizeIn(this.#form);
    return `${linkTo(FORMAT, emptyStudy(width, height, false))}&map=swap`;
  }

  get #progressText() {
    if (!this.#map) return tc("the engine", "Starting");
    const cells = this.#view?.legal_moves.length ?? 0;
    const proofs = this.#map.candidates.filter(({ proven }) => proven).length;
    if (proofs === cells) return t("Proven: every cell is solved.");
    const { visits } = this.#map;
    if (!proofs)
      return tn("Estimated, from {count:,} visit", "Estimated, from {count:,} visits", visits);
    return tn(
      "Proven: {proofs} of {cells} cells. The rest is estimated, from {count:,} visit",
      "Proven: {proofs} of {cells} cells. The rest is estimated, from {count:,} visits",
      visits,
      { proofs, cells },
    );
  }

  async #survey() {
    history.replaceState(null, "", this.#link);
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
      notify(t("The swap map cannot be made: {cause}.", { cause: causeOf(error) }));
    }
    this.#isThinking = false;
    this.#screen.draw();
  }
}
