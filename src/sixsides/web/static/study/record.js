/** A study, as it is saved. */

import { isColour, isColourOrNull } from "../hex/view.js";
import { checkParts, isWords } from "../shared/format.js";

/** @typedef {import("../hex/board.js").Colour} Colour */

/**
 * @typedef {object} Content What one node holds. Its setup applies first, then its turn and move.
 * @property {Colour} [colour]
 * @property {string} [move]
 * @property {Record<string, Colour | null>} [setup]
 * @property {Colour} [turn]
 * @property {string} [comment]
 * @property {Record<string, string[]>} [properties] The rest of its SGF, kept for export.
 */

/** @typedef {Content & {parent?: number}} SavedNode The parent is by default the node before. */

/**
 * @typedef {object} Study
 * @property {number} width
 * @property {number} height
 * @property {boolean} swap_rule
 * @property {SavedNode[]} nodes The root comes first.
 * @property {number} at The node on the board.
 * @property {{end: number, report: import("./review.js").Report}} [review] Of the line to `end`.
 */

/**
 * @param {number} width
 * @param {number} height
 * @param {boolean} swapRule
 * @returns {Study}
 */
export function emptyStudy(width, height, swapRule) {
  return { width, height, swap_rule: swapRule, nodes: [{}], at: 0 };
}

/**
 * A game from the Play page.
 * @param {import("../play/record.js").GameRecord} game
 * @param {import("../hex/view.js").View} view
 * @returns {Study}
 */
export function studyOfGame({ size, swap_rule, resigned, start }, view, red = "", blue = "") {
  const stones = [
    ...(start?.red ?? []).map((cell) => [cell, "red"]),
    ...(start?.blue ?? []).map((cell) => [cell, "blue"]),
  ];
  const nodes = [
    {
      ...(start ? { setup: Object.fromEntries(stones), turn: start.to_move } : {}),
      ...named(red, blue),
    },
    ...view.history,
    ...(resigned ? [{ colour: resigned, move: "resign" }] : []),
  ];
  return { width: size, height: start?.height ?? size, swap_rule, nodes, at: nodes.length - 1 };
}

/**
 * @param {Content | undefined} root
 * @param {Colour} colour
 */
export function playerOf(root, colour) {
  return root?.properties?.[colour === "red" ? "PB" : "PW"]?.[0]?.slice(0, 60) ?? "";
}

/**
 * Check a study's form. Whether its moves are legal is for the server to say.
 * @param {any} study
 * @returns {Study}
 */
export function checkStudy(study) {
  const { width, height, swap_rule = false, nodes, at = 0, review } = study;
  checkParts({
    "board size": Number.isInteger(width) && Number.isInteger(height),
    "swap rule": typeof swap_rule === "boolean",
    "list of moves": Array.isArray(nodes) && nodes.length > 0 && nodes.every(isSound),
  });
  checkParts({ "place in the game": Number.isInteger(at) && at in nodes });
  // A review can be made again, so a damaged one is no reason to refuse the study.
  const hasReview =
    Number.isInteger(review?.end) && review.end in nodes && isSoundReport(review.report);
  return { width, height, swap_rule, nodes, at, review: hasReview ? review : undefined };
}

/**
 * @param {any} node
 * @param {number} index
 */
function isSound(node, index) {
  if (!(node instanceof Object)) return false;
  const { parent = index - 1, colour, turn, move = "", comment = "" } = node;
  const { setup = {}, properties = {} } = node;
  return (
    (index === 0 || (Number.isInteger(parent) && parent >= 0 && parent < index)) &&
    [colour, turn].every((value) => value === undefined || isColour(value)) &&
    isWords([move, comment]) &&
    isTableOf(setup, isColourOrNull) &&
    isTableOf(properties, isWords)
  );
}

/** @param {any} report */
function isSoundReport(report) {
  const { points, mistakes } = report ?? {};
  /** @param {any} point */
  const isPoint = (point) =>
    point === null || (Number.isFinite(point.red_win_rate) && isColourOrNull(point.proven));
  /** @param {any} mistake */
  const isMistake = (mistake) => {
    const { index, number, before, after, colour, move, grade, better } = mistake ?? {};
    return (
      [index, number, before, after].every(Number.isFinite) &&
      index in points &&
      isColour(colour) &&
      isWords([move, grade, better?.move]) &&
      isWords(better.line)
    );
  };
  return (
    [points, mistakes].every(Array.isArray) &&
    report.progress === 1 &&
    points.every(isPoint) &&
    mistakes.every(isMistake)
  );
}

/**
 * @param {unknown} table
 * @param {(value: unknown) => boolean} isEntry
 */
function isTableOf(table, isEntry) {
  return table instanceof Object && Object.values(table).every(isEntry);
}

/**
 * @param {string | null} red
 * @param {string | null} blue
 * @returns {Content}
 */
export function named(red, blue) {
  if (!red && !blue) return {};
  return { properties: { ...(red ? { PB: [red] } : {}), ...(blue ? { PW: [blue] } : {}) } };
}
