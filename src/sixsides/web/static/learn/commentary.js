/** What the book says about a game that is being played out. */

import { opponentOf, SWAP } from "../hex/view.js";
import { capitalised } from "../shared/words.js";
import { percent } from "./notes.js";

/** @typedef {[text: string, tone: import("./activity.js").Tone]} Words */

/**
 * @param {import("../hex/board.js").Colour} reader
 * @param {string[]} moves
 * @param {boolean} canSwap
 * @returns {Words}
 */
export function prompt(reader, moves, canSwap) {
  const opponent = capitalised(opponentOf(reader));
  const news = moves.length
    ? `${opponent} has played ${moves.at(-1)}.`
    : `You are ${capitalised(reader)}.`;
  return [`${news} ${canSwap ? "Swap, or play a stone?" : "Your move."}`, ""];
}

/**
 * @param {string} opponent
 * @param {string | undefined} played The reader's move, if there was one.
 * @param {{move: string, proved_winner: string | null, rates: Record<string, number>}} answer
 * @param {{lost: boolean, slipped: boolean, rated: boolean}} facts
 * @returns {Words}
 */
export function commentary(opponent, played, { move, proved_winner, rates }, facts) {
  const name = capitalised(opponent);
  const rate = facts.rated ? rates[move] : undefined;
  const rating = rate === undefined ? "" : `, and gives itself ${percent(rate)}`;
  const reply = `${name} plays ${move}${rating}.`;
  if (!played || !proved_winner) return [`${reply} Your move.`, ""];
  const subject = played === SWAP ? "Swapping" : played;
  if (facts.slipped) return [`${subject} gives ${name} a way to win. ${reply}`, "bad"];
  if (facts.lost) return [`${reply} It can still force a win.`, ""];
  return [`${subject} is a winning move. ${reply}`, "good"];
}

/**
 * @param {boolean} won
 * @param {string} opponent
 * @param {string | undefined} mistake
 * @returns {Words}
 */
export function outcome(won, opponent, mistake) {
  if (won) return ["You win! Your chain joins your two edges.", "good"];
  const advice = mistake ? `Undo takes you back to before ${mistake}.` : "Have another go.";
  return [`${capitalised(opponent)} wins. ${advice}`, "bad"];
}
