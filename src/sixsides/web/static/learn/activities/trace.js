/** Finding the winning chain of a full board, a cell at a time. */

import { t, tc } from "../../shared/language.js";
import { colourName } from "../../shared/words.js";
import { plainly } from "../activity.js";
import { noting } from "../notes.js";

/** @import { GameView } from "#api" */

const SIZE = 6;

/**
 * @param {string} finding
 * @param {string} cell
 * @param {string} colour The cell's.
 * @returns {import("../commentary.js").Words}
 */
function describe(finding, cell, colour) {
  const [name, isRed] = [colourName(colour), colour === "red"];
  /** @type {Record<string, import("../commentary.js").Words>} */
  const words = {
    "off-the-edge": [
      isRed
        ? t("Begin at an edge. A red chain starts at the top or the bottom.")
        : t("Begin at an edge. A blue chain starts at the left or the right."),
      "bad",
    ],
    "other-colour": [
      isRed
        ? t("{cell} is red. A chain is all one colour.", { cell })
        : t("{cell} is blue. A chain is all one colour.", { cell }),
      "bad",
    ],
    apart: [t("{cell} does not touch your chain. Pick a stone next to it.", { cell }), "bad"],
    started: [
      t("You are following {name} from {cell}. Now tap a stone that touches it.", { name, cell }),
      "",
    ],
    joined: [t("{cell} joins on. Keep going!", { cell }), ""],
    "dead-end": [t("A dead end! Start again from another edge stone, of either colour."), "bad"],
    complete: [
      t("You found it: {name} wins! Fill the board again. Is there still a winner?", { name }),
      "good",
    ],
  };
  return words[finding] ?? ["", ""];
}

/** @param {import("../activity.js").Activity} activity */
export function start(activity) {
  /** @type {GameView | undefined} */
  let view;
  /** @type {string[]} */
  let chosen = [];
  /** @type {string[]} Taps that the server has yet to judge. */
  let taps = [];
  let found = false;

  const board = activity.board((cell) => {
    if (!view || found) return;
    taps.push(cell);
    if (taps.length === 1) activity.run(judge);
  });

  async function judge() {
    try {
      for (; view && taps[0] && !found; taps.shift()) {
        const { stones } = view;
        const reply = await activity.ask("trace", { size: SIZE, stones, chosen, cell: taps[0] });
        [chosen, found] = [reply.chosen, reply.chain.length > 0];
        const notes = noting(chosen, { kind: "chosen", says: tc("of a cell", "chosen") });
        board.set({ notes, chain: reply.chain });
        activity.say(...describe(reply.finding, taps[0], `${stones[taps[0]]}`));
        if (found) activity.done();
      }
    } finally {
      taps = [];
    }
  }

  function fill() {
    [view, chosen, taps, found] = [undefined, [], [], false];
    activity.run(async () => {
      const reply = await activity.ask("fill", { size: SIZE });
      view = reply.view;
      board.set(plainly(reply.view));
      activity.say(t("Who has won, Red or Blue? Tap a stone on its own edge to begin."));
    });
  }

  activity.button("fill", fill);
  activity.button("reveal", () => {
    if (!view) return;
    found = true;
    board.set({ notes: {}, chain: view.winning_chain });
    const [name, cells] = [colourName(`${view.winner}`), view.winning_chain.join(", ")];
    activity.say(t("{name} wins, through {cells}.", { name, cells }));
  });
  fill();
}
