/** Reviewing all the games that were found. The server keeps each review, so a stop loses none. */

import { ask } from "../online/requests.js";
import { request } from "../shared/api.js";
import { byId, html, singleAction } from "../shared/dom.js";
import { t, tn } from "../shared/language.js";
import { announce, causeOf, notify, sentenceOf } from "../shared/messages.js";
import { currentPlace, studyAddress } from "./address.js";
import { unlessStopped } from "./stopping.js";
import { timeLeftText } from "./wording.js";

/** @import { Filter } from "#api" */

/** The longest game, on a busy server. */
const REVIEW_SECONDS = 900;
const REFRESH_MILLISECONDS = 5000;
/** The estimate goes by so many of the latest games, and forgets a slow start. */
const PACE_GAMES = 30;

/**
 * @typedef {object} Run
 * @property {AbortController} stopper
 * @property {number} total
 * @property {number} done Or refused.
 * @property {number[]} times When it began, and when each game was done.
 */

export class Reviewing {
  #refresh;
  #button = singleAction("review", () => (this.#run ? this.#run.stopper.abort() : this.#start()));
  #problems = byId("review-problems", HTMLElement);
  /** @type {Run | undefined} It keeps to its games, whatever is searched for meanwhile. */
  #run;
  #found = { total: 0, unreviewed: 0, atOnce: 1 };

  /** @param {() => Promise<void>} refresh */
  constructor(refresh) {
    this.#refresh = refresh;
  }

  /** @param {{total: number, unreviewed: number, atOnce: number}} found */
  show(found) {
    this.#found = found;
    this.#draw();
  }

  async #start() {
    const stopper = new AbortController();
    const run = { stopper, total: this.#found.unreviewed, done: 0, times: [performance.now()] };
    this.#run = run;
    this.#problems.replaceChildren();
    this.#draw();
    this.#refreshDuring(run);
    const work = this.#reviewAll(run, currentPlace().filter);
    await unlessStopped(stopper.signal, work).catch((error) => notify(sentenceOf(error)));
    this.#run = undefined;
    if (stopper.signal.aborted) this.#draw(); // Even if the server is away.
    await this.#refresh();
    announce(this.#draw());
  }

  /** @param {Run} run */
  #refreshDuring(run) {
    const refresh = () => this.#run === run && this.#refresh().then(() => this.#refreshDuring(run));
    setTimeout(refresh, REFRESH_MILLISECONDS);
  }

  /**
   * @param {Run} run
   * @param {Filter} filter
   */
  async #reviewAll(run, filter) {
    const { signal } = run.stopper;
    /** A game that was refused stays on the server's list. */
    const tried = new Set();
    for (;;) {
      const listed = await ask("/api/collection/unreviewed", { body: filter, signal });
      const { count = 0, numbers = [] } = listed;
      const fresh = numbers.filter((number) => !tried.has(number));
      if (!fresh.length) return;
      run.total = run.done + count - (numbers.length - fresh.length);
      const waiting = fresh.values();
      const work = async () => {
        for (const number of waiting) {
          tried.add(number);
          await this.#review(number, signal);
          run.done += 1;
          run.times = [...run.times.slice(-PACE_GAMES), performance.now()];
          this.#draw();
        }
      };
      await Promise.all(Array.from({ length: this.#found.atOnce }, work));
    }
  }

  /**
   * @param {number} number
   * @param {AbortSignal} signal
   */
  async #review(number, signal) {
    const url = `/api/collection/games/${number}/review`;
    try {
      await request({ method: "POST", url, body: undefined }, signal, REVIEW_SECONDS);
    } catch (error) {
      const words = t("Game {number} was not reviewed: {cause}.", {
        number,
        cause: causeOf(error),
      });
      const href = studyAddress({ collected: number });
      this.#problems.append(html("li", {}, html("a", { href }, words)));
    }
  }

  /** Gives the status. */
  #draw() {
    const [run, { total, unreviewed }] = [this.#run, this.#found];
    const progress = byId("review-progress", HTMLProgressElement);
    const status = run ? progressText(run) : standingText(total, unreviewed);
    byId("reviewing", HTMLElement).hidden = !run && !total;
    byId("review-status", HTMLElement).textContent = status;
    this.#button.button.textContent = run ? t("Stop") : t("Review these games");
    this.#button.enable(Boolean(run || unreviewed));
    this.#problems.hidden = !this.#problems.children.length;
    progress.hidden = !run;
    progress.value = run?.total ? run.done / run.total : 0;
    return status;
  }
}

/** @param {Run} run */
function progressText({ done, total, times }) {
  const pace = ((times.at(-1) ?? 0) - (times[0] ?? 0)) / 1000 / (times.length - 1);
  const estimate = done ? timeLeftText(pace * (total - done)) : "";
  return `${t("{done:,} of {total:,} done. Keep this page open.", { done, total })} ${estimate}`;
}

/**
 * @param {number} total
 * @param {number} unreviewed
 */
function standingText(total, unreviewed) {
  if (!unreviewed) return t("Every one has a review.");
  if (unreviewed === total) return t("It takes a few seconds a game.");
  return tn("{count:,} still has no review.", "{count:,} still have no review.", unreviewed);
}
