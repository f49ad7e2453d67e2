/** A tournament's table and pairings, which members, organisers and the projector all show. */

import { isolated } from "../online/wording.js";
import { byId, html } from "../shared/dom.js";
import { t } from "../shared/language.js";
import { showRows } from "../shared/rows.js";
import { stageText } from "./wording.js";

/** @import { BoardView, TournamentView } from "#api" */

/**
 * @param {TournamentView} tournament
 * @param {string} [ownId]
 */
export function drawStandings(tournament, ownId) {
  const nameOf = namesIn(tournament);
  byId("stage", HTMLElement).textContent = stageText(tournament);
  byId("standings-part", HTMLElement).dataset.system = tournament.system;
  const rows = tournament.standings.map(({ rank, id, points, tie_breaks }) =>
    html(
      "tr",
      { class: id === ownId ? "own" : "" },
      html("td", {}, `${rank}`),
      html("th", { scope: "row" }, nameOf(id)),
      ...[points, ...tie_breaks].map((figure) => html("td", {}, `${figure}`)),
    ),
  );
  showRows(byId("standings", HTMLElement), rows);
}

/** @param {TournamentView} tournament */
export function namesIn({ standings }) {
  const names = new Map(standings.map(({ id, name }) => [id, name]));
  return (/** @type {string} */ id) => isolated(names.get(id) ?? t("Former member"));
}

/**
 * @param {BoardView} board
 * @param {(id: string) => string} nameOf
 */
export function boardWords({ red, blue, outcome }, nameOf) {
  if (!blue) return { title: nameOf(red), result: t("Sits this round out") };
  const title = t("{red} against {blue}", { red: nameOf(red), blue: nameOf(blue) });
  if (!outcome) return { title, result: t("Still playing") };
  if (outcome === "neither") return { title, result: t("Nobody wins") };
  return { title, result: t("{name} wins", { name: nameOf(outcome === "red" ? red : blue) }) };
}

/**
 * Run `fetch` now, and again so long after each answer, while the page is in sight.
 * @param {() => Promise<unknown>} fetch
 * @param {number} milliseconds
 */
export async function keepFetching(fetch, milliseconds) {
  if (!document.hidden) await fetch();
  setTimeout(() => keepFetching(fetch, milliseconds), milliseconds);
}
