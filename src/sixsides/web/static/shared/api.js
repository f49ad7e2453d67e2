/** Requests to the server. Each is made so that it can safely be sent again. */

import { Delay } from "./delays.js";
import { t } from "./language.js";

/** @import { Problem, Routes } from "#api" */
/** @typedef {{method: string, url: string, body: unknown}} Asked */

const RETRY_SECONDS = 1;
const PATIENCE_SECONDS = 45;

/**
 * Post until there is an answer. Rejects with the server's reason if it refuses the request, and
 * never resolves once `signal` has aborted, so a late reply cannot touch a game that has moved on.
 * @template {keyof Routes} Path
 * @param {Path | `${Path}?${string}`} path
 * @param {Routes[Path]["body"]} body Sent as JSON, unless it is a Blob.
 * @param {AbortSignal} signal
 * @param {number} thinkingSeconds
 * @param {(report: Routes[Path]["reply"]) => void} [onReport] Called with each line of a stream.
 * @returns {Promise<Routes[Path]["reply"]>}
 */
export function post(path, body, signal, thinkingSeconds = 0, onReport = undefined) {
  return request({ method: "POST", url: path, body }, signal, thinkingSeconds, onReport);
}

/**
 * Likewise, by any method.
 * @template Reply
 * @param {Asked} asked
 * @param {AbortSignal} signal
 * @param {(report: Reply) => void} [onReport]
 * @returns {Promise<Reply>}
 */
export async function request(asked, signal, thinkingSeconds = 0, onReport = undefined) {
  const delay = new Delay();
  /** @type {typeof onReport} */
  const report =
    onReport &&
    ((news) => {
      delay.end();
      if (!signal.aborted) onReport(news);
    });
  while (!signal.aborted) {
    const attempt = new AbortController();
    const giveUp = () => attempt.abort();
    const timer = setTimeout(giveUp, 1000 * (PATIENCE_SECONDS + thinkingSeconds));
    signal.addEventListener("abort", giveUp);
    delay.watch(onReport ? 0 : thinkingSeconds);
    const { status, reply, retryAfter } = await send(asked, attempt.signal, report);
    clearTimeout(timer);
    signal.removeEventListener("abort", giveUp);
    if (signal.aborted) break;
    if (status === 200 || (status >= 400 && status <= 500)) {
      delay.end();
      if (status === 200) return /** @type {Reply} */ (reply);
      throw new Error(/** @type {Problem} */ (reply).detail);
    }
    delay.explain(/** @type {Problem | undefined} */ (reply)?.detail);
    // The chance part keeps a class that was refused together from coming back together.
    const seconds = (retryAfter || RETRY_SECONDS) * (1 + Math.random() / 2);
    await new Promise((resolve) => setTimeout(resolve, 1000 * seconds));
  }
  delay.end();
  return new Promise(() => {});
}

/**
 * @template Report
 * @param {Asked} asked
 * @param {AbortSignal} signal
 * @param {(report: Report) => void} [onReport]
 * @returns {Promise<{status: number, reply?: unknown, retryAfter?: number}>} Status 0 means that
 *   nothing usable came back.
 */
async function send({ method, url, body }, signal, onReport) {
  try {
    const isRaw = body instanceof Blob;
    const headers = { "Content-Type": isRaw ? "application/octet-stream" : "application/json" };
    const response = await fetch(url, {
      method,
      headers,
      body: isRaw ? body : JSON.stringify(body),
      signal,
    });
    const { status } = response;
    if (status === 500) return { status, reply: { detail: t("the server failed") } };
    if (onReport && response.ok && response.body) return await read(response.body, onReport);
    const retryAfter = Number(response.headers.get("Retry-After"));
    return { status, reply: await response.json(), retryAfter };
  } catch {
    return { status: 0 };
  }
}

/**
 * @template Report
 * @param {ReadableStream<Uint8Array<ArrayBuffer>>} lines
 * @param {(report: Report) => void} onReport
 */
async function read(lines, onReport) {
  const reader = lines.pipeThrough(new TextDecoderStream()).getReader();
  let [unread, reply] = ["", undefined];
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    const whole = (unread + part.value).split("\n");
    unread = whole.pop() ?? "";
    if (!whole.length) continue;
    // Each report replaces the one before, so a page that has fallen behind skips to the latest.
    const report = JSON.parse(whole.at(-1) ?? "");
    if (report.detail) return { status: 503, reply: report }; // It gave up part of the way.
    reply = report;
    // Called from outside, so that a fault in the page is not taken for a lost connection.
    queueMicrotask(() => onReport(report));
  }
  return { status: 200, reply };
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
