/** The strategy-stealing proof, a step at a time. */

import { tc } from "../../shared/language.js";
import { plainly } from "../activity.js";
import { noting } from "../notes.js";

/** @param {import("../activity.js").Activity} activity */
export function start(activity) {
  const board = activity.board();
  const steps = [...activity.part("steps", HTMLElement).querySelectorAll("li")];
  let at = 0;

  /** @param {number} change */
  function turn(change) {
    at += change;
    steps.forEach((step, index) => {
      step.hidden = index !== at;
      step.value = index + 1;
    });
    back.enable(at > 0);
    next.enable(at < steps.length - 1);
    if (at === steps.length - 1) activity.done();
    const { moves = "", spare = "", wanted = "" } = steps[at]?.dataset ?? {};
    activity.run(async () => {
      const game = { exercise: "first-4", moves: moves.match(/\S+/g) ?? [] };
      const { view } = await activity.ask("view", game);
      const notes = {
        ...noting([wanted], { kind: "wanted", says: tc("of a cell", "the book’s cell") }),
        ...noting([spare], { kind: "chosen", says: tc("the spare stone", "the spare") }),
      };
      board.set({ ...plainly(view), chain: view.winning_chain, notes });
    });
  }

  const back = activity.button("back", () => turn(-1));
  const next = activity.button("next", () => turn(1));
  turn(0);
}
