/** The explorer's rows: a move with its count, score and Master's opinion, or a game. */

import { opponentOf } from "../hex/view.js";
import { html } from "../shared/dom.js";
import { LANGUAGE, t, tn } from "../shared/language.js";
import {
  moveName,
  movesText,
  outlookText,
  pairingText,
  percentText,
  proofWord,
  resultText,
} from "./wording.js";

/** @import { CollectedGame, ExploredMove } from "#api" */
/** @typedef {import("../hex/board.js").Colour} Colour */
/** @typedef {import("./opinions.js").Opinion} Opinion */

/** A score is a count, so unlike an estimate it may be 0 or 100. */
const share = new Intl.NumberFormat(LANGUAGE, { style: "percent" });
/** Bare figures mean nothing to the ear, so a row is also there as a sentence. */
const UNSPOKEN = { "aria-hidden": "true" };

/** It is filled in again and again, so that the focus and a press survive each update. */
export class MoveRow {
  #name = html("b", UNSPOKEN);
  #count = html("span", UNSPOKEN);
  #bar = html("span", { class: "score-bar" });
  #score = html("span", UNSPOKEN);
  #opinion = html("span", { class: "opinion", ...UNSPOKEN });
  #spoken = html("span", { class: "unseen" });
  button = html(
    "button",
    { type: "button" },
    ...[this.#name, this.#count, this.#bar, this.#score, this.#opinion, this.#spoken],
  );
  item = html("li", {}, this.button);

  /**
   * @param {ExploredMove} explored
   * @param {Colour} mover
   * @param {Opinion | undefined} opinion
   * @param {boolean} isBest
   */
  fill({ move, twin, games, wins, losses, rate }, mover, opinion, isBest) {
    const score = rate === null ? "–" : share.format(rate);
    write(this.#name, moveName(move));
    write(this.#count, games.toLocaleString(LANGUAGE));
    write(this.#score, score);
    write(this.#opinion, `${isBest ? "★ " : ""}${opinion ? briefText(opinion, mover) : ""}`);
    this.#opinion.dataset.kind = isBest ? "best" : opinion?.isRough ? "rough" : "";
    for (const [name, value] of Object.entries({
      wins: games && wins / games,
      losses: games && losses / games,
      mover: `var(--${mover})`,
      other: `var(--${opponentOf(mover)})`,
    })) {
      this.#bar.style.setProperty(`--${name}`, `${value}`);
    }
    const outlook = opinion ? outlookText(opinion, mover) : "";
    const label = [
      twin ? t("{move} or {twin}", { move, twin }) : moveName(move),
      games ? tn("{count:,} game", "{count:,} games", games) : t("never played"),
      rate !== null && t("{wins:,} won and {losses:,} lost ({score})", { wins, losses, score }),
      isBest && t("Master’s choice"),
      opinion?.isRough && t("at a glance, Master says {outlook}", { outlook }),
      opinion && !opinion.isRough && t("Master says {outlook}", { outlook }),
    ];
    write(this.#spoken, label.filter(Boolean).join(", "));
  }
}

/**
 * @param {Opinion} opinion
 * @param {Colour} mover
 */
function briefText({ win_rate, proven, isRough }, mover) {
  return proven ? proofWord(proven === mover) : `${isRough ? "≈" : ""}${percentText(win_rate)}`;
}

/**
 * @param {HTMLElement} element
 * @param {string} text
 */
export function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * @param {CollectedGame} game
 * @param {(event: MouseEvent) => void} open
 */
export function gameRow({ number, red, blue, result, date, moves }, open) {
  const pairing = pairingText(red, blue) || t("Game {number}", { number });
  const details = [result && resultText(result), movesText(moves), date];
  const button = html(
    "button",
    { type: "button", class: result?.winner ?? "", title: pairing },
    html("b", { "data-may-shorten": "" }, pairing),
    html("small", {}, details.filter(Boolean).join(" · ")),
  );
  button.addEventListener("click", open);
  return html("li", {}, button);
}
