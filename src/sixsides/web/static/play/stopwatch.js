/** The clock of a game at one screen. It keeps what each move took, so Undo gives that back. */

/** @import { GameView } from "#api" */
/** @typedef {import("../hex/board.js").Colour} Colour */

/**
 * @typedef {object} Clock
 * @property {number} seconds
 * @property {number} increment
 * @property {number[]} spent The seconds of each move, those that Redo can bring back included.
 * @property {number} thinking Those of the move that is due, until the clock last stopped.
 */

/**
 * @param {string} text As in "300-5": the seconds, and the increment.
 * @returns {Clock}
 */
export function parseClock(text) {
  const [seconds = 0, increment = 0] = text.split("-").map(Number);
  return { seconds, increment, spent: [], thinking: 0 };
}

/** @param {any} clock */
export function isClock(clock) {
  const { seconds, increment, spent, thinking } = clock ?? {};
  /** @param {number} time */
  const isTime = (time) => Number.isFinite(time) && time >= 0 && time < 1e6;
  return (
    Array.isArray(spent) && [seconds, increment, thinking, ...spent].every(isTime) && seconds > 0
  );
}

/**
 * @param {Clock} clock
 * @param {number} ply
 * @returns {Clock} After the move at `ply`.
 */
export function pressed(clock, ply) {
  const earlier = Array.from({ length: ply }, (_, index) => clock.spent[index] ?? 0);
  return { ...clock, spent: [...earlier, clock.thinking], thinking: 0 };
}

/**
 * @param {Clock} clock
 * @param {GameView["history"]} history
 * @param {Colour} mover
 */
export function timesLeft({ seconds, increment, spent, thinking }, history, mover) {
  const left = { red: seconds, blue: seconds };
  for (const [ply, { colour }] of history.entries()) left[colour] += increment - (spent[ply] ?? 0);
  left[mover] -= thinking;
  return left;
}
