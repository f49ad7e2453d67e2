/** What a page says about its kind of game, so that games can be checked, saved and linked to. */

import { t } from "./language.js";

const LINK_VERSION = "1";

/**
 * @template Game
 * @typedef {import("./shelf.js").Saved<Game>} Saved
 */

/**
 * @template Game
 * @typedef {{saved: Saved<Game>, game: Game}} Found An entry, and its game as it is to be shown.
 */

/**
 * @template Game
 * @typedef {object} Format
 * @property {string} name
 * @property {(game: any) => Game} check Throws, naming the cause, at a game of the wrong form.
 * @property {(game: Game) => URLSearchParams} toLink
 * @property {(fields: URLSearchParams) => Game} fromLink
 * @property {(game: Game) => boolean} isFinished
 * @property {(game: Game) => number} [extent] How much there is to keep. By default, its moves.
 * @property {(game: Game) => unknown} [essence] What counts as a change. By default, all of it.
 * @property {(whole: Game, part: Game) => boolean} [includes] Whether the second is the first, or
 *   an earlier stage of it. A copy is not listed while another entry includes it.
 * @property {(games: Saved<Game>[], opened: Game) => Found<Game> | undefined} [find] Knows a game
 *   that is on the shelf already. By default, that is the one with the same link.
 */

/**
 * The part of a game's address from the # on.
 * @template Game
 * @param {Format<Game>} format
 * @param {Game} game
 */
export function linkTo(format, game) {
  return `#v=${LINK_VERSION}&${format.toLink(game)}`;
}

/**
 * @template Game
 * @param {Format<Game>} format
 * @param {string} link From the # on.
 */
export function readLink(format, link) {
  const fields = new URLSearchParams(link.slice(1));
  if (!fields.has("v")) throw new Error(t("it is not a link to a game"));
  if (fields.get("v") !== LINK_VERSION) throw new Error(t("it was made by a newer Sixsides"));
  return format.fromLink(fields);
}

/**
 * Whether another page has sent the reader here to do something, as in `/study?review`. It leaves
 * the address, so that a reload or a copied link does not do it again.
 * @param {string} wish
 */
export function takeWish(wish) {
  if (location.search !== `?${wish}`) return false;
  history.replaceState(history.state, "", location.pathname + location.hash);
  return true;
}

/**
 * Throw at the first part of a record that is not sound.
 * @param {Record<string, boolean>} parts By their names, in the reader's language.
 */
export function checkParts(parts) {
  for (const [part, isSound] of Object.entries(parts)) {
    if (!isSound) throw new Error(t("its {part} is damaged", { part }));
  }
}

/** @param {unknown} value */
export function isWords(value) {
  return Array.isArray(value) && value.every((word) => typeof word === "string");
}
