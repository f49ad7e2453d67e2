/** The Play page's sentences. */

import { SWAP } from "../hex/view.js";
import { byId } from "../shared/dom.js";
import { capitalised, counted } from "../shared/words.js";
import { FRIEND, resultOf } from "./record.js";
import { placeText, resultText, turnText } from "./sentences.js";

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

/** @param {Session} session */
export function statusText(session) {
  const { record, view, waiting, hint, past } = session;
  const mover = playerName(record, view.to_move);
  if (past) return placeText(past.count, view);
  if (view.result) return resultText(view.result, (colour) => playerName(record, colour));
  if (waiting === "move") return `${mover} is thinking`;
  if (waiting === "hint") return "Finding a hint";
  if (hint) return hintText(hint, session.proven, view.to_move);
  if (session.isStuck) return "Tap the board to try again";
  return turnText(mover === "You" ? "Your turn" : `${mover}’s turn`, view);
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
 * A game's row in the list of saved ones.
 * @param {GameRecord} record
 */
export function describeSaved(record) {
  const { size, start, moves, winner } = record;
  const result = resultOf(record);
  return {
    title: result ? resultText(result, (colour) => playerName(record, colour)) : "Unfinished",
    details: [
      opponentsText(record),
      `${size}×${start?.height ?? size}`,
      counted(moves.length, "move"),
    ],
    action: winner ? "View" : "Resume",
  };
}
