/** The WebSocket on which the server tells of changes. It comes back by itself. */

/** @import { OnlineReport } from "#api" */
/** @typedef {{kind: "game", game: OnlineReport} | {kind: "gap" | "lobby" | "club" | "heartbeat"}} Message */

const RETRY_MILLISECONDS = 1000;
/** Over two of the server's heartbeats. */
const SILENCE_MILLISECONDS = 35_000;
const OPENING_MILLISECONDS = 5000;

export class News {
  /** @type {((message: Message) => void)[]} After a "gap" they must fetch what they show. */
  listeners = [];
  /** @type {WebSocket | undefined} */
  #socket;
  /** @type {string | null} */
  #query = null;
  #timer = 0;

  constructor() {
    // A connection that slept with its phone may be dead, and not know it.
    const wake = () => document.hidden || this.follow(this.#query);
    document.addEventListener("visibilitychange", wake);
    addEventListener("online", wake);
    addEventListener("pagehide", () => this.#hangUp());
  }

  /** @param {string | null} query What to hear of, besides the player's games. Null for nothing. */
  follow(query) {
    this.#hangUp();
    this.#query = query;
    if (query === null) return;
    const socket = new WebSocket(`ws${location.origin.slice(4)}/api/online/news?${query}`);
    socket.onmessage = ({ data }) => {
      this.#retryIn(SILENCE_MILLISECONDS);
      this.#tell(JSON.parse(data));
    };
    // The chance part keeps all of a server's pages from coming back together.
    socket.onclose = () => this.#retryIn(RETRY_MILLISECONDS * (0.5 + Math.random()));
    this.#socket = socket;
    this.#retryIn(OPENING_MILLISECONDS);
  }

  /** @param {number} milliseconds */
  #retryIn(milliseconds) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      this.follow(this.#query);
      this.#tell({ kind: "gap" }); // So play goes on even where a filter lets no WebSocket through.
    }, milliseconds);
  }

  #hangUp() {
    clearTimeout(this.#timer);
    if (!this.#socket) return;
    this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = undefined;
  }

  /** @param {Message} message */
  #tell(message) {
    for (const listener of this.listeners) listener(message);
  }
}
