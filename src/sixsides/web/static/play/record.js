/** A game on the Play page, as it is saved and as it stands in a link. */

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
const LINK_VERSION = "1";

/**
 * Check a record's form. Whether its moves are legal is for the server to say.
 * @param {any} record
 * @returns {GameRecord}
 */
export function checkRecord(record) {
  /** @param {unknown} value */
  const isColour = (value) => value === "red" || value === "blue";
  const { size, swap_rule, moves, resigned, opponent, person, winner } = record;
  const sound = {
    "board size": Number.isInteger(size),
    "swap rule": typeof swap_rule === "boolean",
    "list of moves": Array.isArray(moves) && moves.every((move) => typeof move === "string"),
    result: [resigned, winner].every((colour) => colour === null || isColour(colour)),
    opponent: typeof opponent === "string",
    colour: isColour(person),
  };
  for (const [part, isSound] of Object.entries(sound)) {
    if (!isSound) throw new Error(`its ${part} is damaged`);
  }
  return { size, swap_rule, moves, resigned, opponent, person, winner };
}

/**
 * The part that the server needs.
 * @param {GameRecord} record
 */
export function gameOf({ size, swap_rule, moves, resigned }) {
  return { size, swap_rule, moves, resigned };
}

/**
 * The end of the page's address, from its `#`.
 * @param {GameRecord} record
 */
export function linkTo({ size, swap_rule, moves, resigned, opponent, person }) {
  const fields = new URLSearchParams({ v: LINK_VERSION, size: `${size}`, opponent, you: person });
  if (swap_rule) fields.set("swap", "1");
  if (resigned) fields.set("resigned", resigned);
  if (moves.length) fields.set("moves", moves.join("-"));
  return `#${fields}`;
}

/** @param {string} link */
export function fromLink(link) {
  const fields = new URLSearchParams(link.slice(1));
  if (!fields.has("v")) throw new Error("it is not a link to a game");
  if (fields.get("v") !== LINK_VERSION) throw new Error("it was made by a newer Sixsides");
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
