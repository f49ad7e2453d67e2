/** The Play page's sentences. */

import { SWAP } from "../hex/view.js";
import { byId } from "../shared/dom.js";
import { capitalised, counted } from "../shared/words.js";
import { FRIEND, resultOf } from "./record.js";

/** @import { ResultView } from "#api" */
/** @typedef {import("../hex/board.js").Colour} Colour */
/** @typedef {import("./record.js").GameRecord} GameRecord */
/** @typedef {import("./session.js").Session} Session */

/** @param {string} level */
export function levelOption(level) {
  return [...byId("level", HTMLSelectElement).options].find(({ value }) => value === level);
}

/**
 * @param {GameRecord} record
 * @param {Colour} colour
 */
export function playerName({ opponent, person }, colour) {
  if (opponent === FRIEND) return capitalised(colour);
  return colour === person ? "You" : titleOf(opponent);
}

/** @param {string} opponent */
export function titleOf(opponent) {
  return opponent === FRIEND ? "Friend" : (levelOption(opponent)?.text ?? opponent);
}

/**
 * "Medium", or "Easy, then Master" if the opponent was changed on the way.
 * @param {GameRecord} record
 */
export function opponentsText({ opponent, earlier = [] }) {
  const all = [...earlier.map((stint) => stint.opponent), opponent];
  return all
    .filter((name, index) => name !== all[index - 1])
    .map(titleOf)
    .join(", then ");
}

/**
 * "You win", or "Medium wins".
 * @param {GameRecord} record
 * @param {Colour} colour
 * @param {string} verb
 */
function does(record, colour, verb) {
  const name = playerName(record, colour);
  return `${name} ${verb}${name === "You" ? "" : "s"}`;
}

/**
 * @param {GameRecord} record
 * @param {ResultView | null} result
 */
function resultText(record, result) {
  if (!result) return "Unfinished";
  const wins = does(record, result.winner, "win");
  return result.reason === "resignation" ? `${wins} by resignation` : `${wins}!`;
}

/** @param {Session} session */
export function statusText(session) {
  const { record, view, waiting, hint, past } = session;
  const mover = playerName(record, view.to_move);
  if (past?.count === 0) return "Before the first move";
  if (past) return `Move ${past.count} of ${record.moves.length}: ${record.moves[past.count - 1]}`;
  if (view.result) return resultText(record, view.result);
  if (waiting === "move") return `${mover} is thinking`;
  if (waiting === "hint") return "Finding a hint";
  if (hint) return hintText(hint, session.proven, view.to_move);
  if (session.isStuck) return "Tap the board to try again";
  const turn = mover === "You" ? "Your turn" : `${mover}’s turn`;
  if (view.legal_moves.includes(SWAP)) return `${turn}: play or swap`;
  return view.history.at(-1)?.move === SWAP ? `Swapped! ${turn}` : turn;
}

/**
 * @param {string} hint
 * @param {Colour | null} proven
 * @param {Colour} mover
 */
function hintText(hint, proven, mover) {
  if (proven === mover) return `Hint: ${hint} wins, proven`;
  const advice = hint === SWAP ? "swap" : `try ${hint}`;
  return proven ? `Hint: a proven loss, but ${advice}` : `Hint: ${advice}`;
}

/**
 * The latest move, for screen readers.
 * @param {Session} session
 */
export function moveText({ record, view }) {
  const turn = view.history.at(-1);
  if (!turn) return record.start ? "No move has been made." : "The board is empty.";
  if (turn.move !== SWAP) return `${does(record, turn.colour, "play")} ${turn.move}.`;
  return `${does(record, turn.colour, "swap")}: the stone is now ${turn.colour}, on ${view.last_stone}.`;
}

/**
 * A game's row in the list of saved ones.
 * @param {GameRecord} record
 */
export function describeSaved(record) {
  const { size, start, moves, winner } = record;
  return {
    title: resultText(record, resultOf(record)),
    details: [
      opponentsText(record),
      `${size}×${start?.height ?? size}`,
      counted(moves.length, "move"),
    ],
    action: winner ? "View" : "Resume",
  };
}
