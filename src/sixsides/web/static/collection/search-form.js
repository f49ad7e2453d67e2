/** The form of the search. It changes the address, and the page follows that. */

import { byId, html } from "../shared/dom.js";
import { readForm } from "../shared/forms.js";
import { showRows } from "../shared/rows.js";
import { addressOf, currentPlace, filterOf } from "./address.js";
import { gamesText } from "./wording.js";

/** @import { Filter, Regular } from "#api" */

const OFFERED_REPORTS = 12;
const BESIDE_THE_GAMES = matchMedia("(min-width: 52rem)");
const form = byId("search-form", HTMLFormElement);
/** The filter that the fields last agreed with. What has been typed since is not to be wiped. */
let agreed = "";

/** @param {() => void} searchAgain For when the search is the same as before. */
export function offerSearch(searchAgain) {
  form.addEventListener("change", search);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (!search()) searchAgain();
  });
  form.addEventListener("input", (event) => {
    fitToPlayer();
    // A suggestion that is chosen comes as input with no typing.
    const isChosen = !(event instanceof InputEvent) || event.inputType === "insertReplacementText";
    if (isChosen) search();
  });
  byId("more-filters", HTMLDetailsElement).open = BESIDE_THE_GAMES.matches;
}

/** Says whether the search has changed. */
function search() {
  fitToPlayer();
  const filter = filterOf(readForm(form));
  agreed = JSON.stringify(filter);
  const isNew = addressOf({ filter }) !== addressOf({});
  if (isNew) location.hash = addressOf({ filter, page: 1 });
  return isNew;
}

/** @param {Filter} filter */
export function showFilter(filter) {
  const { player, ...others } = filter;
  if (agreed !== JSON.stringify(filter)) {
    for (const field of [...form.querySelectorAll("input"), ...form.querySelectorAll("select")])
      field.value = Reflect.get(filter, field.name) ?? "";
  }
  agreed = JSON.stringify(filter);
  fitToPlayer();
  const count = Object.keys(others).length;
  byId("filter-count", HTMLElement).textContent = count ? `(${count})` : "";
  const clear = byId("clear", HTMLAnchorElement);
  clear.hidden = !Object.keys(filter).length;
  clear.href = addressOf({ filter: {}, page: 1 });
}

function fitToPlayer() {
  const hasPlayer = Boolean(filterOf(readForm(form)).player);
  for (const option of form.querySelectorAll("option")) {
    option.disabled = !hasPlayer && option.hasAttribute("data-needs-player");
  }
}

/** @param {Regular[]} players */
export function suggestPlayers(players) {
  showRows(
    byId("players", HTMLElement),
    players.map(({ name, games }) => html("option", { value: name }, gamesText(games))),
  );
  const { filter } = currentPlace();
  const links = players.slice(0, OFFERED_REPORTS).map(({ name }) => {
    const href = addressOf({ filter: { player: name, ...filter }, page: 1 });
    return html("a", { href, dir: "auto" }, name);
  });
  showRows(byId("regulars", HTMLElement), links);
}
