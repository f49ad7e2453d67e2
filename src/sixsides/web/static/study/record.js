/** A study, as it is saved. */

import { isColour, isColourOrNull, opponentOf } from "../hex/view.js";
import { checkParts, isWords } from "../shared/format.js";
import { t } from "../shared/language.js";
import { lineThrough } from "./tree.js";

/** @import { GameView, ReviewReport, StudyNode } from "#api" */

/** @typedef {{[Field in keyof StudyNode]: NonNullable<StudyNode[Field]>}} SavedNode */
/** @typedef {Omit<SavedNode, "parent">} Content What one node holds. */

/**
 * @typedef {object} SavedReview
 * @property {number} end The last node of its line.
 * @property {ReviewReport} report
 * @property {boolean} [has_other_rule] Whether the swap rule has been changed since.
 */

/**
 * @typedef {object} Study
 * @property {number} width
 * @property {number} height
 * @property {boolean} swap_rule
 * @property {SavedNode[]} nodes The root comes first.
 * @property {number} at The node on the board.
 * @property {SavedReview} [review]
 * @property {SavedReview[]} [more_reviews] Of other lines.
 * @property {{swap_rule: boolean, lengths: number[]}} [source] The game that it was opened from:
 *   its rule, and how many nodes followed the root each time.
 */

/** A link's fields, and the SGF properties that they stand for. */
const HEADER = { red: "PB", blue: "PW", result: "RE", pin: "XE" };
export const LONGEST_NAME = 60;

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
 * @param {{size: number, swap_rule: boolean, start?: import("#api").Start | null}} game
 * @param {GameView} view
 * @returns {Study}
 */
export function studyOfGame({ size, swap_rule, start }, view, red = "", blue = "") {
  const { winner, reason } = view.result ?? {};
  const result = winner && reason === "time" ? `${{ red: "B", blue: "W" }[winner]}+Time` : ""; // Not words.
  const stones = [
    ...(start?.red ?? []).map((cell) => [cell, "red"]),
    ...(start?.blue ?? []).map((cell) => [cell, "blue"]),
  ];
  const nodes = [
    {
      ...(start ? { setup: Object.fromEntries(stones), turn: start.to_move } : {}),
      ...withHeader({ red, blue, result }),
    },
    ...view.history,
    ...(winner && reason === "resignation" ? [{ colour: opponentOf(winner), move: "resign" }] : []),
  ];
  return { width: size, height: start?.height ?? size, swap_rule, nodes, at: nodes.length - 1 };
}

/**
 * A study as it comes from a link or a file, marked so as to be known again.
 * @param {Study} study
 * @returns {Study}
 */
export function withSource(study) {
  const lengths = [lineThrough(study.nodes, 0).length - 1];
  return { ...study, source: { swap_rule: study.swap_rule, lengths } };
}

/**
 * What a link carries of the root's properties. What they mean is for the server to say: after a
 * swap of sides, `red` is no longer Red's name.
 * @param {Study} study
 */
export function headerOf({ nodes }) {
  const { properties = {} } = nodes[0] ?? {};
  return Object.fromEntries(
    Object.entries(HEADER).flatMap(([field, name]) => {
      const value = properties[name]?.[0]?.slice(0, LONGEST_NAME);
      return value ? [[field, value]] : [];
    }),
  );
}

/**
 * @param {Record<string, string>} fields
 * @returns {Content}
 */
export function withHeader(fields) {
  const properties = Object.entries(HEADER).flatMap(([field, name]) =>
    fields[field] ? [[name, [fields[field]]]] : [],
  );
  return properties.length ? { properties: Object.fromEntries(properties) } : {};
}

/**
 * What the server needs to know of one line.
 * @param {{width: number, height: number, swap_rule: boolean}} board
 * @param {Content[]} line
 */
export function requestFor({ width, height, swap_rule }, line) {
  const nodes = line.map(({ colour, move, setup, turn, properties }, index) => ({
    ...{ colour, move, setup, turn },
    ...(index ? {} : { properties }),
  }));
  return { width, height, swap_rule, nodes };
}

/**
 * Check a study's form. Whether its moves are legal is for the server to say.
 * @param {any} study
 * @returns {Study}
 */
export function checkStudy(study) {
  const { width, height, swap_rule = false, nodes, at = 0, source } = study;
  checkParts({
    [t("board size")]: Number.isInteger(width) && Number.isInteger(height),
    [t("swap rule")]: typeof swap_rule === "boolean",
    [t("list of moves")]: Array.isArray(nodes) && nodes.length > 0 && nodes.every(isSound),
  });
  checkParts({ [t("place in the game")]: Number.isInteger(at) && at in nodes });
  // A review can be made again, so a damaged one is no reason to refuse the study.
  const reviews = [study.review, study.more_reviews]
    .flat()
    .filter((it) => Number.isInteger(it?.end) && it.end in nodes && isSoundReport(it.report));
  const hasSource = Array.isArray(source?.lengths) && source.lengths.every(Number.isInteger);
  const sound = { width, height, swap_rule, nodes, at, source: hasSource ? source : undefined };
  return withReviews(sound, reviews);
}

/**
 * @param {Study} study
 * @param {SavedReview[]} reviews
 * @returns {Study}
 */
export function withReviews(study, [review, ...more]) {
  return { ...study, review, more_reviews: more.length ? more : undefined };
}

/** @param {Study} study */
export function reviewsOf({ review, more_reviews = [] }) {
  return review ? [review, ...more_reviews] : [];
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
  const { points, mistakes, costliest, slide } = report ?? {};
  /** @param {any} point */
  const isPoint = (point) =>
    point === null || (Number.isFinite(point.red_win_rate) && isColourOrNull(point.proven));
  /** @param {any} cost */
  const isCost = (cost) => {
    const { index, number, before, after, colour, move, better } = cost ?? {};
    return (
      [index, number, before, after].every(Number.isFinite) &&
      index in points &&
      isColour(colour) &&
      isWords([move, better?.move]) &&
      isWords(better.line)
    );
  };
  /** @param {unknown} costs */
  const areCosts = (costs) => Array.isArray(costs) && costs.every(isCost);
  return (
    [points, mistakes].every(Array.isArray) &&
    report.progress === 1 &&
    points.every(isPoint) &&
    mistakes.every((/** @type {any} */ one) => isCost(one) && isWords([one.grade])) &&
    (costliest === undefined || [costliest?.red, costliest?.blue].every(areCosts)) &&
    (!slide || [slide.first, slide.last, slide.before, slide.after].every(Number.isFinite))
  );
}

/**
 * @param {unknown} table
 * @param {(value: unknown) => boolean} isEntry
 */
function isTableOf(table, isEntry) {
  return table instanceof Object && Object.values(table).every(isEntry);
}
