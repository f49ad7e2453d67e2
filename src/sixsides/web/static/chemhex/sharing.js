/** The links that a player sends to a friend. */

import { offerCopying } from "../shared/copying.js";
import { byId } from "../shared/dom.js";
import { linkTo } from "../shared/format.js";
import { FORMAT, newRecord } from "./record.js";

/** @param {() => import("./record.js").GameRecord | undefined} openGame */
export function offerSharing(openGame) {
  const status = byId("share-status", HTMLElement);
  /** @param {string} name */
  const field = (name) => byId(`share-${name}`, HTMLInputElement);

  byId("share-dialog", HTMLElement).addEventListener("opening", () => {
    const record = openGame();
    if (!record) return;
    const page = location.origin + location.pathname;
    field("start").value = page + linkTo(FORMAT, newRecord(record.seed));
    field("game").value = page + linkTo(FORMAT, record);
    byId("share-game-row", HTMLElement).hidden = !record.moves;
    status.textContent = "";
  });

  for (const name of ["start", "game"]) offerCopying(name);
}
