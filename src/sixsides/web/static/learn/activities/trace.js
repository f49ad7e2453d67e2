/** Finding the winning chain of a full board, a cell at a time. */

import { capitalised } from "../../shared/words.js";
import { plainly } from "../activity.js";
import { noting } from "../notes.js";

/** @import { GameView } from "#api" */

const SIZE = 6;
/** @type {Record<string, string>} */
const EDGES = { red: "the top or the bottom", blue: "the left or the right" };

/**
 * @param {string} finding
 * @param {string} cell
 * @param {string} colour The cell's.
 * @returns {import("../commentary.js").Words}
 */
function describe(finding, cell, colour) {
  const name = capitalised(colour);
  /** @type {Record<string, import("../commentary.js").Words>} */
  const words = {
    "off-the-edge": [`Begin at an edge. A ${colour} chain starts at ${EDGES[colour]}.`, "bad"],
    "other-colour": [`${cell} is ${colour}. A chain is all one colour.`, "bad"],
    apart: [`${cell} does not touch your chain. Pick a stone next to it.`, "bad"],
    started: [`You are following ${name} from ${cell}. Now tap a stone that touches it.`, ""],
    joined: [`${cell} joins on. Keep going!`, ""],
    "dead-end": ["A dead end! Start again from another edge stone, of either colour.", "bad"],
    complete: [
      `You found it: ${name} wins! Fill the board again. Is there still a winner?`,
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
        const notes = noting(chosen, { kind: "chosen", says: "chosen" });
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
      activity.say("Who has won, Red or Blue? Tap a stone on its own edge to begin.");
    });
  }

  activity.button("fill", fill);
  activity.button("reveal", () => {
    if (!view) return;
    found = true;
    board.set({ notes: {}, chain: view.winning_chain });
    activity.say(
      `${capitalised(`${view.winner}`)} wins, through ${view.winning_chain.join(", ")}.`,
    );
  });
  fill();
}
