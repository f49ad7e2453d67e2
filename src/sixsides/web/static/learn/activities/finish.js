/** One of Robo's random finishes, slowly. */

import { t } from "../../shared/language.js";
import { colourName } from "../../shared/words.js";
import { plainly } from "../activity.js";

/** @import { GameView } from "#api" */

const STONE_MILLISECONDS = 55;

/** @param {import("../activity.js").Activity} activity */
export function start(activity) {
  let tested = "c4";
  let [wins, finishes] = [0, 0];
  const board = activity.board((cell) => {
    if (cell !== tested) [tested, wins, finishes] = [cell, 0, 0];
    activity.run(finish);
  });

  async function finish() {
    const { order, view } = await activity.ask("finish", { cell: tested });
    /** @type {GameView["stones"]} */
    const stones = {};
    activity.say(t("Red plays {cell}, and the rest is chance…", { cell: tested }), "passing");
    for (const cell of order) {
      if (view.stones[cell]) stones[cell] = view.stones[cell];
      board.set({ stones, last: tested, chain: [] });
      await activity.pause(STONE_MILLISECONDS);
    }
    board.set({ chain: view.winning_chain });
    finishes++;
    if (view.winner === "red") wins++;
    const score = { name: colourName(`${view.winner}`), cell: tested, wins, finishes };
    activity.say(
      t("{name} wins this finish. Red’s score from {cell} is {wins} out of {finishes}.", score),
    );
    activity.done();
  }

  activity.button("again", () => activity.run(finish));
  activity.run(async () => {
    const { view } = await activity.ask("paint", { size: Number(activity.data.size) });
    board.set({ ...plainly(view), ghost: "red" });
    activity.say(t("After your stone, the two colours take turns at random."));
  });
}
