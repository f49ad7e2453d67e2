/** The sentences of online play. */

import { opponentOf } from "../hex/view.js";
import { resultText } from "../play/sentences.js";
import { counted } from "../shared/words.js";

/** @import { ClockChoice, OnlineSummary, PlayerView, Saying } from "#api" */
/** @typedef {import("../hex/board.js").Colour} Colour */

/** @type {Record<Saying["phrase"], string>} */
export const PHRASES = {
  hello: "Hello!",
  "good-luck": "Good luck",
  "nice-move": "Nice move!",
  oops: "Oops",
  "one-moment": "One moment",
  "good-game": "Good game",
  thanks: "Thanks",
  goodbye: "Goodbye",
};
const SHORT_NAME = 10;
const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/;

/**
 * A name to stand in a sentence, whose order one written from the right must not upset.
 * @param {string} name
 */
export function isolated(name) {
  return RIGHT_TO_LEFT.test(name) ? `\u2068${name}\u2069` : name;
}

/**
 * @param {OnlineSummary} game
 * @param {Colour} colour
 */
export function fullName(game, colour) {
  const hasBegun = game.status !== "open" && (game.moves.length > 0 || game.result);
  return game[colour]?.name ?? (hasBegun ? "Ex-player" : "Free seat");
}

/**
 * "You", or a name short enough for one line of a phone.
 * @param {OnlineSummary} game
 * @param {Colour} colour
 * @param {Colour | null} own
 */
export function shortName(game, colour, own) {
  if (colour === own) return "You";
  const letters = [...fullName(game, colour)];
  if (letters.join("") === "You") return "“You”";
  const isLong = game[colour] && letters.length > SHORT_NAME + 1;
  return isolated(isLong ? `${letters.slice(0, SHORT_NAME).join("").trim()}…` : letters.join(""));
}

/**
 * "1210 ± 180".
 * @param {PlayerView} player
 */
export function ratingText({ rating, deviation, rated_games, is_computer }) {
  if (is_computer) return `${rating}`;
  return rated_games ? `${rating} ± ${2 * deviation}` : "Unrated";
}

/** @param {number} gain */
export function gainText(gain) {
  return gain < 0 ? `−${-gain}` : `+${gain}`;
}

/** @param {ClockChoice | null} clock */
function clockText(clock) {
  if (!clock) return "no clock";
  if (clock.days) return `${counted(clock.days, "day")} a move`;
  const seconds = clock.seconds ?? 0;
  const time = seconds % 60 ? `${seconds} s` : `${seconds / 60} min`;
  return clock.increment ? `${time} + ${clock.increment} s` : time;
}

/** @param {OnlineSummary} game */
export function termsText({ size, swap_rule, clock, rated }) {
  const terms = [`${size}×${size}`, swap_rule && "swap rule", clockText(clock), rated && "rated"];
  return terms.filter(Boolean).join(" · ");
}

/**
 * What a guest would play.
 * @param {OnlineSummary} game
 */
export function freeSeatText({ colour }) {
  if (colour === "random") return "Colours are drawn by lot";
  return colour === "red" ? "You play Blue, second" : "You play Red, first";
}

/**
 * @param {OnlineSummary} game
 * @param {Colour | null} own
 */
export function standingText(game, own) {
  /** @param {Colour} colour */
  const nameOf = (colour) => shortName(game, colour, own);
  if (game.status === "aborted") return "This game was called off";
  if (game.result) return resultText(game.result, nameOf);
  if (game.status === "open") return own ? "Waiting for an opponent" : "A seat is free";
  return game.to_move === own ? "Your move" : `${nameOf(game.to_move)}’s turn`;
}

/**
 * "Against Ann", or "Ann against Bo".
 * @param {OnlineSummary} game
 * @param {Colour | null} own
 */
export function pairingText(game, own) {
  /** @param {Colour} colour */
  const nameOf = (colour) => isolated(fullName(game, colour));
  if (own && !game[opponentOf(own)] && !game.moves.length) {
    return game.listed ? "In the lobby" : "By invitation";
  }
  return own ? `Against ${nameOf(opponentOf(own))}` : `${nameOf("red")} against ${nameOf("blue")}`;
}
