/** A player's report. */

import { isolated } from "../online/wording.js";
import { action, byId, html } from "../shared/dom.js";
import { LANGUAGE, t, tc, tn } from "../shared/language.js";
import { showRows } from "../shared/rows.js";
import { moveName, percentText } from "../study/wording.js";
import { currentPlace, studyAddress } from "./address.js";
import { bar, drawAccuracyGraph } from "./plots.js";
import { deckText, shareText } from "./wording.js";

/** @import { DeckView, MistakeCard, PeriodView, PlayerReport, ScoreView } from "#api" */
/** @typedef {Node | string | number} Content */

const retry = action("retry", () =>
  location.assign(studyAddress({ deck: currentPlace().filter.player ?? "" })),
);

/**
 * @param {string} player
 * @param {PlayerReport} report
 * @param {DeckView} deck
 */
export function showReport(player, report, deck) {
  const { score, reviewed, openings, swaps, mistakes } = report;
  const values = { name: isolated(player), ...score, rate: shareText(score.rate) };
  byId("report-score", HTMLElement).textContent =
    score.rate === null
      ? t("None of these games has a result.")
      : t("{name} won {wins:,} and lost {losses:,}, a score of {rate}.", values);
  showAccuracy(report);
  showPeriods(report.periods.filter(({ accuracy }) => accuracy.rate !== null));
  showRows(byId("mistakes", HTMLElement), mistakes.map(mistakeRow));
  byId("deck", HTMLElement).textContent = deckText(deck);
  retry.enable(Boolean(deck.cards?.length));
  for (const id of ["mistakes-card", "deck-card"]) byId(id, HTMLElement).hidden = !reviewed;
  showTable(
    "openings",
    openings.map((it) => [firstMove(it), it.score.games, it.swapped, bar(it.score.rate)]),
  );
  showTable(
    "swaps",
    swaps.map((it) => [firstMove(it), winsBar(it.swapped), winsBar(it.stayed)]),
  );
  byId("openings-card", HTMLElement).hidden = !openings.length;
  byId("swaps-card", HTMLElement).hidden = !swaps.length;
}

/** @param {PlayerReport} report */
function showAccuracy({ accuracy, reviewed, opening, middle, end, swap_accuracy }) {
  const basis = tn("in {count:,} reviewed game", "in {count:,} reviewed games", reviewed);
  byId("accuracy", HTMLElement).replaceChildren(
    ...(reviewed
      ? [html("b", {}, shareText(accuracy.rate)), " ", basis]
      : [t("Review these games to see the accuracy and the costliest mistakes.")]),
  );
  const phases = [
    { name: tc("phase", "Opening"), ...opening },
    { name: t("Middle game"), ...middle },
    { name: t("Endgame"), ...end },
    { name: t("Swap or not"), ...swap_accuracy },
  ];
  showTable(
    "phases",
    phases.map(({ name, moves, rate }) => [name, moves, bar(rate)]),
  );
  byId("phases-part", HTMLElement).hidden = !accuracy.moves;
}

/** @param {PeriodView[]} periods */
function showPeriods(periods) {
  byId("periods-card", HTMLElement).hidden = periods.length < 2;
  if (periods.length < 2) return;
  byId("periods-graph", HTMLElement).replaceChildren(...drawAccuracyGraph(periods));
  showTable(
    "periods",
    periods.map(({ first, last, games, accuracy }) => {
      const dates = [...new Set([first, last].map((date) => date ?? t("No date")))];
      return [dates.join(" – "), games, bar(accuracy.rate)];
    }),
  );
}

/** @param {MistakeCard} mistake */
function mistakeRow({ game, node, number, move, better, before, after }) {
  const moves = { number, move: moveName(move), better: moveName(better) };
  const chances = { game, before: percentText(before), after: percentText(after) };
  const link = html(
    "a",
    { href: studyAddress({ collected: game, at: node }) },
    html("b", {}, t("Move {number}: {move} instead of {better}", moves)),
    html("small", {}, t("Game {game}. The winning chance fell from {before} to {after}.", chances)),
  );
  return html("li", { "data-key": `${game}-${node}` }, link);
}

/** @param {{size: string, move: string}} opening */
function firstMove({ size, move }) {
  const href = studyAddress({ size, swap: 1, line: `R${move}` }); // Not words.
  const [width, height = width] = size.split("x");
  const link = html("a", { href }, moveName(move));
  return html("span", {}, link, " ", html("small", {}, `${width}×${height}`));
}

/** @param {ScoreView} score */
function winsBar({ games, wins, rate }) {
  return games ? bar(rate, t("{wins:,} of {games:,}", { wins, games })) : bar(null);
}

/**
 * @param {string} id
 * @param {Content[][]} rows The first of each is its heading.
 */
function showTable(id, rows) {
  /** @type {(content: Content, at: number) => HTMLElement} */
  const cell = (content, at) => {
    const shown = typeof content === "number" ? content.toLocaleString(LANGUAGE) : content;
    return at ? html("td", {}, shown) : html("th", { scope: "row" }, shown);
  };
  showRows(
    byId(id, HTMLElement),
    rows.map((row, at) => html("tr", { "data-key": at }, ...row.map(cell))),
  );
}
