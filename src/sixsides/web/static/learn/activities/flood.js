/** Water poured in from the left: it crosses, or a red wall holds it back. */

import { t, tc } from "../../shared/language.js";
import { plainly } from "../activity.js";
import { noting } from "../notes.js";

/** @import { FilledView } from "#api" */

const SIZE = 7;
const WAVE_MILLISECONDS = 260;

/** @param {import("../activity.js").Activity} activity */
export function start(activity) {
  const board = activity.board();
  const wall = Boolean(activity.data.wall);
  /** @type {FilledView | undefined} */
  let filled;

  async function fill() {
    const reply = await activity.ask("fill", { size: SIZE, wall });
    filled = reply;
    board.set(plainly(reply.view));
    activity.say(t("The water will come in from the left edge."));
  }

  async function pour() {
    if (!filled) return fill();
    const { view, waves, chain } = filled;
    board.set(plainly(view));
    activity.say(tc("the water", "Here it comes…"), "passing");
    for (let count = 1; count <= waves.length; count++) {
      board.set({
        notes: noting(waves.slice(0, count).flat(), {
          kind: "wet",
          says: tc("of a cell", "flooded"),
        }),
      });
      await activity.pause(WAVE_MILLISECONDS);
    }
    board.set({ chain });
    const stopped = wall
      ? t("Not a drop gets past. However the wall wiggles, Blue cannot cross it.")
      : t("The water is held back by land that runs from top to bottom. Red wins.");
    const crossed = t("The water flows right across, and cuts the land in two. Blue wins.");
    activity.say(view.winner === "red" ? stopped : crossed, "good");
    activity.done();
  }

  activity.button("pour", () => activity.run(pour));
  activity.button("fill", () => activity.run(fill));
  activity.run(fill);
}
