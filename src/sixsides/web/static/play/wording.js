/** The Play page's sentences. */

import { COLOURS, SWAP } from "../hex/view.js";
import { byId } from "../shared/dom.js";
import { t, tc, tn } from "../shared/language.js";
import { colourName } from "../shared/words.js";
import { FRIEND, handicapOf, resultOf } from "./record.js";
import { freeStonesText, placeText, resultText, turnText } from "./sentences.js";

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
  if (opponent === FRIEND) return colourName(colour);
  return colour === person ? t("You") : titleOf(opponent);
}

/** @param {GameRecord} record Between friends, neither side is "you". */
export function ownColour({ opponent, person }) {
  return opponent === FRIEND ? null : person;
}

/** @param {string} opponent */
export function titleOf(opponent) {
  return opponent === FRIEND ? t("Friend") : (levelOption(opponent)?.text ?? opponent);
}

/**
 * "Medium", or "Easy, then Master" if the opponent was changed on the way.
 * @param {GameRecord} record
 */
function opponentsText(record) {
  return opponentsOf(record)
    .map(titleOf)
    .reduce((earlier, later) => t("{earlier}, then {later}", { earlier, later }));
}

/**
 * The names for a study. It is stored and shared, so they are the same in every language.
 * @param {GameRecord} record
 */
export function storedNames(record) {
  if (record.opponent === FRIEND && !record.earlier) return [];
  const opponents = opponentsOf(record)
    .map((it) => (it === FRIEND ? "Friend" : (levelOption(it)?.dataset.english ?? it))) // Not words.
    .join(", then "); // Not words.
  return COLOURS.map((colour) => (colour === record.person ? "You" : opponents)); // Not words.
}

/** @param {GameRecord} record */
function opponentsOf({ opponent, earlier = [] }) {
  const all = [...earlier.map((stint) => stint.opponent), opponent];
  return all.filter((name, index) => name !== all[index - 1]);
}

/**
 * @param {GameRecord} record
 * @param {import("#api").ResultView} result
 */
function outcomeText(record, result) {
  return resultText(result, (colour) => playerName(record, colour), ownColour(record));
}

/** @param {Session} session */
export function statusText(session) {
  const { record, view, waiting, hint, past } = session;
  const name = playerName(record, view.to_move);
  if (past) return placeText(past.count, view);
  if (view.result) return outcomeText(record, view.result);
  if (waiting === "move") return t("{name} is thinking", { name });
  if (waiting === "hint") return t("Finding a hint");
  if (hint) return hintText(hint, session.proven, view.to_move);
  if (session.isStuck) return t("Tap the board to try again");
  const isOwn = view.to_move === ownColour(record);
  return turnText(isOwn ? t("Your turn") : t("{name}’s turn", { name }), view);
}

/**
 * @param {string} hint
 * @param {Colour | null} proven
 * @param {Colour} mover
 */
function hintText(hint, proven, mover) {
  if (hint === SWAP) {
    if (proven === mover) return t("Hint: swap wins, proven");
    return proven ? t("Hint: a proven loss, but swap") : t("Hint: swap");
  }
  const values = { cell: hint };
  if (proven === mover) return t("Hint: {cell} wins, proven", values);
  return proven ? t("Hint: a proven loss, but try {cell}", values) : t("Hint: try {cell}", values);
}

/**
 * A game's row in the list of saved ones.
 * @param {GameRecord} record
 */
export function describeSaved(record) {
  const { size, start, moves, winner } = record;
  const [result, handicap] = [resultOf(record), handicapOf(record)];
  return {
    title: result ? outcomeText(record, result) : t("Unfinished"),
    details: [
      opponentsText(record),
      `${size}×${start?.height ?? size}`,
      ...(handicap ? [freeStonesText(handicap)] : []),
      tn("{count:,} move", "{count:,} moves", moves.length),
    ],
    action: winner ? tc("verb", "View") : tc("verb", "Resume"),
  };
}
