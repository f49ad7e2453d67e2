/** Telling the player what happened. */

import { byId, html } from "./dom.js";

const KEPT_ANNOUNCEMENTS = 6;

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
  byId("notice-text", HTMLElement).textContent = text;
}

/**
 * Show what is wrong with the connection. No text says that all is well.
 * @param {string} text
 */
export function reportConnection(text = "") {
  const banner = byId("connection", HTMLElement);
  if (banner.textContent !== text) banner.textContent = text;
}

/** @param {unknown} error */
export function causeOf(error) {
  return error instanceof Error ? error.message : `${error}`;
}
