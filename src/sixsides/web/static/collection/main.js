/** The Collection page. It shows what its address asks for. */

import { ask } from "../online/requests.js";
import { Latest } from "../shared/api.js";
import { byId } from "../shared/dom.js";
import { readForm, writeForm } from "../shared/forms.js";
import { t } from "../shared/language.js";
import { notify, sentenceOf } from "../shared/messages.js";
import { addressOf, checkVersion, currentPlace } from "./address.js";
import { GameList, PAGE_GAMES } from "./game-list.js";
import { offerAdding } from "./intake.js";
import { showReport } from "./report.js";
import { Reviewing } from "./reviewing.js";
import { offerSearch, showFilter, suggestPlayers } from "./search-form.js";
import { gamesText, holdingsText } from "./wording.js";

/** @typedef {import("./address.js").Place} Place */

const page = byId("collection", HTMLElement);
const viewForm = byId("view-form", HTMLFormElement);
const requests = new Latest();
const list = new GameList(refresh);
const reviewing = new Reviewing(refresh);
/** @type {Promise<void>} */
let latest;

/** Resolves once the page is up to date, even if a later call has taken over. */
function refresh() {
  const signal = requests.renew();
  const overtaken = new Promise((resolve) => signal.addEventListener("abort", resolve));
  latest = Promise.race([load(signal), overtaken.then(() => latest)]);
  return latest;
}

/** @param {AbortSignal} signal */
async function load(signal) {
  try {
    const state = await ask("GET /api/collection", { signal });
    byId("holdings", HTMLElement).textContent = holdingsText(state);
    if (state.games) await search(currentPlace(), state.reviews_at_once, signal);
    showOnly({ empty: !state.games, filled: Boolean(state.games) });
  } catch (error) {
    notify(sentenceOf(error));
  }
  page.removeAttribute("data-busy");
}

/**
 * @param {Place} place
 * @param {number} atOnce
 * @param {AbortSignal} signal
 */
async function search(place, atOnce, signal) {
  const { filter, view } = place;
  const { player = "" } = filter;
  const problem = byId("search-problem", HTMLElement);
  let [total, unreviewed] = [0, 0];
  try {
    checkVersion();
    const [found, { count = 0 }, players] = await Promise.all([
      findPage(place, signal),
      ask("/api/collection/unreviewed", { body: filter, signal }),
      ask("GET /api/collection/players", { signal }),
    ]);
    if (found.total && player && view === "report") {
      const [report, deck] = await Promise.all([
        ask("/api/collection/report", { body: filter, signal }),
        ask("/api/collection/deck", { body: { player }, signal }),
      ]);
      showReport(player, report, deck);
    }
    [total, unreviewed, problem.textContent] = [found.total ?? 0, count, ""];
    list.show(found, currentPlace().page);
    suggestPlayers(players);
  } catch (error) {
    problem.textContent = sentenceOf(error);
  }
  const [heading, text] = [byId("found", HTMLElement), total ? gamesText(total) : t("None found")];
  if (heading.textContent !== text) heading.textContent = text;
  reviewing.show({ total, unreviewed, atOnce });
  showOnly({
    "none-found": !total && !problem.textContent,
    "games-view": total > 0 && view === "games",
    "whose-report": total > 0 && view === "report" && !player,
    report: total > 0 && view === "report" && player !== "",
  });
}

/**
 * A page past the last, as after a removal, gives way to the last.
 * @param {Pick<Place, "filter" | "page">} place
 * @param {AbortSignal} signal
 * @returns {Promise<import("#api").Found>}
 */
async function findPage({ filter, page }, signal) {
  const body = { filter, skip: (page - 1) * PAGE_GAMES, count: PAGE_GAMES };
  const found = await ask("/api/collection/search", { body, signal });
  const last = Math.ceil((found.total || 1) / PAGE_GAMES);
  if (page <= last) return found;
  history.replaceState(null, "", addressOf({ page: last }));
  return findPage({ filter, page: last }, signal);
}

/** @param {Record<string, boolean>} parts Whether each is to be shown, by its id. */
function showOnly(parts) {
  for (const [id, isShown] of Object.entries(parts)) byId(id, HTMLElement).hidden = !isShown;
}

function followAddress() {
  const { filter, view } = currentPlace();
  showFilter(filter);
  writeForm(viewForm, { view });
  page.toggleAttribute("data-busy", true);
  return refresh();
}

offerAdding(refresh);
offerSearch(refresh);
viewForm.addEventListener("change", () => {
  location.hash = addressOf({ view: readForm(viewForm).view === "report" ? "report" : "games" });
});
addEventListener("hashchange", followAddress);
// Another tab may have changed the collection, and so may Study before the back button.
document.addEventListener("visibilitychange", () => document.hidden || refresh());
// On the way back from a game, the browser would scroll before there is anything to scroll to.
page.addEventListener("click", ({ target }) => {
  if (target instanceof Element && target.closest("a, #retry"))
    history.replaceState({ scrollY }, "");
});
followAddress().then(() => history.state?.scrollY && scrollTo(0, history.state.scrollY));
