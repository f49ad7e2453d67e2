/** A player's rating after each game, in the band where the true one very likely lies. */

import { html, svg } from "../shared/dom.js";
import { t } from "../shared/language.js";

/** @import { RatingView } from "#api" */

const MOST_GRID_LINES = 5;
const STEPS = [50, 100, 200, 500, 1000, 2000];

/** @param {RatingView[]} points At least one. */
export function drawRatingGraph(points) {
  const low = Math.min(...points.map((it) => it.rating - 2 * it.deviation));
  const high = Math.max(...points.map((it) => it.rating + 2 * it.deviation));
  /** @param {number} rating */
  const y = (rating) => (100 * (high - rating)) / (high - low);
  // One game alone is drawn from side to side.
  const drawn = points.length > 1 ? points : [...points, ...points];
  /** @param {number} deviations */
  const line = (deviations) =>
    drawn.map(
      (it, index) =>
        `${(100 * index) / (drawn.length - 1)},${y(it.rating + deviations * it.deviation)}`,
    );
  const step = STEPS.find((size) => (high - low) / size <= MOST_GRID_LINES) ?? high - low;
  const labels = [];
  for (let rating = Math.ceil(low / step) * step; rating < high; rating += step) {
    const label = html("span", { class: "grid-line" }, `${rating}`);
    label.style.bottom = `${100 - y(rating)}%`;
    labels.push(label);
  }
  const picture = svg(
    "svg",
    { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
    svg("polygon", { points: [...line(2), ...line(-2).reverse()].join(" ") }),
    svg("polyline", { points: line(0).join(" ") }),
  );
  const [first, last] = [points[0], points.at(-1)];
  const summary =
    first === last
      ? t("{rating} after one game", { rating: `${first?.rating}` })
      : t("From {old_rating} after game {first} to {rating} after game {last}", {
          old_rating: `${first?.rating}`,
          first: `${first?.number}`,
          rating: `${last?.rating}`,
          last: `${last?.number}`,
        });
  return [
    html("div", { class: "rating-graph", role: "img", "aria-label": summary }, picture, ...labels),
    html(
      "figcaption",
      {},
      html("small", {}, t("{summary}. The band shows how sure that is.", { summary })),
    ),
  ];
}
