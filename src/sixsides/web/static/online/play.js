/** Online play on the Play page: its links, and starting, opening and leaving a game. */

import { opponentOf } from "../hex/view.js";
import { chosenKind, ONLINE, onlineTerms } from "../play/choices.js";
import { titleOf } from "../play/wording.js";
import { Latest } from "../shared/api.js";
import { askFirst, closeDialogs, openDialog } from "../shared/dialogs.js";
import { action, byId } from "../shared/dom.js";
import { takeWish } from "../shared/format.js";
import { t } from "../shared/language.js";
import { causeOf, notify } from "../shared/messages.js";
import { MEMBER, setMember, token } from "../shared/storage.js";
import { askForName, submit } from "../shared/submitting.js";
import { Account } from "./account.js";
import { callAttention } from "./attention.js";
import * as dialogs from "./dialogs.js";
import { organisingText } from "./organising.js";
import { ask } from "./requests.js";
import { addressOf, GAME_CHANGED } from "./rows.js";
import { sceneOf } from "./scene.js";
import { OnlineSession } from "./session.js";
import { isolated, ratingText, shortName } from "./wording.js";

/** @import { OnlineReport } from "#api" */

const GAME_DIALOGS = "#share-dialog, #join-dialog, #say-dialog, #confirm-dialog";

export class OnlinePlay {
  #account = new Account();
  /** @type {OnlineSession | undefined} */
  #session;
  #opening = new Latest();
  #screen;
  #local;
  #shareButton = /** @type {HTMLElement} */ (document.querySelector("[data-opens=share-dialog]"));

  /**
   * @param {import("../play/screen.js").Screen} screen
   * @param {{leave: () => void, resume: () => void}} local The games that are kept in this browser.
   */
  constructor(screen, local) {
    this.#screen = screen;
    this.#local = local;
    const [account, openGame] = [this.#account, () => this.#session];
    addEventListener("hashchange", (event) => {
      this.#opening.renew();
      if (this.#openLink()) event.stopImmediatePropagation();
    });
    account.news.listeners.push((message) => {
      if (message.kind === "gap") this.#session?.refresh();
      else if (message.kind === "game") this.#session?.take(message.game);
    });
    account.onChange.push(() => {
      if (this.#session) screen.draw(sceneOf(this.#session));
      this.showChoices();
    });
    byId("new-dialog", HTMLElement).addEventListener("opening", () =>
      byId("new-outcome", HTMLElement).replaceChildren(),
    );
    action("to-lobby", () => location.assign("/lobby"));
    callAttention(account, () => this.#session?.game.id);
    dialogs.offerSharing(openGame);
    dialogs.offerJoining(openGame, account);
    dialogs.offerPhrases(openGame);
    dialogs.listOwnGames(account);
  }

  /** The address's game, or else one from this browser. */
  openFirst() {
    const wantsToPost = takeWish("post");
    this.#account.refresh();
    if (!this.#openLink()) this.#local.resume();
    if (!wantsToPost) return;
    openDialog("new-dialog");
    for (const choice of [ONLINE, "lobby"]) {
      /** @type {HTMLElement | null} */ (
        document.querySelector(`#new-dialog [value=${choice}]`)
      )?.click();
    }
  }

  /** Whether the choices in New game are for a game on the server. */
  get isChosen() {
    return [ONLINE, "rated"].includes(chosenKind());
  }

  showChoices() {
    const { player, level } = this.#account.details;
    askForName("name", this.isChosen && !player);
    byId("suited-level", HTMLElement).textContent = level
      ? t("{level} suits you.", { level: titleOf(level) })
      : "";
  }

  create() {
    return submit("new-outcome", async () => {
      const body = { ...onlineTerms(), key: token() };
      await this.#account.register(byId("name", HTMLInputElement).value);
      const game = await ask("/api/online/games", { body });
      closeDialogs();
      history.pushState(null, "", addressOf(game.id));
      this.#opening.renew();
      this.#show(game);
      if (game.status === "open" && !game.listed) openDialog("share-dialog");
    });
  }

  /** For a game that is kept in this browser. */
  leave() {
    this.#opening.renew();
    if (!this.#session) return;
    // A new entry, so that the back button returns to the online game.
    if (linkFields().has("game")) history.pushState(null, "", location.pathname);
    this.#close();
    this.#account.follow("");
    dispatchEvent(new Event(GAME_CHANGED));
    this.#account.refresh();
  }

  /** @returns {boolean} Whether the address is one of online play's. */
  #openLink() {
    const fields = linkFields();
    const [id, key] = [fields.get("game"), fields.get("key")];
    if (fields.get("v") !== "1" || !(id || key)) return false;
    if (key) this.#offerToBecome(key);
    else if (id) this.#open(id);
    return true;
  }

  /** @param {string} id */
  async #open(id) {
    const signal = this.#opening.renew();
    this.#local.leave();
    try {
      const fetching = ask("GET /api/online/games/{game_id}", { id, signal });
      const [game] = await Promise.all([fetching, this.#account.refresh()]);
      if (signal.aborted) return;
      this.#show(game);
      if (game.status === "open" && !this.#account.colourIn(game)) openDialog("join-dialog");
    } catch (error) {
      this.#forgetLink();
      notify(t("The link cannot be opened: {cause}.", { cause: causeOf(error) }));
    }
  }

  /** @param {string} key A private link's. */
  async #offerToBecome(key) {
    this.#forgetLink();
    const [account, body] = [this.#account, { key }];
    /** @param {unknown} error */
    const fail = (error) =>
      notify(t("The link cannot be opened: {cause}.", { cause: causeOf(error) }));
    const [owner] = await Promise.all([
      ask("/api/online/link/owner", { body }).catch(fail),
      account.refresh(),
    ]);
    if (!owner) return;
    const [name, present] = [isolated(owner.name), account.player];
    if (present?.id === owner.id)
      return notify(t("You are {name} on this device already.", { name }));
    const consequence = present
      ? await lossText(account)
      : t("You will have that player’s online games and rating here too.");
    askFirst({ question: t("Play as {name}?", { name }), consequence, yes: t("Continue") }, () =>
      ask("/api/online/link/use", { body }).then(async () => {
        if (MEMBER && setMember()) return location.reload();
        await account.refresh();
        openDialog("games-dialog");
      }, fail),
    );
  }

  #forgetLink() {
    const open = this.#session;
    history.replaceState(null, "", open ? addressOf(open.game.id) : location.pathname);
    if (!open) this.#local.resume();
  }

  /** @param {OnlineReport} game */
  #show(game) {
    this.#local.leave();
    this.#close();
    history.replaceState(null, "", addressOf(game.id)); // Saving the other game has written its own.
    const session = new OnlineSession(game, this.#account, {
      draw: () => this.#screen.draw(sceneOf(session)),
      changed: (before) => this.#react(session, before),
    });
    this.#session = session;
    this.#shareButton.hidden = false;
    this.#account.take(game);
    this.#account.follow(`game=${game.id}`);
    dispatchEvent(new Event(GAME_CHANGED));
  }

  #close() {
    this.#session?.stop();
    this.#session = undefined;
    this.#shareButton.hidden = true;
    closeGameDialogs();
  }

  /**
   * @param {OnlineSession} session
   * @param {OnlineReport} before
   */
  #react(session, before) {
    const { game, colour } = session;
    const { status } = this.#screen;
    if (game.status !== before.status) closeGameDialogs();
    if (game.phrases.length > before.phrases.length) status.remark(dialogs.saidText(session, -1));
    if (!colour) return;
    if (game.takeback_refused && before.takeback_by === colour) {
      status.remark(t("{name} says no", { name: shortName(game, opponentOf(colour), colour) }));
    }
    if (game.rematch_id && !before.rematch_id) location.assign(addressOf(game.rematch_id));
    if (game.gains && !before.gains) this.#tellRating();
  }

  async #tellRating() {
    await this.#account.refresh();
    const { player, level } = this.#account.details;
    if (!player || !level) return;
    const values = { rating: ratingText(player), level: titleOf(level) };
    notify(t("Your rating is {rating}. {level} suits you.", values));
  }
}

/** @param {Account} account Whose player another is about to replace. */
async function lossText({ player, details }) {
  const name = isolated(player?.name ?? "");
  if (details.is_member) return t("This signs {name} out of their club on this device.", { name });
  const loss = t(
    "This browser is now {name}, and only that player’s own private link could bring them back.",
    { name },
  );
  return `${loss} ${await organisingText()}`.trim();
}

function linkFields() {
  return new URLSearchParams(location.hash.slice(1));
}

function closeGameDialogs() {
  for (const dialog of document.querySelectorAll(GAME_DIALOGS)) {
    if (dialog instanceof HTMLDialogElement) dialog.close();
  }
}
