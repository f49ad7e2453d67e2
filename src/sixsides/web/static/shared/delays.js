/** Telling the player why an answer is late. Each request has its own reason, until it ends. */

import { byId } from "./dom.js";
import { t } from "./language.js";
import { capitalised } from "./words.js";

const REASONS = {
  away: t("The server is not answering. Nothing is lost, and this page goes on when it is back."),
  compiling: t("Getting ready: the engines are compiling. That happens only once."),
  slow: t("Still working. The server is busy, or is compiling an engine for its first use."),
};
const CHECK_SECONDS = 1.5;
/** Beyond the time that the server was asked to think. */
const SLOW_SECONDS = 4;

/** @type {Map<Delay, string>} */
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
      if (timer === this.#timer) this.#show(reason && REASONS[reason]);
    }, 1000 * CHECK_SECONDS);
    this.#timer = timer;
  }

  /** @param {string} [cause] The server's, if it has answered at all. */
  explain(cause) {
    const refusal =
      cause &&
      t("{cause}. Nothing is lost, and this page keeps trying.", { cause: capitalised(cause) });
    this.#settle(refusal ?? REASONS.away);
  }

  end() {
    this.#settle(null);
  }

  /** @param {string | null} reason */
  #settle(reason) {
    clearInterval(this.#timer);
    this.#timer = 0;
    this.#show(reason);
  }

  /** @param {string | null} reason */
  #show(reason) {
    if (reason) delays.set(this, reason);
    else delays.delete(this);
    const [text = ""] = delays.values();
    const banner = byId("connection", HTMLElement);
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
