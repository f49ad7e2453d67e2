/** Robo's win rates, as they settle into a heat map. */

import { html } from "../../shared/dom.js";
import { readForm } from "../../shared/forms.js";
import { LANGUAGE, t, tn } from "../../shared/language.js";
import { plainly } from "../activity.js";
import { percent, rateNotes } from "../notes.js";

/** @import { Rates } from "#api" */

const FRAME_MILLISECONDS = 240;
const RUNS_KEPT = 6;

const tenths = new Intl.NumberFormat(LANGUAGE, {
  minimumFractionDigits: 1,
  maximumFractionDigits: 1,
});

/** @param {import("../activity.js").Activity} activity */
export function start(activity) {
  const board = activity.board();
  const form = activity.part("choices", HTMLFormElement);
  const rows = activity.part("rows", HTMLElement);
  const tried = new Set();

  async function run() {
    const frames = await activity.ask("rates", { finishes: Number(readForm(form).finishes) });
    for (const { finishes, rates } of frames) {
      board.set({ notes: rateNotes(rates), last: null });
      activity.say(
        tn(
          "So far: {count:,} game for each cell…",
          "So far: {count:,} games for each cell…",
          finishes,
        ),
        "passing",
      );
      await activity.pause(FRAME_MILLISECONDS);
    }
    const { finishes, rates, best, twin_gap } = /** @type {Rates} */ (frames.at(-1));
    board.set({ last: best });
    const news = tn(
      "After {count:,} game in all, Robo picks {cell}, at {percent}.",
      "After {count:,} games in all, Robo picks {cell}, at {percent}.",
      finishes * Object.keys(rates).length,
      { cell: best, percent: percent(rates[best] ?? 0) },
    );
    activity.say(tried.add(finishes).size > 1 ? news : `${news} ${t("Now try another N.")}`);
    const facts = [finishes.toLocaleString(LANGUAGE), best, tenths.format(100 * twin_gap)];
    rows.prepend(html("tr", {}, ...facts.map((fact) => html("td", {}, fact))));
    rows.children[RUNS_KEPT]?.remove();
    activity.part("runs", HTMLElement).hidden = false;
    if (tried.size > 1) activity.done();
  }

  activity.run(async () => {
    const { view } = await activity.ask("paint", { size: Number(activity.data.size) });
    board.set(plainly(view));
    activity.say(t("Choose N, or press Run."));
    activity.button("run", () => activity.run(run));
    form.addEventListener("change", () => activity.run(run));
  });
}
