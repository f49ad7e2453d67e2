/** Online games and players, as links and as the rows of lists. */

import { timeText } from "../play/clocks.js";
import { listRow } from "../shared/dialogs.js";
import { html } from "../shared/dom.js";
import { t, tc, translated } from "../shared/language.js";
import { whenText } from "../shared/words.js";
import { gainText, pairingText, standingText, termsText } from "./wording.js";

/** @import { OnlineSummary, PlayerView } from "#api" */

/** The window's event for when Play opens or leaves an online game. */
export const GAME_CHANGED = "sixsides-game-changed";

/** @param {string} gameId */
export function addressOf(gameId) {
  return `/#v=1&game=${gameId}`;
}

/** @param {PlayerView} player */
export function playerLink({ id, name, is_computer }) {
  return is_computer
    ? html("span", {}, translated(name))
    : html("a", { href: `/players/${id}`, dir: "auto" }, name);
}

/**
 * @param {OnlineSummary} game
 * @param {import("./account.js").Account} account
 */
export function gameRow(game, account) {
  const own = account.colourIn(game);
  const isDue = account.mustMove(game);
  const remarks = [
    standingText(game, own),
    own && game.gains && gainText(game.gains[own]),
    isDue && game.clock?.days && game.seconds_left && timeText(game.seconds_left[game.to_move]),
  ].filter(Boolean);
  const when = game.ended_at ? `\n${whenText(1000 * game.ended_at)}` : "";
  const verb = game.ended_at ? tc("verb", "View") : own ? tc("verb", "Open") : t("Watch");
  const row = listRow(remarks.join(" · "), `${pairingText(game, own)}\n${termsText(game)}${when}`, {
    [verb]: () => {
      row.closest("dialog")?.close();
      location.assign(addressOf(game.id));
    },
  });
  row.classList.toggle("due", isDue);
  row.dataset.key = game.id;
  return row;
}
