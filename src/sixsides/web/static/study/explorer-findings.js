/** Asking the collection about a position, and finding out why if it has nothing. */

import { ask } from "../online/requests.js";
import { t, tn } from "../shared/language.js";
import { causeOf } from "../shared/messages.js";
import { colourName } from "../shared/words.js";
import { isolated } from "./wording.js";

/** @import { Explored, Filter, Study } from "#api" */

/**
 * @typedef {object} Findings
 * @property {Explored} [explored]
 * @property {string} [words] Why there are no games.
 * @property {string} [otherSize] A board that has some, if this one has none.
 */

/**
 * @param {Study} study
 * @param {Filter} filter
 * @param {AbortSignal} signal
 * @returns {Promise<Findings>}
 */
export async function findingsOf(study, filter, signal) {
  try {
    const explored = await ask("/api/collection/explore", { body: { study, filter }, signal });
    if (explored.games) return { explored };
    if (explored.collected) return { explored, ...(await whyNone(study, filter, signal)) };
    return {
      words: t(
        "Add games to your collection, and see here what was played and how it scored. You can drop files, folders and archives on this page.",
      ),
    };
  } catch (error) {
    const state = await ask("GET /api/collection", { signal }).catch(() => {});
    return {
      words: state?.needs_player
        ? t("On this server, each player has a collection of their own. Add games to begin yours.")
        : t("The collection cannot be read: {cause}.", { cause: causeOf(error) }),
    };
  }
}

/**
 * @param {Study} study
 * @param {Filter} filter
 * @param {AbortSignal} signal
 * @returns {Promise<Findings>}
 */
async function whyNone({ width, height }, { player = "", colour }, signal) {
  /** @param {string} size */
  const search = (size) =>
    ask("/api/collection/search", { body: { filter: { player, size }, count: 1 }, signal });
  const values = { name: isolated(player), size: `${width}×${height}` };
  if ((await search(`${width}x${height}`)).total) {
    if (!player) return { words: t("No game in your collection reached this position.") };
    return {
      words: colour
        ? t("{name} never had this position as {colour}.", {
            ...values,
            colour: colourName(colour),
          })
        : t("No game of {name} reached this position.", values),
    };
  }
  const { total = 0, games = [] } = await search("");
  if (!total) return { words: t("Your collection has no game of {name}.", values) };
  const words = player
    ? t("{name} has games only on other boards than {size}.", values)
    : tn(
        "Your collection has {count:,} game, and none on {size}.",
        "Your collection has {count:,} games, and none on {size}.",
        total,
        values,
      );
  return { words, otherSize: games[0]?.size };
}
