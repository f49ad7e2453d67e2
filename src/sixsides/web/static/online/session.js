/** An online game in this tab: the server's latest report of it, and the requests in between. */

import { withStone } from "../hex/view.js";
import { Latest, post } from "../shared/api.js";
import { t } from "../shared/language.js";
import { causeOf, notify } from "../shared/messages.js";
import { ask, oneAtATime } from "./requests.js";

/** @import { GameView, OnlineReport, Routes, Saying, Takeback } from "#api" */

/** How often to ask what has become of a clock that shows zero. */
const ASKING_MILLISECONDS = 500;

export class OnlineSession {
  /** @type {{count: number, view: GameView} | null} */
  past = null;
  /** @type {{ply: number, takebacks: number, move: string} | null} Not yet acknowledged. */
  sending = null;
  #readAt = performance.now();
  #askedAt = 0;
  #account;
  #listener;
  #open = new AbortController();
  #looks = new Latest();

  /**
   * @param {OnlineReport} game
   * @param {import("./account.js").Account} account
   * @param {{draw: () => void, changed: (before: OnlineReport) => void}} listener
   */
  constructor(game, account, listener) {
    this.game = game;
    this.#account = account;
    this.#listener = listener;
  }

  stop() {
    this.#open.abort();
    this.#looks.renew();
  }

  refresh = oneAtATime(() => this.#send("GET /api/online/games/{game_id}"));

  /** Null for a watcher. */
  get colour() {
    return this.#account.colourIn(this.game);
  }

  get view() {
    return this.sending ? withStone(this.game.view, this.sending.move) : this.game.view;
  }

  get canMove() {
    return !this.sending && this.#account.mustMove(this.game);
  }

  get canStep() {
    return this.game.ended_at !== null || (this.game.status === "playing" && !this.colour);
  }

  /** @param {OnlineReport} game Reports can overtake each other. */
  take(game) {
    const before = this.game;
    if (game.id !== before.id || game.version < before.version) return;
    this.game = game;
    this.#readAt = performance.now();
    const hasMoved = game.moves.length !== before.moves.length;
    if (hasMoved || game.takebacks !== before.takebacks || game.ended_at) this.sending = null;
    if (game.takebacks !== before.takebacks || !this.canStep) this.past = null;
    this.#listener.draw();
    if (game.version > before.version) this.#listener.changed(before);
  }

  /** @returns {import("../play/clocks.js").Reading | null} */
  readClocks() {
    const { seconds_left: left, running_clock: running } = this.game;
    const onZero = () => {
      if (performance.now() < this.#askedAt + ASKING_MILLISECONDS) return;
      this.#askedAt = performance.now();
      this.refresh();
    };
    return left && { left, running, at: this.#readAt, onZero };
  }

  /** @param {string} move */
  async play(move) {
    const sending = { ...this.#place, move };
    this.sending = sending;
    this.#listener.draw();
    // Even if the player opens another game meanwhile.
    await this.#send("/api/online/games/{game_id}/moves", sending, new AbortController().signal);
    if (this.sending === sending) this.sending = null;
    if (!this.#open.signal.aborted) this.#listener.draw();
  }

  resign() {
    this.#send("/api/online/games/{game_id}/resign");
  }

  abort() {
    this.#send("/api/online/games/{game_id}/abort");
  }

  /** @param {Takeback["act"]} act */
  takeback(act) {
    this.#send("/api/online/games/{game_id}/takeback", { ...this.#place, act });
  }

  /** @param {boolean} wanted */
  rematch(wanted) {
    this.#send("/api/online/games/{game_id}/rematch", { wanted });
  }

  /** @param {Saying["phrase"]} phrase */
  say(phrase) {
    this.#send("/api/online/games/{game_id}/phrases", { phrase });
  }

  /** @param {number} count */
  async lookAt(count) {
    const { size, swap_rule, start, moves } = this.game;
    // The place moves at once, so that quick steps add up.
    const past = { count, view: this.past?.view ?? this.view };
    this.past = count < moves.length ? past : null;
    this.#listener.draw();
    const earlier = { size, swap_rule, start, moves: moves.slice(0, count) };
    past.view = await post("/api/hex/view", earlier, this.#looks.renew());
    this.#listener.draw();
  }

  get #place() {
    return { ply: this.game.moves.length, takebacks: this.game.takebacks };
  }

  /**
   * @template {Extract<keyof Routes, `${string}{game_id}${string}`>} Route
   * @param {Route} route
   * @param {Routes[Route]["body"]} [body]
   */
  async #send(route, body, signal = this.#open.signal) {
    try {
      const game = /** @type {OnlineReport} */ (
        await ask(route, { id: this.game.id, body, signal })
      );
      if (!this.#open.signal.aborted) this.take(game);
      this.#account.take(game);
    } catch (error) {
      if (route.startsWith("GET"))
        return notify(t("The game cannot be fetched: {cause}.", { cause: causeOf(error) }));
      notify(t("That did not go through: {cause}.", { cause: causeOf(error) }));
      this.refresh();
      this.#account.refresh();
    }
  }
}
