/** The ways in which the book marks cells. */

import { LANGUAGE, t, tc } from "../shared/language.js";

/** @typedef {import("../hex/board.js").Note} Note */

/** @param {number} share */
export function percent(share) {
  return (Math.round(100 * share) / 100).toLocaleString(LANGUAGE, { style: "percent" });
}

/**
 * The same note on each of the cells.
 * @param {string[]} cells
 * @param {Note} note
 */
export function noting(cells, note) {
  return Object.fromEntries(cells.map((cell) => [cell, note]));
}

/**
 * The room that a connection needs. Partners share a letter, which shows until a stone covers it.
 * @param {Record<string, string>} marks
 * @param {Record<string, unknown>} stones
 * @returns {Record<string, Note>}
 */
export function markNotes(marks, stones) {
  const notes = Object.entries(marks).map(([cell, letter]) => {
    const lines = letter && !stones[cell] ? [letter] : [];
    const says = letter ? tc("of a cell", "pair {letter}", { letter }) : tc("of a cell", "marked");
    return [cell, { kind: "room", lines, says }];
  });
  return Object.fromEntries(notes);
}

/**
 * A heat map of the empty cells, from the lowest rate to the highest.
 * @param {Record<string, number>} rates
 * @param {Record<string, unknown>} stones
 * @returns {Record<string, Note>}
 */
export function rateNotes(rates, stones = {}) {
  const [low, high] = [Math.min(...Object.values(rates)), Math.max(...Object.values(rates))];
  const notes = Object.entries(rates)
    .filter(([cell]) => !stones[cell])
    .map(([cell, rate]) => {
      const heat = (rate - low) / (high - low || 1);
      const lines = [`${Math.round(100 * rate)}`];
      const says = t("win rate {percent}", { percent: percent(rate) });
      return [cell, { kind: "heat", heat, lines, says }];
    });
  return Object.fromEntries(notes);
}
