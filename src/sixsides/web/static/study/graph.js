/** The review's graph of Red's chance: a slider over the moves of the line. */

import { byId, html, svg } from "../shared/dom.js";
import { faultsOf, reportOf } from "./reviews.js";
import { nodeText, standingText } from "./wording.js";

/** @import { ReviewReport } from "#api" */
/** @typedef {import("./session.js").Session} Session */

export class Graph {
  #frame = byId("graph", HTMLElement);
  #picture = byId("graph-picture", HTMLElement);
  #slider = byId("graph-slider", HTMLInputElement);
  /** @type {ReviewReport | undefined} */
  #drawn;

  /** @param {import("./screen.js").Screen} screen */
  constructor(screen) {
    this.#slider.addEventListener("input", () => {
      const { session } = screen;
      session.goTo(session.review?.line[this.#slider.valueAsNumber]);
    });
  }

  /** @param {Session} session */
  draw({ review, node }) {
    this.#frame.hidden = !review || review.line.length < 2;
    if (!review || this.#frame.hidden) return;
    const [{ line }, report] = [review, reportOf(review)];
    // In a variation, it points at where that left the line.
    const place = node.path().findLastIndex((passed, index) => line[index] === passed);
    const [point, marked] = [report.points[place], line[place] ?? node];
    this.#slider.max = `${line.length - 1}`;
    this.#slider.value = `${place}`;
    const words = `${nodeText(marked)}${point ? `, ${standingText(point)}` : ""}`;
    this.#slider.setAttribute("aria-valuetext", words);
    this.#frame.style.setProperty("--place", `${place / (line.length - 1)}`);
    if (report !== this.#drawn) this.#plot(report);
    this.#drawn = report;
  }

  /** @param {ReviewReport} report */
  #plot(report) {
    const { points, turning_point } = report;
    const last = points.length - 1;
    const known = points.flatMap((point, index) => (point ? [{ index, ...point }] : []));
    /** @param {(rate: number) => number} clamp */
    const area = (clamp) => {
      // Crossings are put in, so that each colour's area ends exactly on the middle line.
      const corners = known.flatMap(({ index, red_win_rate: rate }, at) => {
        const before = known[at - 1]?.red_win_rate ?? rate;
        const crosses = (before - 0.5) * (rate - 0.5) < 0;
        const crossing = crosses ? [`${index - (rate - 0.5) / (rate - before)},0.5`] : [];
        return [...crossing, `${index},${1 - clamp(rate)}`];
      });
      return `${known[0]?.index ?? 0},0.5 ${corners.join(" ")} ${known.at(-1)?.index ?? 0},0.5`;
    };
    const proofs = known.flatMap(({ index, proven }) => {
      const y = proven === "red" ? 0 : 0.5;
      const isRun = proven && points[index + 1]?.proven === proven;
      return isRun ? [svg("rect", { class: proven, x: index, y, width: 1, height: 0.5 })] : [];
    });
    const dots = faultsOf(report).map(({ index, grade }) => {
      const dot = html("i", { class: `${grade} ${index === turning_point ? "turning" : ""}` });
      dot.style.left = `${(100 * index) / last}%`;
      dot.style.bottom = `${100 * (points[index]?.red_win_rate ?? 0.5)}%`;
      return dot;
    });
    this.#picture.replaceChildren(
      svg(
        "svg",
        { viewBox: `0 0 ${last} 1`, preserveAspectRatio: "none" },
        svg("polygon", { class: "red", points: area((rate) => Math.max(rate, 0.5)) }),
        svg("polygon", { class: "blue", points: area((rate) => Math.min(rate, 0.5)) }),
        ...proofs,
      ),
      ...dots,
    );
  }
}
