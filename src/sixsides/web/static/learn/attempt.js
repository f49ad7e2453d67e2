/** The reader's own game of an exercise, which this tab keeps through a reload. */

import { isWords } from "../shared/format.js";
import { loadOrEmpty, saveForTab } from "../shared/storage.js";

/** @import { AnswerReply } from "#api" */

/**
 * @typedef {object} Attempt
 * @property {string[]} moves
 * @property {number | null} slip The place of the reader's losing move, or HOPELESS.
 * @property {boolean} spared Whether Robo's last move gave back the win that the slip gave it.
 * @property {Attempt} [dropped] The game before a restart, until the reader moves in this one.
 */

/** The slip of a game that was lost before the reader's first move. */
export const HOPELESS = -1;

/**
 * @param {string[]} moves
 * @returns {Attempt}
 */
export function unspoilt(moves) {
  return { moves, slip: null, spared: false };
}

/** @param {string} exercise */
export function recall(exercise) {
  const kept = loadOrEmpty(`learn.game.${exercise}`, "sessionStorage");
  return { ...checked(kept), ...(kept.dropped && { dropped: checked(kept.dropped) }) };
}

/**
 * @param {string} exercise
 * @param {Attempt} attempt
 */
export function keep(exercise, attempt) {
  saveForTab(`learn.game.${exercise}`, attempt);
}

/**
 * @param {Attempt} attempt
 * @param {AnswerReply} answer
 * @param {string} reader
 * @returns {Attempt}
 */
export function answered(attempt, { move, proved_winner, proved_after }, reader) {
  const standing = attempt.spared ? null : attempt.slip;
  const verdict = proved_winner === reader ? null : (standing ?? attempt.moves.length - 1);
  const slip = proved_winner ? verdict : standing;
  const spared = slip !== null && proved_after === reader;
  return { ...attempt, moves: [...attempt.moves, move], slip, spared };
}

/**
 * The reader's losing move, if there was one.
 * @param {Attempt} attempt
 */
export function mistakeIn({ moves, slip }) {
  return moves[slip ?? HOPELESS];
}

/**
 * Back to before the mistake, or else the reader's last move, or else the restart.
 * @param {Attempt} attempt
 * @param {number} firstTurn The place of the reader's first move.
 * @returns {Attempt | undefined} Nothing, if there is nothing to undo.
 */
export function undone(attempt, firstTurn) {
  const { moves, slip, dropped } = attempt;
  if (mistakeIn(attempt)) return unspoilt(moves.slice(0, slip ?? 0));
  const latest = moves.findLastIndex((_, at) => at % 2 === firstTurn);
  return latest < 0 ? dropped : { ...attempt, moves: moves.slice(0, latest) };
}

/**
 * @param {Record<string, any>} stored
 * @returns {Attempt}
 */
function checked({ moves, slip, spared }) {
  if (!isWords(moves)) return unspoilt([]);
  return { moves, slip: Number.isInteger(slip) ? slip : null, spared: spared === true };
}
