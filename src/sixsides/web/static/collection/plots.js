/** The report's pictures. Each has its numbers beside it, as text. */

import { html, svg } from "../shared/dom.js";
import { t } from "../shared/language.js";
import { shareText } from "./wording.js";

/** @import { PeriodView } from "#api" */

/**
 * @param {number | null} share
 * @param {string} label
 */
export function bar(share, label = shareText(share)) {
  const picture = svg(
    "svg",
    { viewBox: "0 0 1 1", preserveAspectRatio: "none", "aria-hidden": "true" },
    svg("rect", { class: "whole", width: 1, height: 1 }),
    svg("rect", { width: share ?? 0, height: 1 }),
  );
  return html("div", { class: "share" }, label, ...(share === null ? [] : [picture]));
}

/** @param {PeriodView[]} periods At least two, and each has an accuracy. */
export function drawAccuracyGraph(periods) {
  const rates = periods.map(({ accuracy }) => 100 * (accuracy.rate ?? 0));
  const least = Math.min(...rates);
  const step = least < 50 ? 20 : 10;
  const low = Math.min(step * Math.floor(least / step), 80);
  /** @param {number} rate */
  const y = (rate) => (100 * (100 - rate)) / (100 - low);
  const points = rates.map((rate, at) => `${(100 * at) / (rates.length - 1)},${y(rate)}`);
  const labels = [];
  for (let rate = low; rate <= 100; rate += step) {
    const label = html("span", { class: "grid-line" }, shareText(rate / 100));
    label.style.bottom = `${100 - y(rate)}%`;
    labels.push(label);
  }
  const picture = svg(
    "svg",
    { viewBox: "0 0 100 100", preserveAspectRatio: "none", "aria-hidden": "true" },
    svg("polyline", { points: points.join(" ") }),
    svg("path", { class: "dots", d: points.map((point) => `M${point}h0`).join("") }), // Not words.
  );
  const [first, last] = [periods[0], periods.at(-1)];
  const summary = t("From {first} in the earliest games to {last} in the latest", {
    first: shareText(first?.accuracy.rate ?? null),
    last: shareText(last?.accuracy.rate ?? null),
  });
  const ends = [first?.first ?? t("Earliest"), last?.last ?? t("Latest")];
  return [
    html("div", { class: "rating-graph", role: "img", "aria-label": summary }, picture, ...labels),
    html("figcaption", {}, ...ends.map((end) => html("small", {}, end))),
  ];
}
