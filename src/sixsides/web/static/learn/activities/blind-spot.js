/** The bridge challenge from Red's seat: what Robo makes of it, and what is really there. */

import { t } from "../../shared/language.js";
import { plainly } from "../activity.js";
import { markNotes, percent, rateNotes } from "../notes.js";

const exercise = "bridge-challenge";

/** @param {import("../activity.js").Activity} activity */
export function start(activity) {
  const board = activity.board();
  const key = `${activity.data.key}`;

  async function showRates() {
    const { view } = await activity.ask("view", { exercise });
    const { move, rates } = await activity.ask("answer", { exercise, robo: 800 });
    board.set({ ...plainly(view), notes: rateNotes(rates), last: move });
    const values = {
      move,
      percent: percent(rates[move] ?? 0),
      key,
      keyPercent: percent(rates[key] ?? 0),
    };
    activity.say(
      move === key
        ? t("Robo would play {move}, at {percent}, but only by a rare fluke.", values)
        : t(
            "Robo would play {move}, at {percent}, and lose. The only winning move is {key}, which it rates at {keyPercent}.",
            values,
          ),
    );
    activity.done();
  }

  async function showPlan() {
    const { view } = await activity.ask("view", { exercise, moves: [key] });
    const notes = markNotes(JSON.parse(`${activity.data.plan}`), view.stones);
    board.set({ ...plainly(view), notes, last: key });
    activity.say(
      t("After {move} there are five bridges. When Blue takes a letter, take its partner.", {
        move: key,
      }),
    );
  }

  activity.button("rates", () => activity.run(showRates));
  activity.button("plan", () => activity.run(showPlan));
  activity.run(async () => {
    board.set(plainly((await activity.ask("view", { exercise })).view));
    activity.say(t("Red to play."));
  });
}
