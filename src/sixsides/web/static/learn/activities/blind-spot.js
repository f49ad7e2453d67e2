/** The bridge challenge from Red's seat: what Robo makes of it, and what is really there. */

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
    const choice = `Robo would play ${move}, at ${percent(rates[move] ?? 0)}`;
    const truth = `and lose. The only winning move is ${key}, which it rates at ${percent(rates[key] ?? 0)}`;
    activity.say(`${choice}, ${move === key ? "but only by a rare fluke" : truth}.`);
    activity.done();
  }

  async function showPlan() {
    const { view } = await activity.ask("view", { exercise, moves: [key] });
    const notes = markNotes(JSON.parse(`${activity.data.plan}`), view.stones);
    board.set({ ...plainly(view), notes, last: key });
    activity.say(
      `After ${key} there are five bridges. When Blue takes a letter, take its partner.`,
    );
  }

  activity.button("rates", () => activity.run(showRates));
  activity.button("plan", () => activity.run(showPlan));
  activity.run(async () => {
    board.set(plainly((await activity.ask("view", { exercise })).view));
    activity.say("Red to play.");
  });
}
