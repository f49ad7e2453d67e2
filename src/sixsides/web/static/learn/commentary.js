/** What the book says about a game that is being played out. */

import { SWAP } from "../hex/view.js";
import { capitalised } from "../shared/words.js";
import { HOPELESS, mistakeIn } from "./attempt.js";
import { percent } from "./notes.js";

/** @import { AnswerReply } from "#api" */

/** @typedef {[text: string, tone: import("./activity.js").Tone]} Words */
/** @typedef {import("./attempt.js").Attempt} Attempt */

/**
 * For a game that has just been opened, or gone back to.
 * @param {string} reader
 * @param {string} opponent
 * @param {Attempt} attempt
 * @param {boolean} canSwap
 * @returns {Words}
 */
export function prompt(reader, opponent, attempt, canSwap) {
  const [last, mistake] = [attempt.moves.at(-1), mistakeIn(attempt)];
  const name = capitalised(opponent);
  const news = last ? `${name} has played ${last}.` : `You are ${capitalised(reader)}.`;
  if (mistake) return [`${subject(mistake)} gave ${name} a way to win. ${news}`, "bad"];
  return [`${news} ${canSwap ? "Swap, or play a stone?" : "Your move."}`, ""];
}

/**
 * @param {string} opponent
 * @param {Attempt} attempt With the answer in it.
 * @param {AnswerReply} answer
 * @param {boolean} rated Whether to give Robo's rate.
 * @returns {Words}
 */
export function commentary(opponent, { moves, slip, spared }, answer, rated) {
  const [name, played] = [capitalised(opponent), moves.at(-2)];
  const rate = rated ? answer.rates[answer.move] : undefined;
  const rating = rate === undefined ? "" : `, and gives itself ${percent(rate)}`;
  const reply = `${name} plays ${answer.move}${rating}.`;
  if (!played || !answer.proved_winner) return [`${reply} Your move.`, ""];
  if (slip === null) return [`${subject(played)} is a winning move. ${reply}`, "good"];
  if (slip !== moves.length - 2)
    return [`${reply} ${spared ? "That lets you off!" : "It can still force a win."}`, ""];
  const luck = spared ? ", but it misses it" : "";
  return [`${subject(played)} gives ${name} a way to win${luck}. ${reply}`, "bad"];
}

/**
 * @param {string} move
 * @param {boolean} isLost
 */
export function advice(move, isLost) {
  if (isLost) return `Nothing beats perfect play now, but ${move} puts up a fight.`;
  return move === SWAP ? "Swap!" : `Try ${move}.`;
}

/**
 * @param {string} winner
 * @param {Attempt} attempt
 */
export function invitation(winner, attempt) {
  const mistake = mistakeIn(attempt);
  if (!mistake) return "Watch: whatever you try, there is an answer.";
  return `Watch how ${capitalised(winner)} can win after ${object(mistake)}.`;
}

/** @type {Words} */
export const VICTORY = ["You win! Your chain joins your two edges.", "good"];

/** @type {Words} */
export const UNPROVED = ["From here the proof is too long to show. Press Undo.", ""];

/**
 * @param {string} winner
 * @param {Attempt} attempt
 * @returns {Words}
 */
export function defeat(winner, attempt) {
  const [news, mistake] = [`${capitalised(winner)} wins.`, mistakeIn(attempt)];
  if (mistake) return [`${news} Undo takes you back to before ${object(mistake)}.`, "bad"];
  const isHopeless = attempt.slip === HOPELESS;
  return [`${news} ${isHopeless ? "Nothing could have stopped it." : "Have another go."}`, "bad"];
}

/** @param {string} move */
function subject(move) {
  return move === SWAP ? "Swapping" : move;
}

/** @param {string} move */
function object(move) {
  return move === SWAP ? "your swap" : move;
}
