/** A game of ChemHex, as it is saved and as it stands in a link. */

import { checkParts } from "../shared/format.js";
import { t } from "../shared/language.js";
import { today } from "../shared/words.js";

/**
 * @typedef {object} GameRecord
 * @property {string | null} seed Null asks the server for one.
 * @property {string} moves
 * @property {boolean} hinted Whether this player asked for a hint, so a link does not carry it.
 * @property {boolean} linked Whether some of its moves came in a link, from who knows whom.
 * @property {number} score As the server last said, for the list of scores.
 * @property {boolean} is_over Likewise.
 */

export const MOVE_LENGTH = 2;

/** @type {import("../shared/format.js").Format<GameRecord>} */
export const FORMAT = {
  name: "chemhex",

  check({ seed, moves, hinted, linked, score, is_over }) {
    checkParts({
      [t("game code")]: typeof seed === "string",
      [t("list of moves")]: typeof moves === "string",
      [t("score")]:
        Number.isInteger(score) &&
        [hinted, linked, is_over].every((flag) => typeof flag === "boolean"),
    });
    return { seed, moves, hinted, linked, score, is_over };
  },

  toLink({ seed, moves }) {
    return new URLSearchParams({ seed: seed ?? "", ...(moves && { moves }) });
  },

  fromLink(fields) {
    const moves = fields.get("moves") ?? "";
    const record = newRecord(fields.get("seed"));
    return FORMAT.check({ ...record, moves, linked: moves !== "" });
  },

  isFinished: (record) => record.is_over,

  includes: (whole, part) =>
    whole.seed === part.seed &&
    whole.moves.startsWith(part.moves) &&
    (whole.hinted || !part.hinted),
};

/**
 * @param {string | null} seed
 * @returns {GameRecord}
 */
export function newRecord(seed) {
  return { seed, moves: "", hinted: false, linked: false, score: 0, is_over: false };
}

/** Today's date where the player is, as in 20270102. */
export function dailySeed() {
  return today().replaceAll("-", "");
}
