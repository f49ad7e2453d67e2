/** Live analysis of the position on the board. It stops when the reader moves on or leaves. */

import { Latest, post } from "../shared/api.js";
import { t } from "../shared/language.js";
import { causeOf, notify } from "../shared/messages.js";

/** @import { AnalysisReport, InsightReport } from "#api" */
/** @typedef {import("./session.js").Session} Session */

const SECONDS = 15;
const DEEPER_SECONDS = 60;
/** Someone who holds an arrow key wants none of the positions that fly by. */
const SETTLE_MILLISECONDS = 35;

/**
 * One kind of answer about positions, remembered for each.
 * @template Answer
 */
export class Inquiry {
  /** @type {WeakMap<object, Answer>} */
  answers = new WeakMap();
  /** @type {WeakSet<object>} */
  #complete = new WeakSet();
  /** @type {object | undefined} The position that is being asked about. */
  open;
  #requests = new Latest();

  /**
   * Ask about a position, unless that is done or under way. Without one, stop asking.
   * @param {object | undefined} position
   * @param {(signal: AbortSignal) => Promise<unknown>} ask
   * @param {() => void} onEnd
   */
  turnTo(position, ask, onEnd) {
    if (position === this.open) return;
    const signal = this.#requests.renew();
    this.open = position && !this.#complete.has(position) ? position : undefined;
    if (!position || !this.open) return;
    setTimeout(async () => {
      await ask(signal).catch((error) =>
        notify(t("The analysis failed: {cause}.", { cause: causeOf(error) })),
      );
      this.#complete.add(position);
      this.open = undefined;
      onEnd();
    }, SETTLE_MILLISECONDS);
  }

  stop() {
    this.#requests.renew();
    this.open = undefined;
  }

  /** @param {object} position */
  isComplete(position) {
    return this.#complete.has(position);
  }

  /** @param {object} position */
  reopen(position) {
    this.#complete.delete(position);
  }
}

export class Engine {
  /** @type {Inquiry<AnalysisReport>} */
  #analyses = new Inquiry();
  /** @type {Inquiry<InsightReport>} */
  #insights = new Inquiry();
  /** @type {object | undefined} */
  #deepened;
  #draw;

  /** @param {() => void} draw */
  constructor(draw) {
    this.#draw = draw;
  }

  get isThinking() {
    return this.#analyses.open !== undefined;
  }

  /**
   * Start and stop work to suit the page, and give what is known so far.
   * @param {Session} session
   * @param {{analysis: boolean, insight: boolean}} wanted
   */
  follow(session, wanted) {
    const { position, node } = session;
    const seconds = position === this.#deepened ? DEEPER_SECONDS : SECONDS;
    const study = () => session.request(node.path());
    /** @param {AnalysisReport} analysis */
    const take = (analysis) => {
      const old = this.#analyses.answers.get(position);
      // Coming back to a position starts its search afresh, which knows less for a while.
      if (old && !knowsMore(analysis, old)) return;
      this.#analyses.answers.set(position, analysis);
      this.#draw();
    };
    this.#analyses.turnTo(
      wanted.analysis && !document.hidden ? position : undefined,
      (signal) => post("/api/study/analysis", { study: study(), seconds }, signal, seconds, take),
      this.#draw,
    );
    this.#insights.turnTo(
      wanted.insight ? position : undefined,
      async (signal) =>
        this.#insights.answers.set(position, await post("/api/study/insight", study(), signal)),
      this.#draw,
    );
    return {
      analysis: wanted.analysis ? this.#analyses.answers.get(position) : undefined,
      insight: wanted.insight ? this.#insights.answers.get(position) : undefined,
    };
  }

  /** @param {Session} session */
  goDeeper({ position }) {
    this.#deepened = position;
    this.#analyses.reopen(position);
    this.#draw();
  }
}

/**
 * @param {AnalysisReport} fresh
 * @param {AnalysisReport} old
 */
function knowsMore(fresh, old) {
  if (!fresh.standing.proven) return !old.standing.proven && fresh.visits >= old.visits;
  /** @param {AnalysisReport} analysis */
  const proofs = ({ candidates }) => candidates.filter(({ proven }) => proven).length;
  return !old.standing.proven || proofs(fresh) >= proofs(old);
}
