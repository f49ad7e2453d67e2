/** The lobby's page: games to join and to watch, and the leaderboard. */

import { listRow } from "../shared/dialogs.js";
import { action, byId, html } from "../shared/dom.js";
import { t } from "../shared/language.js";
import { causeOf, notify } from "../shared/messages.js";
import { showRows } from "../shared/rows.js";
import { whenText } from "../shared/words.js";
import { Account } from "./account.js";
import { callAttention } from "./attention.js";
import { ask, oneAtATime } from "./requests.js";
import { addressOf, gameRow, playerLink } from "./rows.js";
import { freeSeatText, isolated, pairingText, ratingText, termsText } from "./wording.js";

/** @import { Lobby, OnlineSummary, PlayerView } from "#api" */

/** A busy lobby changes many times a second, and nobody can press a row that moves so often. */
const PAUSE_MILLISECONDS = 1000;

const account = new Account();
/** @type {Lobby} */
let lobby = { open: [], playing: [] };

const refresh = oneAtATime(async () => {
  const [games, { players, levels }] = await Promise.all([
    ask("GET /api/online/lobby"),
    ask("GET /api/online/leaderboard"),
  ]);
  lobby = games;
  draw();
  const leaders = players.map((player, index) => leaderRow(player, `${index + 1}`));
  showRows(byId("leaders", HTMLElement), leaders);
  showRows(
    byId("levels", HTMLElement),
    levels.map((level) => leaderRow(level, "")),
  );
  byId("lobby", HTMLElement).removeAttribute("data-busy");
  await new Promise((resolve) => setTimeout(resolve, PAUSE_MILLISECONDS));
});

function draw() {
  const { player, games } = account;
  /** @param {OnlineSummary} game */
  const isOthers = (game) => !account.colourIn(game);
  /** @param {OnlineSummary} game */
  const rowOf = (game) => gameRow(game, account);
  byId("own-part", HTMLElement).hidden = !player;
  byId("own-page", HTMLAnchorElement).href = `/players/${player?.id}`;
  showRows(byId("online-games", HTMLElement), games.map(rowOf));
  showRows(byId("open-games", HTMLElement), lobby.open.filter(isOthers).map(offerRow));
  showRows(byId("live-games", HTMLElement), lobby.playing.filter(isOthers).map(watchRow));
}

/** @param {OnlineSummary} game */
function offerRow(game) {
  const host = game.red ?? game.blue;
  const title = host ? `${isolated(host.name)} · ${ratingText(host)}` : "";
  const details = `${termsText(game)}\n${freeSeatText(game)} · ${whenText(1000 * game.created_at)}`;
  return rowFor(game, listRow(title, details, { [t("Join")]: () => join(game) }));
}

/** @param {OnlineSummary} game */
function watchRow(game) {
  const watch = () => location.assign(addressOf(game.id));
  return rowFor(game, listRow(pairingText(game, null), termsText(game), { [t("Watch")]: watch }));
}

/**
 * @param {OnlineSummary} game
 * @param {HTMLElement} row
 */
function rowFor({ id }, row) {
  row.dataset.key = id;
  return row;
}

/**
 * The game's own page asks a stranger for a name.
 * @param {OnlineSummary} game
 */
async function join({ id }) {
  try {
    if (account.player) await ask("/api/online/games/{game_id}/join", { id });
    location.assign(addressOf(id));
  } catch (error) {
    notify(t("You cannot join: {cause}.", { cause: causeOf(error) }));
  }
}

/**
 * @param {PlayerView} player
 * @param {string} place
 */
function leaderRow(player, place) {
  const name = html("span", {}, place && `${place}. `, playerLink(player));
  const row = html("li", {}, name, html("span", { class: "figure" }, ratingText(player)));
  return row;
}

action("post-game", () => location.assign("/?post"));
callAttention(account);
account.onChange.push(draw);
account.news.listeners.push(({ kind }) => (kind === "lobby" || kind === "gap") && refresh());
account.follow("lobby");
account.refresh();
refresh();
