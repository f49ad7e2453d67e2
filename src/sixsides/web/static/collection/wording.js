/** The Collection page's words and numbers. */

import { LANGUAGE, t, tn } from "../shared/language.js";

/** @import { CollectionState, DeckView } from "#api" */

const percentage = new Intl.NumberFormat(LANGUAGE, { style: "percent" });
const megabytes = new Intl.NumberFormat(LANGUAGE, { maximumFractionDigits: 1 });

/** @param {number} count */
export function gamesText(count) {
  return tn("{count:,} game", "{count:,} games", count);
}

/**
 * Of something counted, which unlike a winning chance may be all or none.
 * @param {number | null} share
 */
export function shareText(share) {
  return share === null ? "–" : percentage.format(share);
}

/** @param {CollectionState} state */
export function holdingsText({ is_personal, bytes = 0, quota }) {
  if (!is_personal)
    return t("These games are kept on this computer. The command line sees them too.");
  const whose = t("Your collection is kept on this server. No other player can see it.");
  if (quota === null || !bytes) return whose;
  const [used = "", most = ""] = [bytes, quota].map((it) => megabytes.format(it / 2 ** 20));
  return `${whose} ${t("{used} of {most} MB are used.", { used, most })}`;
}

/** @param {number} seconds */
export function timeLeftText(seconds) {
  const [minutes, hours] = [Math.round(seconds / 60), Math.round(seconds / 3600)];
  if (minutes < 1) return t("Less than a minute is left.");
  return minutes < 100
    ? tn("About {count:,} minute is left.", "About {count:,} minutes are left.", minutes)
    : tn("About {count:,} hour is left.", "About {count:,} hours are left.", hours);
}

/** @param {DeckView} deck */
export function deckText({ cards = [], resting = 0, learnt = 0 }) {
  return [
    cards.length
      ? tn("{count:,} position is ready.", "{count:,} positions are ready.", cards.length)
      : t("There is nothing to retry now."),
    resting && tn("{count:,} comes back another day.", "{count:,} come back another day.", resting),
    learnt && tn("{count:,} is learnt.", "{count:,} are learnt.", learnt),
  ]
    .filter(Boolean)
    .join(" ");
}
