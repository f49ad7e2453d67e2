/** The games that were found: a page of them, and exporting and removing them. */

import { ask } from "../online/requests.js";
import { post } from "../shared/api.js";
import { askFirst } from "../shared/dialogs.js";
import { action, byId, html, singleAction } from "../shared/dom.js";
import { download } from "../shared/files.js";
import { t, tc, tn } from "../shared/language.js";
import { causeOf, notify, remark } from "../shared/messages.js";
import { showRows } from "../shared/rows.js";
import { movesText, pairingText, resultText } from "../study/wording.js";
import { addressOf, currentPlace, studyAddress } from "./address.js";

/** @import { CollectedGame, Found, Removing } from "#api" */

export const PAGE_GAMES = 20;
const REMOVAL_SECONDS = 600;

export class GameList {
  #refresh;
  #newer = action("newer", () => turnPage(-1));
  #older = action("older", () => turnPage(1));
  #export = singleAction("export-found", async () => {
    this.#export.enable(false);
    await exportFound().catch((error) =>
      notify(t("The games cannot be exported: {cause}.", { cause: causeOf(error) })),
    );
    this.#export.enable(true);
  });

  /** @param {() => Promise<void>} refresh */
  constructor(refresh) {
    this.#refresh = refresh;
    singleAction("remove-found", () => this.#offerToRemoveAll().catch(refuse));
  }

  /**
   * @param {Found} found
   * @param {number} page
   */
  show({ total = 0, games = [] }, page) {
    const pages = Math.ceil(total / PAGE_GAMES);
    showRows(
      byId("games", HTMLElement),
      games.map((game) => this.#row(game)),
    );
    byId("pages", HTMLElement).hidden = pages < 2;
    byId("page-number", HTMLElement).textContent = t("Page {page:,} of {pages:,}", { page, pages });
    this.#newer.enable(page > 1);
    this.#older.enable(page < pages);
  }

  /** @param {CollectedGame} game */
  #row({ number, red, blue, size, moves, result, date, is_online, is_reviewed }) {
    const title = pairingText(red, blue) || t("Game {number}", { number });
    const details = [
      result ? resultText(result, { red, blue }) : t("No result"),
      [date, size, movesText(moves), is_online && t("online"), is_reviewed && t("reviewed")]
        .filter(Boolean)
        .join(" · "),
    ];
    const href = studyAddress({ collected: number });
    const link = html("a", { href }, html("b", {}, title), html("small", {}, details.join("\n")));
    const label = `${tc("verb", "Remove")}: ${title}`;
    const button = html(
      "button",
      { type: "button", class: "quiet", "aria-label": label, title: tc("verb", "Remove") },
      ...[...document.querySelectorAll("#remove-found .icon")].map((it) => it.cloneNode(true)),
    );
    const consequence = [title, ...details].join(" · ");
    button.onclick = () =>
      this.#offerToRemove(t("Remove this game for good?"), consequence, { numbers: [number] });
    return html("li", { "data-key": number }, link, button);
  }

  /** They are counted afresh, since another tab may have added some. */
  async #offerToRemoveAll() {
    const { filter } = currentPlace();
    const { total = 0 } = await ask("/api/collection/search", { body: { filter, count: 0 } });
    const consequence = Object.keys(filter).length
      ? t("These are all that the search has found, on every page. Their reviews go too.")
      : t("That is the whole collection, with its reviews.");
    const question = tn(
      "Remove {count:,} game for good?",
      "Remove {count:,} games for good?",
      total,
    );
    this.#offerToRemove(question, consequence, { filter });
  }

  /**
   * @param {string} question
   * @param {string} consequence
   * @param {Removing} which
   */
  #offerToRemove(question, consequence, which) {
    const remove = async () => {
      notify(t("Removing the games."));
      const { signal } = new AbortController();
      const { removed } = await post("/api/collection/remove", which, signal, REMOVAL_SECONDS);
      await this.#refresh();
      remark(tn("{count:,} game was removed.", "{count:,} games were removed.", removed));
      if (!document.activeElement?.closest("main"))
        byId("found", HTMLElement).focus({ preventScroll: true });
    };
    askFirst({ question, consequence, yes: tc("verb", "Remove") }, () => remove().catch(refuse));
  }
}

/** @param {number} step */
function turnPage(step) {
  location.hash = addressOf({ page: currentPlace().page + step });
  byId("found", HTMLElement).scrollIntoView();
}

async function exportFound() {
  const response = await fetch("/api/collection/export", {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(currentPlace().filter),
  }).catch(() => Promise.reject(new Error(t("the server is not answering"))));
  if (response.status === 500) throw new Error(t("the server failed"));
  if (!response.ok) throw new Error((await response.json()).detail);
  const games = await response.blob();
  download("collection.sgf", games.type, games);
}

/** @param {unknown} error */
function refuse(error) {
  notify(t("That did not go through: {cause}.", { cause: causeOf(error) }));
}
