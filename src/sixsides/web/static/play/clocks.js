/** The two clocks' faces. They only count down from a reading: what happens at zero is not theirs. */

import { COLOURS } from "../hex/view.js";
import { byId } from "../shared/dom.js";
import { LANGUAGE, t } from "../shared/language.js";
import { announce } from "../shared/messages.js";

/** @typedef {import("../hex/board.js").Colour} Colour */

/**
 * @typedef {object} Reading
 * @property {Record<Colour, number>} left Seconds.
 * @property {Colour | null} running
 * @property {number} at By `performance.now`.
 * @property {() => void} onZero Called again and again, until there is a new reading.
 */

const TICK_MILLISECONDS = 100;
const LOW_SECONDS = 10;
const [HOUR, DAY] = [3600, 24 * 3600];
const TENTHS = new Intl.NumberFormat(LANGUAGE, { minimumFractionDigits: 1 });

export class Clocks {
  #timer = 0;

  /** @param {Reading | null} reading */
  draw(reading) {
    clearTimeout(this.#timer);
    for (const colour of COLOURS) {
      const face = byId(`${colour}-clock`, HTMLElement);
      face.hidden = !reading;
      if (!reading) continue;
      const left = secondsLeft(reading, colour);
      if (face.textContent !== timeText(left)) face.textContent = timeText(left);
      const isLow = left < LOW_SECONDS;
      if (isLow && colour === reading.running && !face.classList.contains("low")) {
        const name = `${byId(`${colour}-name`, HTMLElement).textContent}`;
        announce(t("{name}: time is running out.", { name }));
      }
      face.classList.toggle("low", isLow);
    }
    if (!reading?.running) return;
    const { running } = reading;
    this.#timer = setTimeout(() => {
      this.draw(reading);
      if (!secondsLeft(reading, running)) reading.onZero();
    }, TICK_MILLISECONDS);
  }
}

/**
 * @param {Reading} reading
 * @param {Colour} colour
 */
function secondsLeft({ left, running, at }, colour) {
  return Math.max(0, left[colour] - (colour === running ? (performance.now() - at) / 1000 : 0));
}

/**
 * "2d 5h", "1:05:00", "4:59" or "0:08.3".
 * @param {number} seconds
 */
export function timeText(seconds) {
  if (seconds < LOW_SECONDS) return `0:0${TENTHS.format(Math.floor(10 * seconds) / 10)}`;
  const whole = Math.floor(seconds);
  if (whole >= DAY) {
    const [days, hours] = [Math.floor(whole / DAY), Math.floor((whole % DAY) / HOUR)];
    return t("{days}d {hours}h", { days, hours });
  }
  const time = new Date(1000 * whole).toISOString().slice(11, 19);
  return time.replace(/^00:0?|^0/, "");
}
