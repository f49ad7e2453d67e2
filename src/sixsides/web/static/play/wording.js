/** The Play page's sentences. */

import { byId, capitalised, counted } from "../shared/dom.js";
import { FRIEND } from "./record.js";
import { SWAP } from "./session.js";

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
  return colour === person ? "You" : (levelOption(opponent)?.text ?? opponent);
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

/** @param {GameRecord} record */
export function resultText(record) {
  if (!record.winner) return "Unfinished";
  const wins = does(record, record.winner, "win");
  return record.resigned ? `${wins} by resignation` : `${wins}!`;
}

/** @param {Session} session */
export function statusText(session) {
  const { record, view, waiting, hint } = session;
  const mover = playerName(record, view.to_move);
  if (waiting === "view") return "One moment";
  if (record.winner) return resultText(record);
  if (waiting === "move") return `${mover} is thinking`;
  if (waiting === "hint") return "Finding a hint";
  if (hint) return hint === SWAP ? "Hint: swap" : `Hint: try ${hint}`;
  if (session.isStuck) return "Tap the board to try again";
  const turn = mover === "You" ? "Your turn" : `${mover}’s turn`;
  if (view.legal_moves.includes(SWAP)) return `${turn}: play or swap`;
  return view.history.at(-1)?.move === SWAP ? `Swapped! ${turn}` : turn;
}

/**
 * The latest move, for screen readers.
 * @param {Session} session
 */
export function moveText({ record, view }) {
  const turn = view.history.at(-1);
  if (!turn) return "The board is empty.";
  if (turn.move !== SWAP) return `${does(record, turn.colour, "play")} ${turn.move}.`;
  return `${does(record, turn.colour, "swap")}: the stone is now ${turn.colour}, on ${view.last_stone}.`;
}

/**
 * A game's row in the list of saved ones.
 * @param {GameRecord} record
 */
export function describeSaved(record) {
  const { opponent, size, moves, winner } = record;
  const against = opponent === FRIEND ? "Friend" : (levelOption(opponent)?.text ?? opponent);
  return {
    title: resultText(record),
    details: [against, `${size}×${size}`, counted(moves.length, "move")],
    action: winner ? "View" : "Resume",
  };
}
