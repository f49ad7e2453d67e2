/** Saved games, each under a key of its own, so that tabs never write over each other. */

import { isWords } from "./format.js";
import { t } from "./language.js";
import { causeOf } from "./messages.js";
import {
  attempt,
  isUnsaved,
  keysUnder,
  load,
  loadOrEmpty,
  loadText,
  remove,
  save,
  saveForTab,
  token,
} from "./storage.js";

/**
 * @template Game
 * @typedef {object} Saved
 * @property {string} id
 * @property {string} revision Changes with every write.
 * @property {number} time When it was written, in milliseconds.
 * @property {Game} game
 * @property {boolean} [isUnsaved] Whether storage refused this state of it.
 * @property {boolean} [isCopy] Whether it began as a link, or parted from another entry.
 */

/** @template Game */
export class Shelf {
  #name;
  #check;
  /**
   * The entry that this tab last read or wrote.
   * @type {Pick<Saved<Game>, "id" | "revision" | "isCopy">}
   */
  #held = { id: "", revision: "" };

  /**
   * @param {string} name
   * @param {(game: any) => Game} check Throws, naming the cause, at a game of the wrong form.
   */
  constructor(name, check) {
    this.#name = name;
    this.#check = check;
  }

  /** The readable games, the latest first, and the others with their causes. */
  list() {
    /** @type {Saved<Game>[]} */
    const games = [];
    const damaged = [];
    for (const id of keysUnder(this.#key(""))) {
      try {
        const key = this.#key(id);
        games.push({ ...this.#checked(load(key)), id, isUnsaved: isUnsaved(key) });
      } catch (error) {
        damaged.push({ id, cause: causeOf(error) });
      }
    }
    return { games: games.sort((a, b) => b.time - a.time), damaged };
  }

  /** This tab's own copy of its game, whatever other tabs have done since. Throws if damaged. */
  current() {
    const saved = load(`${this.#name}.current`, "sessionStorage");
    return saved && this.#checked(saved);
  }

  get held() {
    return this.#held;
  }

  /** The held entry, if it has been written since this page last saw it. */
  newer() {
    const { id, revision } = this.#held;
    const saved = attempt(() => ({ ...this.#checked(load(this.#key(id))), id }));
    return saved?.revision === revision ? undefined : saved;
  }

  /**
   * Make later writes go on from a saved game.
   * @param {Saved<Game>} saved
   */
  hold(saved) {
    this.#held = saved;
    saveForTab(`${this.#name}.current`, saved);
  }

  /**
   * Remember where this tab stands in its game, which is no change to the game on the shelf.
   * @param {Game} game
   */
  keepPlace(game) {
    this.hold({ time: Date.now(), ...this.#held, game });
  }

  /** Leave the held game as it stands. The next write starts a new entry. */
  release() {
    this.#held = { id: "", revision: "" };
  }

  /** Likewise, for a game that goes on from one that may be on the shelf. */
  part() {
    this.#held = { id: "", revision: "", isCopy: true };
  }

  /**
   * Save the game. If another tab has changed it meanwhile, it parts from that one.
   * @param {Game} game
   * @param {boolean} listed Whether it is worth keeping once the tab has closed.
   */
  write(game, listed) {
    const { id, revision, isCopy } = this.#held;
    const key = this.#key(id);
    const isOwn = id && (loadText(key) === null || loadOrEmpty(key).revision === revision);
    const saved = { id: isOwn ? id : token(), revision: token(), time: Date.now(), game, isCopy };
    if (listed) save(this.#key(saved.id), saved);
    else this.remove(saved.id);
    this.hold({ ...saved, isUnsaved: isUnsaved(this.#key(saved.id)) });
  }

  /** @param {string} id */
  remove(id) {
    remove(this.#key(id));
  }

  /** @param {string} id */
  #key(id) {
    return `${this.#name}.game.${id}`;
  }

  /**
   * @param {any} saved
   * @returns {Saved<Game>}
   */
  #checked(saved) {
    const { id, revision, time, game, isUnsaved, isCopy } = saved ?? {};
    const isDated = typeof time === "number" && !Number.isNaN(new Date(time).getTime());
    if (!isDated || !game || !isWords([id, revision]))
      throw new Error(t("parts of it are missing"));
    return { id, revision, time, game: this.#check(game), isUnsaved, isCopy };
  }
}
