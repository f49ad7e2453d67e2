/** A study's reviews, one for each line that has had one. They outlast edits to the tree. */

/** @import { CostReport, Grade, ReviewReport } from "#api" */
/** @typedef {import("./record.js").SavedReview} SavedReview */
/** @typedef {import("./tree.js").Node} Node */

/**
 * @typedef {object} Review
 * @property {Node[]} line
 * @property {ReviewReport} report
 * @property {boolean} [hasOtherRule] Whether the swap rule has been changed since it was made.
 */

/** @typedef {CostReport & {grade: Grade | typeof COSTLY}} Fault A mistake, or a costly move. */

/** In the place of a grade. */
export const COSTLY = "costly";
/** A review that the first version saved has no `costliest`. */
export const NO_COSTS = { red: [], blue: [] };
/** How many moves the swap rule changes the worth of. */
const OPENING_MOVES = 2;

export class Reviews {
  /** @type {Review | undefined} It joins the finished ones only if it gets to the end. */
  running;
  /** @type {Review[]} */
  #finished;
  /** @type {Review | undefined} */
  #shown;

  /**
   * @param {SavedReview[]} saved
   * @param {import("./tree.js").Tree} tree
   */
  constructor(saved, tree) {
    this.#finished = saved
      .map(({ end, report, has_other_rule }) => ({
        line: tree.loadedAt(end).path(),
        report,
        hasOtherRule: has_other_rule,
      }))
      .filter(({ line, report }) => line.length === report.points.length);
  }

  /**
   * The one to show at a node. Where lines share their moves, the reader stays with the same one.
   * @param {Node} node
   */
  shownAt(node) {
    if (this.running) return this.running;
    if (!this.#shown?.line.includes(node)) {
      const whole = node.wholeLine();
      /** @param {Review} review */
      const shared = ({ line }) => line.findLastIndex((passed, index) => whole[index] === passed);
      this.#shown = this.#finished.toSorted((a, b) => shared(b) - shared(a))[0];
    }
    return this.#shown;
  }

  /**
   * Every graded move. The review that is shown has the last word.
   * @param {Node} node
   */
  grades(node) {
    const shown = this.shownAt(node);
    const others = this.#finished.flatMap(gradesOf).filter(([at]) => !shown?.line.includes(at));
    return new Map([...others, ...(shown ? gradesOf(shown) : [])]);
  }

  /** @param {Node} node */
  cover(node) {
    return this.#finished.some(({ line }) => line.includes(node));
  }

  /** @param {Review} review It replaces only those whose whole line it has gone through again. */
  add(review) {
    const others = this.#finished.filter(
      ({ line }) => review.line[line.length - 1] !== line.at(-1),
    );
    this.#finished = [...others, review];
    this.#shown = review;
  }

  /** @param {Node} node It is about to go or to change. What was said of earlier moves stays. */
  cutAt(node) {
    if (this.running?.line.includes(node)) this.running = undefined;
    const cut = this.#finished.filter(({ line }) => line.includes(node));
    this.#finished = this.#finished.filter((review) => !cut.includes(review));
    for (const review of cut) {
      const rest = shortened(review, review.line.indexOf(node));
      const end = rest.line.at(-1);
      if (end?.parent && !this.cover(end)) this.#finished.push(rest);
    }
    this.#shown = undefined;
  }

  changeRule() {
    this.running = undefined;
    for (const review of this.#finished) review.hasOtherRule = !review.hasOtherRule;
  }

  /**
   * @param {Map<Node | undefined, number>} places
   * @returns {SavedReview[]}
   */
  toSaved(places) {
    return this.#finished.map(({ line, report, hasOtherRule }) => ({
      end: places.get(line.at(-1)) ?? 0,
      report,
      has_other_rule: hasOtherRule || undefined,
    }));
  }
}

/** @type {WeakMap<ReviewReport, ReviewReport>} The page redraws a report only if it is new. */
const withoutOpening = new WeakMap();

/**
 * As much of a review's report as holds under the study's rule.
 * @param {Review} review
 */
export function reportOf({ line, report, hasOtherRule }) {
  if (!hasOtherRule) return report;
  const rest = withoutOpening.get(report) ?? {
    ...keeping(report, ({ number }) => number > OPENING_MOVES),
    points: line.map(({ number }, at) => (number >= OPENING_MOVES && report.points[at]) || null),
    slide: report.slide && report.slide.first >= OPENING_MOVES ? report.slide : null,
  };
  withoutOpening.set(report, rest);
  return rest;
}

/**
 * The mistakes and each player's costliest moves, in the order of the game.
 * @param {ReviewReport} report
 * @returns {Fault[]}
 */
export function faultsOf({ mistakes, costliest = NO_COSTS }) {
  const others = [...costliest.red, ...costliest.blue]
    .filter(({ index }) => mistakes.every((mistake) => mistake.index !== index))
    .map((cost) => /** @type {Fault} */ ({ ...cost, grade: COSTLY }));
  return [...mistakes, ...others].sort((a, b) => a.index - b.index);
}

/**
 * @param {ReviewReport} report
 * @param {(cost: CostReport) => boolean} holds
 * @returns {ReviewReport}
 */
function keeping(report, holds) {
  const { red, blue } = report.costliest ?? NO_COSTS;
  const costliest = { red: red.filter(holds), blue: blue.filter(holds) };
  return { ...report, mistakes: report.mistakes.filter(holds), costliest };
}

/** @param {Review} review */
function gradesOf(review) {
  return reportOf(review).mistakes.map(
    ({ index, grade }) => /** @type {const} */ ([/** @type {Node} */ (review.line[index]), grade]),
  );
}

/**
 * @param {Review} review
 * @param {number} length
 * @returns {Review}
 */
function shortened({ line, report, hasOtherRule }, length) {
  const points = report.points.slice(0, length);
  const rest = keeping(report, ({ index }) => index < length);
  const hasSlide = report.slide && report.slide.last <= (line[length - 1]?.number ?? 0);
  const slide = hasSlide ? report.slide : null;
  return { line: line.slice(0, length), report: { ...rest, points, slide }, hasOtherRule };
}
