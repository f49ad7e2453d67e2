/** A game on the Play page, as it is saved and as it stands in a link. */

import { isColour, isColourOrNull } from "../hex/view.js";
import { checkParts, isWords } from "../shared/format.js";

/** @typedef {import("../hex/board.js").Colour} Colour */

/**
 * Any board but an empty square one with Red to move. Its width is the game's size.
 * @typedef {{height: number, red: string[], blue: string[], to_move: Colour}} Start
 */

/**
 * @typedef {object} GameRecord
 * @property {number} size
 * @property {boolean} swap_rule
 * @property {string[]} moves
 * @property {Colour | null} resigned
 * @property {string} opponent A level, or "friend".
 * @property {{opponent: string, until: number}[]} [earlier] Who played before it, up to which move.
 * @property {Start} [start]
 * @property {Colour} person The colour of whoever plays against a level.
 * @property {Colour | null} winner As the server last said, for the list of games.
 */

export const FRIEND = "friend";

/** @type {import("../shared/format.js").Format<GameRecord>} */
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
  const { size, swap_rule, moves, resigned, opponent, person, winner, earlier, start } = record;
  checkParts({
    "board size": Number.isInteger(size),
    "swap rule": typeof swap_rule === "boolean",
    "list of moves": isWords(moves),
    "starting position":
      start === undefined ||
      (Number.isInteger(start?.height) &&
        [start.red, start.blue].every(isWords) &&
        isColour(start.to_move)),
    "list of opponents":
      earlier === undefined ||
      (Array.isArray(earlier) &&
        earlier.every((it) => typeof it?.opponent === "string" && Number.isInteger(it.until))),
    result: [resigned, winner].every(isColourOrNull),
    opponent: typeof opponent === "string",
    colour: isColour(person),
  });
  return { size, swap_rule, moves, resigned, opponent, person, winner, earlier, start };
}

/**
 * The part that the server needs.
 * @param {GameRecord} record
 */
export function gameOf({ size, swap_rule, moves, resigned, start }) {
  return { size, swap_rule, moves, resigned, start };
}

/** @param {GameRecord} record */
function toLink({ size, swap_rule, moves, resigned, opponent, person, start }) {
  const fields = new URLSearchParams({ size: `${size}`, opponent, you: person });
  if (swap_rule) fields.set("swap", "1");
  if (resigned) fields.set("resigned", resigned);
  if (start) {
    fields.set("height", `${start.height}`);
    fields.set("first", start.to_move);
    if (start.red.length) fields.set("red", start.red.join("-"));
    if (start.blue.length) fields.set("blue", start.blue.join("-"));
  }
  if (moves.length) fields.set("moves", moves.join("-"));
  return fields;
}

/** @param {URLSearchParams} fields */
function fromLink(fields) {
  const start = {
    height: Number(fields.get("height") ?? fields.get("size")),
    red: fields.get("red")?.split("-") ?? [],
    blue: fields.get("blue")?.split("-") ?? [],
    to_move: fields.get("first") ?? "red",
  };
  return checkRecord({
    start: ["height", "red", "blue", "first"].some((name) => fields.has(name)) ? start : undefined,
    size: Number(fields.get("size") ?? Number.NaN),
    swap_rule: { 0: false, 1: true }[fields.get("swap") ?? 0],
    moves: fields.get("moves")?.split("-") ?? [],
    resigned: fields.get("resigned"),
    opponent: fields.get("opponent") ?? FRIEND,
    person: fields.get("you") ?? "red",
    winner: null,
  });
}
