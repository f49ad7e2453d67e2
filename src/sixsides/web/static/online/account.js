/** Who this browser's player is, and their unfinished games, kept up to date. */

import { COLOURS } from "../hex/view.js";
import { t } from "../shared/language.js";
import { causeOf, notify } from "../shared/messages.js";
import { News } from "./news.js";
import { ask, oneAtATime } from "./requests.js";

/** @import { Account as Details, OnlineSummary } from "#api" */

export class Account {
  /** @type {Details} */
  details = { player: null };
  news = new News();
  /** @type {(() => void)[]} */
  onChange = [];
  /** @type {((game: OnlineSummary, before: OnlineSummary) => void)[]} Of the player's own games. */
  onGameChange = [];
  /** @type {Map<string, OnlineSummary>} With those that have ended since the page opened. */
  #games = new Map();
  #interest = "";

  refresh = oneAtATime(async () => {
    const [known, before] = [this.games, this.player?.id];
    try {
      this.details = await ask("GET /api/online/me");
    } catch (error) {
      return notify(t("Your online games cannot be fetched: {cause}.", { cause: causeOf(error) }));
    }
    if (this.player?.id !== before) {
      this.#games.clear();
      this.follow(this.#interest); // The socket knows its player from when it was opened.
    }
    const games = this.details.games ?? [];
    // One that came during the request is newer than its answer, so only these can have ended.
    for (const { id } of known) if (!games.some((it) => it.id === id)) this.#games.delete(id);
    for (const game of games) this.#note(game);
    this.#tell();
  });

  constructor() {
    this.news.listeners.push((message) => {
      if (message.kind === "gap") this.refresh();
      else if (message.kind === "game") this.take(message.game);
    });
    // Another tab may have given a name meanwhile.
    document.addEventListener("visibilitychange", () => document.hidden || this.refresh());
  }

  get player() {
    return this.details.player;
  }

  /** Those that wait for this player come first. */
  get games() {
    const unfinished = [...this.#games.values()].filter(({ ended_at }) => ended_at === null);
    return unfinished.sort((a, b) => Number(this.mustMove(b)) - Number(this.mustMove(a)));
  }

  /** @param {string} interest What else to hear of. With none, a stranger needs no socket. */
  follow(interest) {
    this.#interest = interest;
    this.news.follow(interest || this.player ? interest : null);
  }

  /** @param {OnlineSummary} game */
  colourIn(game) {
    return COLOURS.find((colour) => this.player && game[colour]?.id === this.player.id) ?? null;
  }

  /** @param {OnlineSummary} game */
  mustMove(game) {
    return game.status === "playing" && game.to_move === this.colourIn(game);
  }

  /** @param {OnlineSummary} game Anyone's. */
  take(game) {
    this.#note(game);
    this.#tell();
  }

  /**
   * Become a player, unless this browser is one by now.
   * @param {string} name
   */
  async register(name) {
    await this.refresh();
    if (this.player) return;
    await ask("/api/online/players", { body: { name } });
    await this.refresh();
    if (!this.player) throw new Error(t("this browser refuses the cookie that would remember you"));
  }

  /** @param {OnlineSummary} game */
  #note(game) {
    const before = this.#games.get(game.id);
    if (!this.colourIn(game) || (before && before.version > game.version)) return;
    this.#games.set(game.id, game);
    if (before && before.version < game.version) {
      for (const listener of this.onGameChange) listener(game, before);
    }
  }

  #tell() {
    for (const listener of this.onChange) listener();
  }
}
