/** Telling the player why an answer is late. Each request has its own reason, until it ends. */

import { byId } from "./dom.js";

const REASONS = {
  away: "The server is not answering. Nothing is lost, and this page goes on when it is back.",
  busy: "The server is busy. Nothing is lost, and this page keeps trying.",
  compiling: "Getting ready: the engines are compiling. That happens only once.",
  slow: "Still working. The server is busy, or is compiling an engine for its first use.",
};
const CHECK_SECONDS = 1.5;
/** Beyond the time that the server was asked to think. */
const SLOW_SECONDS = 4;

/** @type {Map<Delay, keyof typeof REASONS>} */
const delays = new Map();
let hasCompiled = false;

export class Delay {
  #timer = 0;

  /**
   * From now until `explain` or `end`, say so if the wait grows long.
   * @param {number} thinkingSeconds
   */
  watch(thinkingSeconds) {
    let waited = 0;
    const timer = setInterval(async () => {
      waited += CHECK_SECONDS;
      const isSlow = waited > thinkingSeconds + SLOW_SECONDS;
      const reason = (await isCompiling()) ? "compiling" : isSlow ? "slow" : null;
      if (timer === this.#timer) this.#show(reason);
    }, 1000 * CHECK_SECONDS);
    this.#timer = timer;
  }

  /** @param {keyof typeof REASONS | null} reason */
  explain(reason) {
    clearInterval(this.#timer);
    this.#timer = 0;
    this.#show(reason);
  }

  end() {
    this.explain(null);
  }

  /** @param {keyof typeof REASONS | null} reason */
  #show(reason) {
    if (reason) delays.set(this, reason);
    else delays.delete(this);
    const [oldest] = delays.values();
    const [banner, text] = [byId("connection", HTMLElement), oldest ? REASONS[oldest] : ""];
    if (banner.textContent !== text) banner.textContent = text;
  }
}

async function isCompiling() {
  if (hasCompiled) return false;
  try {
    const { levels, ready_levels } = await (await fetch("/api/about")).json();
    hasCompiled = ready_levels.length >= levels.length;
    return !hasCompiled;
  } catch {
    return false;
  }
}
