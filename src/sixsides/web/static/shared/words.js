/** Words, numbers and dates as the pages write them. */

import { LANGUAGE, t } from "./language.js";

const isEnglish = LANGUAGE === "en";
const list = new Intl.ListFormat(isEnglish ? "en-GB" : LANGUAGE);
// Readers of English disagree on the order of a date, and their browsers know it.
const dates = new Intl.DateTimeFormat(isEnglish ? undefined : LANGUAGE, {
  dateStyle: "short",
  timeStyle: "short",
});

/** @param {string} colour As the name of a side. */
export function colourName(colour) {
  return colour === "red" ? t("Red") : t("Blue");
}

/** @param {string} text */
export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/**
 * "a, b and c".
 * @param {string[]} items
 */
export function listed(items) {
  return list.format(items);
}

/** @param {number} milliseconds Since 1970. */
export function whenText(milliseconds) {
  return dates.format(milliseconds);
}

export function today() {
  return dayOf(new Date());
}

/**
 * By the player's own clock, as in 2027-01-02.
 * @param {Date | number} when A number is milliseconds since 1970.
 */
export function dayOf(when) {
  const date = new Date(when);
  return new Date(date.getTime() - 60_000 * date.getTimezoneOffset()).toISOString().slice(0, 10);
}
