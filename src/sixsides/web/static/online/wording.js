/** The sentences of online play. */

import { opponentOf } from "../hex/view.js";
import { freeStonesText, resultText } from "../play/sentences.js";
import { t, tn, translated } from "../shared/language.js";

/** @import { ClockChoice, OnlineSummary, PlayerView, Saying } from "#api" */
/** @typedef {import("../hex/board.js").Colour} Colour */

/** @type {Record<Saying["phrase"], string>} */
export const PHRASES = {
  hello: t("Hello!"),
  "good-luck": t("Good luck"),
  "nice-move": t("Nice move!"),
  oops: t("Oops"),
  "one-moment": t("One moment"),
  "good-game": t("Good game"),
  thanks: t("Thanks"),
  goodbye: t("Goodbye"),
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

/** @param {PlayerView} player A level's name comes in English. */
export function nameOfPlayer({ name, is_computer }) {
  return is_computer ? translated(name) : name;
}

/**
 * @param {OnlineSummary} game
 * @param {Colour} colour
 */
export function fullName(game, colour) {
  const player = game[colour];
  if (player) return nameOfPlayer(player);
  const hasBegun = game.status !== "open" && (game.moves.length > 0 || game.result);
  return hasBegun ? t("Ex-player") : t("Free seat");
}

/**
 * "You", or a name short enough for one line of a phone.
 * @param {OnlineSummary} game
 * @param {Colour} colour
 * @param {Colour | null} own
 */
export function shortName(game, colour, own) {
  if (colour === own) return t("You");
  const letters = [...fullName(game, colour)];
  if (letters.join("") === t("You")) return `“${t("You")}”`;
  const isLong = game[colour] && letters.length > SHORT_NAME + 1;
  return isolated(isLong ? `${letters.slice(0, SHORT_NAME).join("").trim()}…` : letters.join(""));
}

/**
 * "1210 ± 180".
 * @param {PlayerView} player
 */
export function ratingText({ rating, deviation, rated_games, is_computer }) {
  if (is_computer) return `${rating}`;
  return rated_games ? `${rating} ± ${2 * deviation}` : t("Unrated");
}

/** @param {number} gain */
export function gainText(gain) {
  return gain < 0 ? `−${-gain}` : `+${gain}`;
}

/** @param {ClockChoice | null} clock */
function clockText(clock) {
  if (!clock) return t("no clock");
  if (clock.days) return tn("{count} day a move", "{count} days a move", clock.days);
  const seconds = clock.seconds ?? 0;
  const time =
    seconds % 60 ? t("{seconds:,} s", { seconds }) : t("{minutes} min", { minutes: seconds / 60 });
  return clock.increment ? `${time} + ${t("{seconds:,} s", { seconds: clock.increment })}` : time;
}

/** @param {OnlineSummary} game */
export function termsText({ size, swap_rule, handicap, clock, rated }) {
  const terms = [
    `${size}×${size}`,
    swap_rule && t("swap rule"),
    handicap && freeStonesText(handicap),
    clockText(clock),
    rated && t("rated"),
  ];
  return terms.filter(Boolean).join(" · ");
}

/**
 * What a guest would play.
 * @param {OnlineSummary} game
 */
export function freeSeatText({ colour }) {
  if (colour === "random") return t("Colours are drawn by lot");
  return colour === "red" ? t("You play Blue, second") : t("You play Red, first");
}

/**
 * @param {OnlineSummary} game
 * @param {Colour | null} own
 */
export function standingText(game, own) {
  /** @param {Colour} colour */
  const nameOf = (colour) => shortName(game, colour, own);
  if (game.status === "aborted") return t("This game was called off");
  if (game.result) return resultText(game.result, nameOf, own);
  if (game.status === "open") return own ? t("Waiting for an opponent") : t("A seat is free");
  return game.to_move === own ? t("Your move") : t("{name}’s turn", { name: nameOf(game.to_move) });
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
    return game.listed ? t("In the lobby") : t("By invitation");
  }
  if (own) return t("Against {name}", { name: nameOf(opponentOf(own)) });
  return t("{red} against {blue}", { red: nameOf("red"), blue: nameOf("blue") });
}
