/** Reviewing a line: the request, and the list of its mistakes. */

import { COLOURS, opponentOf } from "../hex/view.js";
import { Latest, post } from "../shared/api.js";
import { action, byId, html, singleAction } from "../shared/dom.js";
import { announce, causeOf, notify } from "../shared/messages.js";
import { capitalised } from "../shared/words.js";
import { costText, mistakeText } from "./wording.js";

/** @typedef {import("../hex/board.js").Colour} Colour */
/** @typedef {import("./session.js").Session} Session */
/** @typedef {import("./tree.js").Node} Node */

/**
 * @typedef {object} Mistake
 * @property {number} index Its place in the reviewed line.
 * @property {number} number
 * @property {Colour} colour
 * @property {string} move
 * @property {keyof typeof import("./wording.js").MARKS} grade
 * @property {number} before
 * @property {number} after
 * @property {import("./engine.js").Candidate} better
 */

/**
 * @typedef {object} Report
 * @property {(import("./engine.js").Standing | null)[]} points
 * @property {Mistake[]} mistakes
 * @property {number | null} turning_point
 * @property {number} progress
 */

/** The longest that a review may take, with room for giving way to other people's moves. */
const PATIENCE_SECONDS = 600;
const SHOWN_PLIES = 8;

/**
 * @param {Session} session
 * @param {Node} node
 */
export function mistakeAt({ review }, node) {
  return review?.report.mistakes.find(({ index }) => review.line[index] === node);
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
    const line = session.node.wholeLine();
    const report = { points: line.map(() => null), mistakes: [], turning_point: null, progress: 0 };
    /** @type {Session["review"]} */
    const review = { line, report };
    session.runningReview = this.#running = review;
    const request = { study: session.request(line) };
    const signal = this.#requests.renew();
    this.#screen.draw();
    try {
      await post("/api/study/review", request, signal, PATIENCE_SECONDS, (report) => {
        review.report = report;
        this.#screen.draw();
      });
      session.finishedReview = review;
      announce(`The review is done. ${summaryText(review.report, line)}`);
    } catch (error) {
      notify(`The game cannot be reviewed: ${causeOf(error)}.`);
    }
    session.runningReview = this.#running = undefined;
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
    const report = review?.report;
    const { button } = this.#start;
    button.textContent = this.#running ? "Stop" : review ? "Review again" : "Review this game";
    button.classList.toggle("primary", !review);
    const progress = byId("review-progress", HTMLProgressElement);
    progress.hidden = !this.#running;
    progress.value = report?.progress ?? 0;
    byId("review-summary", HTMLElement).textContent = review
      ? summaryText(review.report, review.line)
      : "Grades each move of this line, and finds where the game turned.";
    for (const colour of COLOURS) {
      const hasMistakes = report?.mistakes.some((mistake) => mistake.colour === colour);
      byId(`retry-${colour}`, HTMLElement).hidden = !hasMistakes || Boolean(this.#running);
    }
    const mistake = mistakeAt(session, session.node);
    byId("verdict", HTMLElement).hidden = !mistake;
    byId("verdict", HTMLElement).className = `verdict ${mistake?.grade ?? ""}`;
    byId("verdict-text", HTMLElement).textContent = mistake ? mistakeText(mistake) : "";
    this.#list(report, mistake);
  }

  /**
   * @param {Report | undefined} report
   * @param {Mistake | undefined} current
   */
  #list(report, current) {
    const list = byId("mistakes", HTMLElement);
    const mistakes = report?.mistakes ?? [];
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
   * @param {Mistake} mistake
   * @param {boolean} isTurningPoint
   */
  #row(mistake, isTurningPoint) {
    const { index, number, colour, move, grade, better } = mistake;
    const button = html(
      "button",
      { type: "button", class: `${grade} ${colour}` },
      html("b", {}, html("span", { class: "unseen" }, `${colour}, `), `${number}. ${move}`),
      html("i", {}, isTurningPoint ? "Turning point" : capitalised(grade)),
      html("small", {}, `${costText(mistake)}, better ${better.move}`),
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
    this.#screen.session.runningReview = undefined;
    this.#screen.draw();
  }
}

/**
 * @param {Report} report
 * @param {Node[]} line
 */
function summaryText({ mistakes, turning_point, progress }, line) {
  if (progress < 1) return "Reviewing, from the last move back.";
  if (!line.at(-1)?.number) return "This game has no moves to grade.";
  const turn = mistakes.find(({ index }) => index === turning_point);
  if (!turn) return mistakes.length ? "No one move decided the game." : "No mistakes were found.";
  const move = turn.move === "resign" ? "resignation" : turn.move;
  return `The game turned at move ${turn.number}, with ${capitalised(turn.colour)}’s ${move}.`;
}
