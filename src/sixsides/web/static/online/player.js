/** A player's page: their rating and games and, if it is your own, your devices and data. */

import { askFirst, openDialog } from "../shared/dialogs.js";
import { action, byId, html, singleAction } from "../shared/dom.js";
import { t, tn } from "../shared/language.js";
import { causeOf, notify } from "../shared/messages.js";
import { showRows } from "../shared/rows.js";
import { capitalised } from "../shared/words.js";
import { Account } from "./account.js";
import { callAttention } from "./attention.js";
import { organisingText } from "./organising.js";
import { drawRatingGraph } from "./rating-graph.js";
import { ask, oneAtATime } from "./requests.js";
import { gameRow } from "./rows.js";
import { showLink } from "./sharing.js";
import { nameOfPlayer, ratingText } from "./wording.js";

/** @import { OnlineSummary, Profile } from "#api" */

const id = location.pathname.split("/").at(-1) ?? "";
const account = new Account();
const nameField = byId("name", HTMLInputElement);
/** @type {Profile | undefined} */
let profile;
/** @type {OnlineSummary[]} The player's own. */
let history = [];

const refresh = oneAtATime(async () => {
  try {
    const fetching = ask("GET /api/online/players/{player_id}", { id });
    [profile] = await Promise.all([fetching, account.refresh()]);
    nameField.value = profile.player.name;
    history = [];
    if (isOwn()) await fetchHistory();
    draw();
  } catch (error) {
    profile = undefined;
    byId("player-name", HTMLElement).textContent = capitalised(causeOf(error));
    byId("profile", HTMLElement).hidden = true;
  }
  byId("player", HTMLElement).removeAttribute("data-busy");
});

function isOwn() {
  return account.player?.id === id;
}

async function fetchHistory() {
  const last = history.at(-1);
  const games = await ask("GET /api/online/me/history", { query: last ? `before=${last.id}` : "" });
  if (last === history.at(-1)) history = [...history, ...games];
  more.button.hidden = games.length < Number(more.button.dataset.rows);
}

function draw() {
  if (!profile) return;
  const { player, rank, ratings, games } = profile;
  const { level, devices = 0, has_link, is_member } = account.details;
  byId("profile", HTMLElement).hidden = false;
  byId("player-name", HTMLElement).textContent = nameOfPlayer(player);
  byId("standing", HTMLElement).textContent = player.rated_games
    ? tn(
        "Rated {rating} after {count:,} game, and number {rank} here.",
        "Rated {rating} after {count:,} games, and number {rank} here.",
        player.rated_games,
        { rating: ratingText(player), rank: `${rank}` },
      )
    : t("No rated games yet.");
  const suited = document.querySelector(`#level-titles [value="${isOwn() && level}"]`)?.textContent;
  byId("suited-level", HTMLElement).textContent = suited
    ? t("The computer’s level {level} suits you.", { level: suited })
    : "";
  byId("graph", HTMLElement).replaceChildren(...(ratings.length ? drawRatingGraph(ratings) : []));
  const shown = isOwn() ? [...account.games, ...history] : games;
  showRows(
    byId("online-games", HTMLElement),
    shown.map((game) => gameRow(game, account)),
  );
  for (const part of document.querySelectorAll("[data-own]"))
    part.toggleAttribute("hidden", !isOwn());
  byId("devices", HTMLElement).textContent = has_link
    ? tn(
        "You play on {count:,} device, and have a private link.",
        "You play on {count:,} devices, and have a private link.",
        devices,
      )
    : tn(
        "You play on {count:,} device, and have no private link.",
        "You play on {count:,} devices, and have no private link.",
        devices,
      );
  // A club's organiser looks after its members' names and devices.
  for (const id of ["devices-part", "name-form"]) byId(id, HTMLElement).hidden = Boolean(is_member);
  revoke.enable(Boolean(has_link) || devices > 1);
}

/**
 * @param {() => Promise<unknown>} change
 * @param {string} done
 */
async function attempt(change, done) {
  try {
    await change();
    notify(done);
  } catch (error) {
    notify(t("That did not go through: {cause}.", { cause: causeOf(error) }));
  }
  await refresh();
}

function makeLink() {
  return attempt(async () => {
    const link = await ask("/api/online/me/link");
    openDialog("share-dialog");
    showLink(link);
  }, "");
}

const more = singleAction("more", () => fetchHistory().then(draw));
const revoke = action("revoke", () => {
  const consequence = t("It stops working, and devices that joined after this one are signed out.");
  askFirst({ question: t("Revoke your private link?"), consequence, yes: t("Revoke") }, () =>
    attempt(() => ask("DELETE /api/online/me/link"), t("Your private link has been revoked.")),
  );
});
singleAction("make-link", () => {
  const words = {
    question: t("Make a new link?"),
    consequence: t("The old one stops working."),
    yes: t("Make it"),
  };
  return account.details.has_link ? askFirst(words, makeLink) : makeLink();
});
byId("share-dialog", HTMLElement).addEventListener("close", () => showLink(null));
byId("name-form", HTMLElement).addEventListener("submit", (event) => {
  event.preventDefault();
  const body = { name: nameField.value };
  attempt(() => ask("/api/online/me/name", { body }), t("Your name has been changed."));
});
singleAction("download", () => html("a", { href: "/api/online/me/data", download: "" }).click());
action("sign-out", async () => {
  const consequence =
    `${t("Only your private link can bring you back here. Keep it safe first.")} ${await organisingText()}`.trim();
  askFirst({ question: t("Sign out of this device?"), consequence, yes: t("Sign out") }, () =>
    attempt(() => ask("DELETE /api/online/me/device"), t("You are signed out.")),
  );
});
action("erase", () => {
  const consequence = t(
    "Your name and rating go for good, and you give up your running games. Opponents keep their games, without your name.",
  );
  askFirst({ question: t("Delete all your data?"), consequence, yes: t("Delete") }, () =>
    attempt(() => ask("DELETE /api/online/me"), t("The server holds nothing on you now.")),
  );
});
callAttention(account);
account.onChange.push(draw);
account.onGameChange.push((game, before) => game.ended_at !== before.ended_at && refresh());
refresh();
