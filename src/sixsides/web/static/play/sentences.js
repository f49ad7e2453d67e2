/** Sentences about any game: its result, its last move, and the place in it that is on show. */

import { SWAP } from "../hex/view.js";

/** @import { GameView, ResultView } from "#api" */
/** @typedef {(colour: import("../hex/board.js").Colour) => string} Names */

/** @type {Partial<Record<ResultView["reason"], string>>} */
const REASONS = { resignation: " by resignation", time: " on time", forfeit: " by forfeit" };

/**
 * "You win", or "Medium wins".
 * @param {string} name
 * @param {string} verb
 */
function does(name, verb) {
  return `${name} ${verb}${name === "You" ? "" : "s"}`;
}

/**
 * @param {ResultView} result
 * @param {Names} nameOf
 */
export function resultText({ winner, reason }, nameOf) {
  return does(nameOf(winner), "win") + (REASONS[reason] ?? "!");
}

/**
 * For screen readers.
 * @param {GameView} view
 * @param {Names} nameOf
 */
export function moveText(view, nameOf) {
  const turn = view.history.at(-1);
  if (!turn)
    return Object.keys(view.stones).length ? "No move has been made." : "The board is empty.";
  const name = nameOf(turn.colour);
  if (turn.move !== SWAP) return `${does(name, "play")} ${turn.move}.`;
  return `${does(name, "swap")}: the stone is now ${turn.colour}, on ${view.last_stone}.`;
}

/**
 * @param {number} count
 * @param {GameView} view Of the whole game.
 */
export function placeText(count, { history }) {
  if (!count) return "Before the first move";
  return `Move ${count} of ${history.length}: ${history[count - 1]?.move}`;
}

/**
 * @param {string} turn Such as "Your turn".
 * @param {GameView} view
 */
export function turnText(turn, view) {
  if (view.legal_moves.includes(SWAP)) return `${turn}: play or swap`;
  return view.history.at(-1)?.move === SWAP ? `Swapped! ${turn}` : turn;
}
