/** A game of Hex as the server describes it, which Play, Learn and Study all draw. */

/** @import { GameView } from "#api" */
/** @typedef {import("./board.js").Colour} Colour */

/** @type {Colour[]} */
export const COLOURS = ["red", "blue"];
export const SWAP = "swap";

/** @param {any} value */
export function isColour(value) {
  return COLOURS.includes(value);
}

/** @param {unknown} value */
export function isColourOrNull(value) {
  return value === null || isColour(value);
}

/**
 * @param {Colour} colour
 * @returns {Colour}
 */
export function opponentOf(colour) {
  return colour === "red" ? "blue" : "red";
}

/**
 * What the board needs in order to draw a view.
 * @param {GameView} view
 */
export function pictureOf({ rows, edges, stars, stones, last_stone, winning_chain }) {
  return { rows, edges, stars, stones, last: last_stone, chain: winning_chain };
}

/**
 * A stone shows at once. What follows from it is for the server to say.
 * @param {GameView} view
 * @param {string} move One of its legal moves.
 * @returns {GameView}
 */
export function withStone(view, move) {
  if (!view.rows.flat().includes(move)) return view;
  return { ...view, stones: { ...view.stones, [move]: view.to_move }, last_stone: move };
}
