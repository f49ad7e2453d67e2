/** One box of the book: its parts, its words, and its requests to the server. */

import { Board } from "../hex/board.js";
import { Latest, post } from "../shared/api.js";
import { action, byId } from "../shared/dom.js";
import { t } from "../shared/language.js";
import { announce, causeOf, notify } from "../shared/messages.js";
import { markDone } from "./progress.js";

/** @import { GameView, Routes } from "#api" */

/** @typedef {"" | "good" | "bad" | "passing"} Tone The last is too brief to be read aloud. */

/**
 * @template Path
 * @typedef {Path extends `/api/learn/${infer Name}` ? Name : never} LearnName
 */

const stillness = matchMedia("(prefers-reduced-motion: reduce)");

export class Activity {
  #latest = new Latest();
  #signal = this.#latest.renew();
  /** A page has many boxes, and only those that the reader has used may speak up. */
  #isUsed = false;

  /** @param {HTMLElement} section Its parts have ids that begin with its own. */
  constructor(section) {
    this.section = section;
    this.data = section.dataset;
    for (const event of ["focusin", "click"])
      section.addEventListener(event, () => (this.#isUsed = true), { capture: true });
  }

  get isBusy() {
    return "busy" in this.data;
  }

  /**
   * @template {Element} T
   * @param {string} name
   * @param {new () => T} kind
   */
  part(name, kind) {
    return byId(`${this.section.id}-${name}`, kind);
  }

  /** @param {string} name */
  has(name) {
    return document.getElementById(`${this.section.id}-${name}`) !== null;
  }

  /**
   * @param {string} name
   * @param {() => void} act
   */
  button(name, act) {
    return action(`${this.section.id}-${name}`, act);
  }

  /** @param {(cell: string) => void} onChoose */
  board(onChoose = () => {}) {
    const board = new Board(this.part("board", HTMLElement), onChoose);
    board.set({ flat: true, coordinates: true });
    return board;
  }

  /**
   * Show a slider's value beside it, and say it to screen readers.
   * @param {string} name
   * @param {string} text
   */
  label(name, text) {
    this.part(name, HTMLInputElement).setAttribute("aria-valuetext", text);
    this.part(`${name}-value`, HTMLElement).textContent = text;
  }

  /**
   * @param {string} text
   * @param {Tone} tone
   */
  say(text, tone = "") {
    if (!this.has("status")) return notify(text);
    const status = this.part("status", HTMLElement);
    if (this.#isUsed && tone !== "passing" && status.textContent !== text) announce(text);
    status.textContent = text;
    status.dataset.tone = tone;
  }

  /** @param {boolean} isEarned By what the box shows now. A tick may be from long ago. */
  showMoral(isEarned) {
    this.section.classList.toggle("achieved", isEarned);
  }

  done(task = this.section.id) {
    markDone(task);
  }

  /**
   * Start a task, and abandon the one before: its `ask` or `pause` never comes back.
   * @param {() => Promise<void>} task
   */
  async run(task) {
    const signal = this.#latest.renew();
    this.#signal = signal;
    this.data.busy = "";
    try {
      await task();
    } catch (error) {
      this.say(
        t("That did not work: {cause}. Please try again.", { cause: causeOf(error) }),
        "bad",
      );
    }
    if (!signal.aborted) delete this.data.busy;
  }

  /**
   * For a stream of changes, such as a slider's: runs `task` as often as the server keeps up with.
   * @param {() => Promise<void>} task
   */
  follower(task) {
    let [running, stale] = [false, false];
    return async () => {
      stale = true;
      if (running) return;
      running = true;
      await this.run(async () => {
        while (stale) {
          stale = false;
          await task();
        }
      });
      running = false;
    };
  }

  /**
   * @template {LearnName<keyof Routes>} Name
   * @param {Name} path
   * @param {Routes[`/api/learn/${Name}`]["body"]} body
   */
  ask(path, body) {
    return post(`/api/learn/${path}`, body, this.#signal);
  }

  /**
   * A beat of an animation.
   * @param {number} milliseconds
   * @returns {Promise<void>}
   */
  async pause(milliseconds) {
    if (stillness.matches) return;
    const signal = this.#signal;
    await new Promise((resolve) => setTimeout(() => signal.aborted || resolve(0), milliseconds));
  }
}

/**
 * What the board needs in order to draw a view, with nothing marked.
 * @param {GameView} view
 * @returns {Partial<import("../hex/board.js").BoardState>}
 */
export function plainly({ rows, edges, stars, stones }) {
  return { rows, edges, stars, stones, last: null, chain: [], hint: null, notes: {} };
}
