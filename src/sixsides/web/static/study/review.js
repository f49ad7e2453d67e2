/** Reviewing a line: the request, and the list of its mistakes and costliest moves. */

import { COLOURS, opponentOf } from "../hex/view.js";
import { Latest, post } from "../shared/api.js";
import { action, byId, html, singleAction } from "../shared/dom.js";
import { t } from "../shared/language.js";
import { announce, causeOf, notify } from "../shared/messages.js";
import { colourName } from "../shared/words.js";
import { faultsOf, NO_COSTS, reportOf } from "./reviews.js";
import {
  adviceText,
  colourWord,
  faultName,
  isAdvised,
  mistakeText,
  moveName,
  percentText,
} from "./wording.js";

/** @import { ReviewReport } from "#api" */
/** @typedef {import("./reviews.js").Fault} Fault */
/** @typedef {import("../hex/board.js").Colour} Colour */
/** @typedef {import("./session.js").Session} Session */
/** @typedef {import("./tree.js").Node} Node */

/** The longest that a review may take, with room for giving way to other people's moves. */
const PATIENCE_SECONDS = 600;
const SHOWN_PLIES = 8;

/**
 * @param {Session} session
 * @param {Node} node
 */
export function mistakeAt({ review }, node) {
  return review && faultsOf(reportOf(review)).find(({ index }) => review.line[index] === node);
}

/**
 * @param {Session} session
 * @param {Node} node
 */
export function pointAt({ review }, node) {
  return review && reportOf(review).points[review.line.indexOf(node)];
}

/**
 * The mistakes and costliest moves of the player who ends the game with this colour, if another
 * move was better.
 * @param {Session["review"]} review
 * @param {Colour} player
 */
export function mistakesOf(review, player) {
  const all = review ? faultsOf(reportOf(review)).filter((fault) => !isAdvised(fault)) : [];
  // A review that was saved by an older version has no `ends_as`.
  return all.filter(({ colour, ends_as = colour }) => ends_as === player);
}

export class Review {
  #screen;
  #requests = new Latest();
  /** @type {Session["review"]} The one that is filling in. */
  #running;
  #listed = "";
  #start = singleAction("start-review", () => (this.#running ? this.#cancel() : this.start()));

  /** @param {import("./screen.js").Screen} screen */
  constructor(screen) {
    this.#screen = screen;
    action("show-better", () => this.#showBetter());
  }

  async start() {
    const { session } = this.#screen;
    const line = lineToReview(session);
    const nothing = { mistakes: [], costliest: NO_COSTS, turning_point: null, slide: null };
    const report = { ...nothing, points: line.map(() => null), progress: 0 };
    /** @type {Session["review"]} */
    const review = { line, report };
    session.reviews.running = this.#running = review;
    const request = { study: session.request(line) };
    const signal = this.#requests.renew();
    this.#screen.draw();
    try {
      await post("/api/study/review", request, signal, PATIENCE_SECONDS, (report) => {
        review.report = report;
        this.#screen.draw();
      });
      session.reviews.add(review);
      announce(`${t("The review is done.")} ${summaryText(review)}`);
    } catch (error) {
      notify(t("The game cannot be reviewed: {cause}.", { cause: causeOf(error) }));
    }
    session.reviews.running = this.#running = undefined;
    session.save();
    this.#screen.draw();
  }

  /** @param {Session} session */
  draw(session) {
    const { review } = session;
    if (this.#running && this.#running !== review) {
      this.#running = undefined;
      this.#requests.renew();
    }
    const report = review && reportOf(review);
    const { button } = this.#start;
    button.textContent = this.#running ? t("Stop") : offerText(session);
    button.classList.toggle("primary", !review);
    const progress = byId("review-progress", HTMLProgressElement);
    progress.hidden = !this.#running;
    progress.value = report?.progress ?? 0;
    byId("review-summary", HTMLElement).textContent = review
      ? summaryText(review)
      : t("Grades each move of this line, and finds where the game turned.");
    for (const colour of COLOURS) {
      const hasMistakes = mistakesOf(review, colour).length > 0;
      byId(`retry-${colour}`, HTMLElement).hidden = !hasMistakes || Boolean(this.#running);
    }
    const mistake = mistakeAt(session, session.node);
    byId("verdict", HTMLElement).hidden = !mistake;
    byId("verdict", HTMLElement).className = `verdict ${mistake?.grade ?? ""}`;
    byId("verdict-text", HTMLElement).textContent = mistake ? mistakeText(mistake) : "";
    this.#list(report, mistake);
  }

  /**
   * @param {ReviewReport | undefined} report
   * @param {Fault | undefined} current
   */
  #list(report, current) {
    const list = byId("mistakes", HTMLElement);
    const mistakes = report ? faultsOf(report) : [];
    const listed = JSON.stringify([mistakes, report?.turning_point]);
    if (listed !== this.#listed) {
      this.#listed = listed;
      list.replaceChildren(...mistakes.map((m) => this.#row(m, m.index === report?.turning_point)));
    }
    for (const [index, button] of list.querySelectorAll("button").entries()) {
      button.setAttribute("aria-current", `${mistakes[index] === current}`);
    }
  }

  /**
   * @param {Fault} mistake
   * @param {boolean} isTurningPoint
   */
  #row(mistake, isTurningPoint) {
    const { index, number, colour, move, grade } = mistake;
    const button = html(
      "button",
      { type: "button", class: `${grade} ${colour}` },
      html(
        "b",
        {},
        html("span", { class: "unseen" }, `${colourWord(colour)}, `),
        `${number}. ${moveName(move)}`,
      ),
      html("i", {}, isTurningPoint ? t("Turning point") : faultName(mistake)),
      html("small", {}, adviceText(mistake)),
    );
    button.addEventListener("click", () => {
      const { session } = this.#screen;
      session.goTo(session.review?.line[index]);
    });
    return html("li", {}, button);
  }

  /** Add the better line as a variation, and step into it. */
  #showBetter() {
    const { session } = this.#screen;
    const mistake = mistakeAt(session, session.node);
    if (!mistake || !session.node.parent) return;
    const moves = mistake.better.line.slice(0, SHOWN_PLIES).map((move, index) => ({
      colour: index % 2 ? opponentOf(mistake.colour) : mistake.colour,
      move,
    }));
    session.goTo(session.branch(session.node.parent, moves));
    session.save();
  }

  #cancel() {
    this.#screen.session.reviews.running = undefined;
    this.#screen.draw();
  }
}

/**
 * The line through the reader's node. On a reviewed line, it is that one.
 * @param {Session} session
 */
function lineToReview({ review, node }) {
  return ((review?.line.includes(node) && review.line.at(-1)) || node).wholeLine();
}

/** @param {Session} session */
function offerText(session) {
  const { review, node } = session;
  if (review?.line.includes(node)) return t("Review again");
  return review || !node.isMainLine ? t("Review this line") : t("Review this game");
}

/** @param {import("./reviews.js").Review} review */
function summaryText(review) {
  const turning =
    `${turningText(reportOf(review), review.line)} ${slowLossText(reportOf(review))}`.trim();
  if (!review.hasOtherRule) return turning;
  const advice = t("The swap rule has changed, so review again to grade the first two moves.");
  return `${turning} ${advice}`;
}

/** @param {ReviewReport} report */
function slowLossText(report) {
  const { slide, mistakes, progress } = report;
  if (!slide) {
    return progress === 1 && !mistakes.length && faultsOf(report).length
      ? t("These moves cost the most.")
      : "";
  }
  return t("{colour}’s chance slid from {before} at move {first} to {after} at move {last}.", {
    colour: colourName(slide.colour),
    first: slide.first,
    last: slide.last,
    before: percentText(slide.before),
    after: percentText(slide.after),
  });
}

/**
 * @param {ReviewReport} report
 * @param {Node[]} line
 */
function turningText({ mistakes, turning_point, progress }, line) {
  if (progress < 1) return t("Reviewing, from the last move back.");
  if (!line.at(-1)?.number) return t("This game has no moves to grade.");
  const turn = mistakes.find(({ index }) => index === turning_point);
  if (!turn)
    return mistakes.length ? t("No one move decided the game.") : t("No mistakes were found.");
  const values = {
    number: turn.number,
    colour: colourName(turn.colour),
    move: moveName(turn.move),
  };
  return turn.move === "resign"
    ? t("The game turned at move {number}, with {colour}’s resignation.", values)
    : t("The game turned at move {number}, with {colour}’s {move}.", values);
}
