/** A game on the Play page, as it is saved and as it stands in a link. */

import { checkParts } from "../shared/library.js";

/** @typedef {import("../hex/board.js").Colour} Colour */

/**
 * @typedef {object} GameRecord
 * @property {number} size
 * @property {boolean} swap_rule
 * @property {string[]} moves
 * @property {Colour | null} resigned
 * @property {string} opponent A level, or "friend".
 * @property {Colour} person The colour of whoever plays against a level.
 * @property {Colour | null} winner As the server last said, for the list of games.
 */

export const FRIEND = "friend";

/** @type {import("../shared/library.js").Format<GameRecord>} */
export const FORMAT = {
  name: "hex",
  check: checkRecord,
  toLink,
  fromLink,
  isFinished: (record) => record.winner !== null,
};

/**
 * Check a record's form. Whether its moves are legal is for the server to say.
 * @param {any} record
 * @returns {GameRecord}
 */
export function checkRecord(record) {
  /** @param {unknown} value */
  const isColour = (value) => value === "red" || value === "blue";
  const { size, swap_rule, moves, resigned, opponent, person, winner } = record;
  checkParts({
    "board size": Number.isInteger(size),
    "swap rule": typeof swap_rule === "boolean",
    "list of moves": Array.isArray(moves) && moves.every((move) => typeof move === "string"),
    result: [resigned, winner].every((colour) => colour === null || isColour(colour)),
    opponent: typeof opponent === "string",
    colour: isColour(person),
  });
  return { size, swap_rule, moves, resigned, opponent, person, winner };
}

/**
 * The part that the server needs.
 * @param {GameRecord} record
 */
export function gameOf({ size, swap_rule, moves, resigned }) {
  return { size, swap_rule, moves, resigned };
}

/** @param {GameRecord} record */
function toLink({ size, swap_rule, moves, resigned, opponent, person }) {
  const fields = new URLSearchParams({ size: `${size}`, opponent, you: person });
  if (swap_rule) fields.set("swap", "1");
  if (resigned) fields.set("resigned", resigned);
  if (moves.length) fields.set("moves", moves.join("-"));
  return fields;
}

/** @param {URLSearchParams} fields */
function fromLink(fields) {
  return checkRecord({
    size: Number(fields.get("size") ?? Number.NaN),
    swap_rule: { 0: false, 1: true }[fields.get("swap") ?? 0],
    moves: fields.get("moves")?.split("-") ?? [],
    resigned: fields.get("resigned"),
    opponent: fields.get("opponent") ?? FRIEND,
    person: fields.get("you") ?? "red",
    winner: null,
  });
}
