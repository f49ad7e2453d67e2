/** Telling the player what happened. No message outlives its cause. */

import { byId, hasModifier, html } from "./dom.js";
import { tc } from "./language.js";
import { capitalised } from "./words.js";

const KEPT_ANNOUNCEMENTS = 6;
export const REMARK_MILLISECONDS = 3000;
const ACTS_ON = "a, button, input, select, [data-cell]"; // Not words.
const IDLE_KEYS = ["Tab", "Shift"];

let [notice, warning] = ["", ""];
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
 * Answer the player's last act. The message goes at the next. No text clears it.
 * @param {string} text
 */
export function notify(text = "") {
  clearTimeout(remarkTimer);
  notice = text;
  show();
}

/**
 * Likewise, but it also soon goes by itself.
 * @param {string} text
 */
export function remark(text) {
  notify(text);
  remarkTimer = setTimeout(notify, REMARK_MILLISECONDS);
}

/**
 * Tell of a trouble for as long as it lasts, unless that is dismissed. No text ends it.
 * @param {string} text
 */
export function warn(text = "") {
  warning = dismissed.has(text) ? "" : text;
  show();
}

export function dismiss() {
  if (!notice) {
    dismissed.add(warning);
    warning = "";
  }
  notify();
}

/** These listeners capture, so they run before the act's own, which may have something new to say. */
export function clearNoticesAtEachAct() {
  /** @param {Event} event */
  const clear = (event) => {
    if (isAct(event)) notify();
  };
  for (const type of ["click", "keydown", "change", "paste", "drop", "hashchange"]) {
    addEventListener(type, clear, { capture: true });
  }
}

/** @param {Event} event */
function isAct(event) {
  const target = event.target instanceof Element ? event.target : null;
  if (target?.closest("#notice")) return false;
  if (event instanceof KeyboardEvent) return !hasModifier(event) && !IDLE_KEYS.includes(event.key);
  return event.type !== "click" || Boolean(target?.closest(ACTS_ON));
}

function show() {
  const [place, text] = [byId("notice-text", HTMLElement), notice || warning];
  if (place.textContent !== text) place.textContent = text;
}

/** @param {unknown} error */
export function causeOf(error) {
  return error instanceof Error ? error.message : `${error}`;
}

/** @param {unknown} error Its cause, standing alone. */
export function sentenceOf(error) {
  return tc("whole sentence", "{cause}.", { cause: capitalised(causeOf(error)) });
}
