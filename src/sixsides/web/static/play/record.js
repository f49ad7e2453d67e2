/** A game on the Play page, as it is saved and as it stands in a link. */

import { COLOURS, isColour, isColourOrNull } from "../hex/view.js";
import { checkParts, isWords } from "../shared/format.js";
import { t } from "../shared/language.js";
import { isClock, parseClock } from "./stopwatch.js";

/** @import { ResultView, Start } from "#api" */
/** @typedef {import("../hex/board.js").Colour} Colour */

/** @typedef {{opponent: string, until: number}} Stint An opponent, up to a count of moves. */

/** @typedef {Pick<GameRecord, "moves" | "resigned" | "out_of_time" | "earlier">} Undone Only the moves that went. */

/**
 * @typedef {object} GameRecord
 * @property {number} size
 * @property {boolean} swap_rule
 * @property {string[]} moves
 * @property {Colour | null} resigned
 * @property {Colour} [out_of_time]
 * @property {import("./stopwatch.js").Clock} [clock]
 * @property {string} opponent A level, or "friend".
 * @property {Stint[]} [earlier] Who played before it.
 * @property {Undone[]} [undone] What Redo can bring back, the latest last.
 * @property {Required<Start>} [start]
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
  extent: (record) => Number(hasBegun(record)),
  includes,
};

/**
 * Check a record's form. Whether its moves are legal is for the server to say.
 * @param {any} record
 * @returns {GameRecord}
 */
export function checkRecord(record) {
  const { size, swap_rule, moves, resigned, opponent, person, winner, earlier, start } = record;
  const { clock, out_of_time } = record;
  checkParts({
    [t("board size")]: Number.isInteger(size),
    [t("swap rule")]: typeof swap_rule === "boolean",
    [t("list of moves")]: isWords(moves),
    [t("starting position")]:
      start === undefined ||
      (Number.isInteger(start?.height) &&
        [start.red, start.blue].every(isWords) &&
        isColour(start.to_move)),
    [t("list of opponents")]: areStints(earlier),
    [t("clock")]: clock === undefined || isClock(clock),
    [t("result")]: [resigned, winner, out_of_time ?? null].every(isColourOrNull),
    [t("opponent")]: typeof opponent === "string",
    [t("colour")]: isColour(person),
  });
  // The game is whole without what was taken back, so damage there is no reason to refuse it.
  const canRedo = Array.isArray(record.undone) && record.undone.every(isUndone);
  const undone = canRedo ? record.undone : undefined;
  const game = { size, swap_rule, moves, resigned, opponent, person, winner };
  return { ...game, earlier, start, undone, clock, out_of_time };
}

/** @param {unknown} stints */
function areStints(stints = []) {
  return (
    Array.isArray(stints) &&
    stints.every((it) => typeof it?.opponent === "string" && Number.isInteger(it.until))
  );
}

/** @param {any} undone */
function isUndone(undone) {
  const { moves, resigned, out_of_time = null, earlier } = undone ?? {};
  return isWords(moves) && [resigned, out_of_time].every(isColourOrNull) && areStints(earlier);
}

/**
 * A level's opening move, which merely opening the page brings, is nothing to keep.
 * @param {GameRecord} record
 */
export function hasBegun({ moves, undone, resigned, opponent, person, start }) {
  const levelOpens = opponent !== FRIEND && person !== (start?.to_move ?? "red");
  return moves.length > Number(levelOpens && !resigned) || Boolean(undone?.length);
}

/**
 * @param {GameRecord} whole
 * @param {GameRecord} part
 */
function includes(whole, part) {
  const moves = whole.moves.slice(0, part.moves.length);
  const hasEnded = part.resigned || part.out_of_time;
  const stage = hasEnded ? whole : { ...whole, moves, resigned: null, out_of_time: undefined };
  return `${toLink(stage)}` === `${toLink(part)}`;
}

/**
 * The result that the server gave, as the record keeps it.
 * @param {GameRecord} record
 * @returns {ResultView | null}
 */
export function resultOf({ winner, resigned, out_of_time }) {
  const reason = resigned ? "resignation" : out_of_time ? "time" : "connection";
  return winner && { winner, reason };
}

/**
 * The free stones, if only one side began with any.
 * @param {GameRecord} record
 */
export function handicapOf({ start }) {
  const [colour, other] = COLOURS.filter((it) => start?.[it].length);
  return start?.to_move === "red" && colour && !other
    ? { stones: start[colour].length, colour }
    : null;
}

/**
 * The part that the server needs.
 * @param {GameRecord} record
 */
export function gameOf({ size, swap_rule, moves, resigned, out_of_time, start }) {
  return { size, swap_rule, moves, resigned, out_of_time, start };
}

/** @param {GameRecord} record */
function toLink({ size, swap_rule, moves, resigned, out_of_time, clock, opponent, person, start }) {
  const fields = new URLSearchParams({ size: `${size}`, opponent, you: person });
  if (swap_rule) fields.set("swap", "1");
  if (resigned) fields.set("resigned", resigned);
  if (clock) fields.set("clock", `${clock.seconds}-${clock.increment}`);
  if (out_of_time) fields.set("late", out_of_time);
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
    out_of_time: fields.get("late") ?? undefined,
    clock: fields.has("clock") ? parseClock(`${fields.get("clock")}`) : undefined,
    opponent: fields.get("opponent") ?? FRIEND,
    person: fields.get("you") ?? "red",
    winner: null,
  });
}
