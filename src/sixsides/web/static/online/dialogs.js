/** The Play page's dialogs about online games: Share, Join, Say, and the list of one's own. */

import { COLOURS } from "../hex/view.js";
import { closeDialogs } from "../shared/dialogs.js";
import { action, byId, html } from "../shared/dom.js";
import { t, tc } from "../shared/language.js";
import { sentenceOf } from "../shared/messages.js";
import { showRows } from "../shared/rows.js";
import { askForName, submit } from "../shared/submitting.js";
import { ask } from "./requests.js";
import { gameRow, playerLink } from "./rows.js";
import { showLink } from "./sharing.js";
import { freeSeatText, isolated, PHRASES, ratingText, shortName, termsText } from "./wording.js";

/** @import { OnlineSummary, Saying } from "#api" */
/** @typedef {import("./account.js").Account} Account */
/** @typedef {() => import("./session.js").OnlineSession | undefined} OpenGame */

const RECENT_GAMES = 3;

/** @param {OpenGame} openGame */
export function offerSharing(openGame) {
  const saving = action("save-sgf", () => {
    html("a", { href: `/api/online/games/${openGame()?.game.id}/sgf`, download: "" }).click();
  });
  byId("share-dialog", HTMLElement).addEventListener("opening", () => {
    const session = openGame();
    if (!session) return;
    const { game } = session;
    const isOpen = game.status === "open";
    byId("share-dialog-title", HTMLElement).textContent = isOpen ? t("Invite") : t("Share");
    byId("share-purpose", HTMLElement).textContent = isOpen
      ? t("Send this link, or show the code. The first to press Join plays.")
      : t("Anyone with this link can watch.");
    byId("share-terms", HTMLElement).textContent = termsText(game);
    const players = COLOURS.flatMap((colour) => game[colour] ?? []);
    byId("share-players", HTMLElement).replaceChildren(
      ...(isOpen ? [] : players).map((it) => html("li", {}, playerLink(it), ratingText(it))),
    );
    saving.button.hidden = !game.result;
    showLink(null);
    ask("GET /api/online/games/{game_id}/link", { id: game.id }).then(
      (link) => session === openGame() && showLink(link),
      (error) => byId("share-status", HTMLElement).append(sentenceOf(error)),
    );
  });
}

/**
 * @param {OpenGame} openGame
 * @param {Account} account
 */
export function offerJoining(openGame, account) {
  byId("join-dialog", HTMLElement).addEventListener("opening", () => {
    const game = openGame()?.game;
    const host = game?.red ?? game?.blue;
    if (!game || !host) return;
    const rating = host.rated_games ? ` (${ratingText(host)})` : "";
    const offer = t("{name} invites you to a game of Hex.", { name: isolated(host.name) + rating });
    byId("join-offer", HTMLElement).textContent = offer;
    byId("join-terms", HTMLElement).textContent = tc("two sentences", "{terms}. {seat}.", {
      terms: termsText(game),
      seat: freeSeatText(game),
    });
    byId("join-outcome", HTMLElement).textContent = "";
    askForName("join-name", !account.player);
  });
  byId("join-form", HTMLElement).addEventListener("submit", (event) => {
    event.preventDefault();
    const session = openGame();
    if (!session) return;
    submit("join-outcome", async () => {
      if (!account.player) await account.register(byId("join-name", HTMLInputElement).value);
      const game = await ask("/api/online/games/{game_id}/join", { id: session.game.id });
      closeDialogs();
      if (session === openGame()) session.take(game);
      account.take(game);
    });
  });
}

/** @param {OpenGame} openGame */
export function offerPhrases(openGame) {
  for (const [phrase, words] of Object.entries(PHRASES)) {
    const button = html("button", {}, words);
    button.addEventListener("click", () =>
      openGame()?.say(/** @type {Saying["phrase"]} */ (phrase)),
    );
    byId("phrases", HTMLElement).append(button);
  }
  byId("say-dialog", HTMLElement).addEventListener("opening", () => {
    const session = openGame();
    const lines = session?.game.phrases.map((_, index) => html("li", {}, saidText(session, index)));
    byId("said", HTMLElement).replaceChildren(...(lines ?? []));
  });
}

/**
 * @param {import("./session.js").OnlineSession} session
 * @param {number} index
 */
export function saidText({ game, colour }, index) {
  const said = game.phrases.at(index);
  if (!said) return "";
  const name = shortName(game, said.colour, colour);
  return t("{name}: {phrase}", { name, phrase: PHRASES[said.phrase] });
}

/** @param {Account} account */
export function listOwnGames(account) {
  const dialog = byId("games-dialog", HTMLDialogElement);
  /** @type {OnlineSummary[]} */
  let recent = [];
  const draw = () => {
    byId("online-part", HTMLElement).hidden = !account.player;
    byId("own-page", HTMLAnchorElement).href = `/players/${account.player?.id}`;
    const rows = [...account.games, ...recent].map((game) => gameRow(game, account));
    showRows(byId("online-games", HTMLElement), rows);
  };
  const fetchRecent = async () => {
    const history = account.player ? await ask("GET /api/online/me/history").catch(() => []) : [];
    recent = history.slice(0, RECENT_GAMES);
    draw();
  };
  dialog.addEventListener("opening", () => {
    draw();
    fetchRecent();
  });
  account.onChange.push(() => dialog.open && draw());
  account.onGameChange.push(({ ended_at }) => dialog.open && ended_at && fetchRecent());
}
