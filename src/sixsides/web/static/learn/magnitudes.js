/** Huge numbers and long times, in words that a reader can picture. */

import { LANGUAGE, t, tc, tn } from "../shared/language.js";

/** @import { Duration } from "#api" */

const MILLION = 1e6;
/** Intl has no names from here on. */
const QUADRILLION = 1e15;
/** Other languages step by millions or by ten thousands, so they count the digits instead. */
const LARGER_NAMES = LANGUAGE === "en" ? ["quadrillion", "quintillion", "sextillion"] : [];

const compact = new Intl.NumberFormat(LANGUAGE, {
  notation: "compact",
  compactDisplay: "long",
  maximumSignificantDigits: 2,
});

/** @param {string} digits */
export function howMany(digits) {
  const count = Number(digits);
  if (count < MILLION) return tc("a count, as a sentence", "{count:,}.", { count });
  const number = inWords(count);
  if (number) return tc("number is in words, such as 13 million", "About {number}.", { number });
  return tn("A number with {count:,} digit.", "A number with {count:,} digits.", digits.length);
}

/** @param {Duration | null} time */
export function howLong(time) {
  if (!time) return t("Looking at them all would take longer than the universe has existed.");
  const { count, unit } = time;
  if (!count) return t("Looking at them all would take less than a second.");
  if (count >= MILLION)
    return tc(
      "number is in words, such as 13 million",
      "Looking at them all would take about {number} years.",
      { number: compact.format(count) },
    );
  return {
    second: tn(
      "Looking at them all would take about {count:,} second.",
      "Looking at them all would take about {count:,} seconds.",
      count,
    ),
    minute: tn(
      "Looking at them all would take about {count:,} minute.",
      "Looking at them all would take about {count:,} minutes.",
      count,
    ),
    hour: tn(
      "Looking at them all would take about {count:,} hour.",
      "Looking at them all would take about {count:,} hours.",
      count,
    ),
    day: tn(
      "Looking at them all would take about {count:,} day.",
      "Looking at them all would take about {count:,} days.",
      count,
    ),
    year: tn(
      "Looking at them all would take about {count:,} year.",
      "Looking at them all would take about {count:,} years.",
      count,
    ),
  }[unit];
}

/**
 * To two figures, as in "920 trillion", if the language has a name for so many.
 * @param {number} count
 */
function inWords(count) {
  const rounded = Number(count.toPrecision(2));
  if (rounded < QUADRILLION) return compact.format(rounded);
  const step = LARGER_NAMES.findIndex((_, at) => rounded < QUADRILLION * 1000 ** (at + 1));
  if (step < 0) return undefined;
  return `${compact.format(rounded / (QUADRILLION * 1000 ** step))} ${LARGER_NAMES[step]}`;
}
