/** Telling the player what happened. */

import { byId, html } from "./dom.js";

const KEPT_ANNOUNCEMENTS = 6;
const REMARK_MILLISECONDS = 3000;
let remarkTimer = 0;
const dismissed = new Set();

/**
 * Say something to screen readers only.
 * @param {string} text
 */
export function announce(text) {
  const log = byId("announcements", HTMLElement);
  log.append(html("p", {}, text));
  if (log.children.length > KEPT_ANNOUNCEMENTS) log.firstElementChild?.remove();
}

/**
 * Show a message until it is dismissed or replaced. No text clears it.
 * @param {string} text
 */
export function notify(text = "") {
  clearTimeout(remarkTimer);
  byId("notice-text", HTMLElement).textContent = text;
}

/**
 * Show a message about a trouble that keeps coming back, unless it has been dismissed.
 * @param {string} text
 */
export function warn(text) {
  if (!dismissed.has(text)) notify(text);
}

export function dismiss() {
  dismissed.add(byId("notice-text", HTMLElement).textContent);
  notify();
}

/**
 * Show a message that soon goes by itself.
 * @param {string} text
 */
export function remark(text) {
  notify(text);
  remarkTimer = setTimeout(notify, REMARK_MILLISECONDS);
}

/** @param {unknown} error */
export function causeOf(error) {
  return error instanceof Error ? error.message : `${error}`;
}
