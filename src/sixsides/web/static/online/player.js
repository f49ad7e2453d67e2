/** A player's page: their rating and games and, if it is your own, your devices and data. */

import { askFirst, openDialog } from "../shared/dialogs.js";
import { action, byId, html, singleAction } from "../shared/dom.js";
import { causeOf, notify } from "../shared/messages.js";
import { capitalised, counted } from "../shared/words.js";
import { Account } from "./account.js";
import { callAttention } from "./attention.js";
import { drawRatingGraph } from "./rating-graph.js";
import { ask, oneAtATime } from "./requests.js";
import { gameRow, showRows } from "./rows.js";
import { showLink } from "./sharing.js";
import { ratingText } from "./wording.js";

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
  const { level, devices = 0, has_link } = account.details;
  byId("profile", HTMLElement).hidden = false;
  byId("player-name", HTMLElement).textContent = player.name;
  byId("standing", HTMLElement).textContent = player.rated_games
    ? `Rated ${ratingText(player)} after ${counted(player.rated_games, "game")}, and number ${rank} here.`
    : "No rated games yet.";
  const suited = document.querySelector(`#level-titles [value="${isOwn() && level}"]`)?.textContent;
  byId("suited-level", HTMLElement).textContent = suited
    ? `The computer’s level ${suited} suits you.`
    : "";
  byId("graph", HTMLElement).replaceChildren(...(ratings.length ? drawRatingGraph(ratings) : []));
  const shown = isOwn() ? [...account.games, ...history] : games;
  showRows(
    byId("online-games", HTMLElement),
    shown.map((game) => gameRow(game, account)),
  );
  for (const part of document.querySelectorAll("[data-own]"))
    part.toggleAttribute("hidden", !isOwn());
  byId("devices", HTMLElement).textContent =
    `You play on ${counted(devices, "device")}, and have ${has_link ? "a" : "no"} private link.`;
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
    notify(`That did not go through: ${causeOf(error)}.`);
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
  const consequence = "It stops working, and devices that joined after this one are signed out.";
  askFirst({ question: "Revoke your private link?", consequence, yes: "Revoke" }, () =>
    attempt(() => ask("DELETE /api/online/me/link"), "Your private link has been revoked."),
  );
});
singleAction("make-link", () => {
  const words = {
    question: "Make a new link?",
    consequence: "The old one stops working.",
    yes: "Make it",
  };
  return account.details.has_link ? askFirst(words, makeLink) : makeLink();
});
byId("share-dialog", HTMLElement).addEventListener("close", () => showLink(null));
byId("name-form", HTMLElement).addEventListener("submit", (event) => {
  event.preventDefault();
  const body = { name: nameField.value };
  attempt(() => ask("/api/online/me/name", { body }), "Your name has been changed.");
});
singleAction("download", () => html("a", { href: "/api/online/me/data", download: "" }).click());
action("sign-out", () => {
  const consequence = "Only your private link can bring you back here. Keep it safe first.";
  askFirst({ question: "Sign out of this device?", consequence, yes: "Sign out" }, () =>
    attempt(() => ask("DELETE /api/online/me/device"), "You are signed out."),
  );
});
action("erase", () => {
  const consequence =
    "Your name and rating go for good, and you give up your running games. Opponents keep their games, without your name.";
  askFirst({ question: "Delete all your data?", consequence, yes: "Delete" }, () =>
    attempt(() => ask("DELETE /api/online/me"), "The server holds nothing on you now."),
  );
});
callAttention(account);
account.onChange.push(draw);
account.onGameChange.push((game, before) => game.ended_at !== before.ended_at && refresh());
refresh();
