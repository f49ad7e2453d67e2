/** Requests to the server. It keeps no state, so any request can safely be sent again. */

import { reportConnection } from "./messages.js";

const RETRY_MILLISECONDS = 1000;
const PATIENCE_SECONDS = 45;

/**
 * Post until there is an answer. Rejects with the server's reason if it refuses the request, and
 * never resolves once `signal` has aborted, so a late reply cannot touch a game that has moved on.
 * @param {string} path
 * @param {object} body
 * @param {AbortSignal} signal
 * @param {number} thinkingSeconds
 * @returns {Promise<any>}
 */
export async function post(path, body, signal, thinkingSeconds = 0) {
  for (;;) {
    const attempt = new AbortController();
    const giveUp = () => attempt.abort();
    const timer = setTimeout(giveUp, 1000 * (PATIENCE_SECONDS + thinkingSeconds));
    signal.addEventListener("abort", giveUp);
    const { status, reply } = signal.aborted
      ? { status: 0 }
      : await send(path, body, attempt.signal);
    clearTimeout(timer);
    signal.removeEventListener("abort", giveUp);
    if (signal.aborted) return new Promise(() => {});
    if (status === 200 || (status >= 400 && status <= 500)) {
      reportConnection();
      if (status === 200) return reply;
      throw new Error(reply.detail);
    }
    reportConnection(
      status === 503
        ? "The server is busy. Your game is safe, and we keep trying."
        : "The server is not answering. Your game is safe, and goes on when Sixsides is back.",
    );
    await new Promise((resolve) => setTimeout(resolve, RETRY_MILLISECONDS));
  }
}

/**
 * @param {string} path
 * @param {object} body
 * @param {AbortSignal} signal
 * @returns {Promise<{status: number, reply?: any}>} Status 0 means that nothing usable came back.
 */
async function send(path, body, signal) {
  try {
    const headers = { "Content-Type": "application/json" };
    const response = await fetch(path, {
      method: "POST",
      headers,
      body: JSON.stringify(body),
      signal,
    });
    if (response.status === 500) return { status: 500, reply: { detail: "the server failed" } };
    return { status: response.status, reply: await response.json() };
  } catch {
    return { status: 0 };
  }
}

/** Lets one request at a time matter: starting another abandons the one before. */
export class Latest {
  #controller = new AbortController();

  /** Abandon the current request, and give the signal for the next. */
  renew() {
    this.#controller.abort();
    this.#controller = new AbortController();
    return this.#controller.signal;
  }
}
