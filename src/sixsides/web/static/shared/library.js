/** Which game a page has open: from a link, from the shelf, or a new one. */

import { Latest } from "./api.js";
import { linkTo, readLink } from "./format.js";
import { causeOf, notify } from "./messages.js";
import { Shelf } from "./shelf.js";

/**
 * @template Game
 * @typedef {import("./format.js").Format<Game>} Format
 */

/** @template Game */
export class Library {
  #format;
  #prepare;
  #opening = new Latest();
  #link = "";
  #written = "";
  /** How many of the open game's moves were on the shelf when it was opened. */
  #inherited = 0;

  /**
   * @param {Format<Game>} format
   * @param {(game: Game, signal: AbortSignal) => Promise<() => void>} prepare Has the server check
   *   a game, and gives a function that shows it. Until then the game in progress stays as it is.
   */
  constructor(format, prepare) {
    this.#format = format;
    this.#prepare = prepare;
    this.shelf = new Shelf(format.name, format.check);
    window.addEventListener("hashchange", () => this.#openLink());
  }

  /**
   * Keep the open game's new state, on the shelf and in the address bar.
   * @param {Game} game
   */
  save(game) {
    this.#showLink(this.#linkTo(game));
    // Merely looking at a game must not make it differ from another tab's copy.
    const essence = this.#essence(game);
    if (this.#written === essence) {
      if (this.#format.essence) this.shelf.keepPlace(game);
      return;
    }
    // A game from the shelf may be open in another tab, so going back in it starts a new entry.
    if (this.#extent(game) < this.#inherited) {
      this.shelf.release();
      this.#inherited = 0;
    }
    this.shelf.write(game, this.#extent(game) > 0);
    this.#written = essence;
  }

  /**
   * The address's game comes first, then this tab's, then the latest if it is unfinished.
   * @param {() => Game} newGame
   */
  async openFirst(newGame) {
    let own = null;
    try {
      own = this.shelf.current();
    } catch (error) {
      notify(`This tab’s game cannot be opened: ${causeOf(error)}.`);
    }
    const isOwnLink = own && this.#linkTo(own.game) === location.hash;
    if (location.hash && !isOwnLink && (await this.#openLink())) return;
    const { games, damaged } = this.shelf.list();
    if (!own && damaged[0]) notify(`A saved game cannot be opened: ${damaged[0].cause}.`);
    const resumed = own ?? games.slice(0, 1).find(({ game }) => !this.#format.isFinished(game));
    if (!(resumed && (await this.openSaved(resumed)))) await this.openNew(newGame());
  }

  /** @param {Game} game */
  openNew(game) {
    return this.#open("The new game", () => game);
  }

  /** @param {import("./shelf.js").Saved<Game>} saved */
  openSaved(saved) {
    return this.#open("The saved game", () => saved.game, saved);
  }

  #openLink() {
    const link = location.hash;
    const saved = this.shelf.list().games.find(({ game }) => this.#linkTo(game) === link);
    if (saved) return this.openSaved(saved);
    return this.#open("The link", () => readLink(this.#format, link));
  }

  /**
   * @param {string} what
   * @param {() => Game} read
   * @param {import("./shelf.js").Saved<Game>} [saved]
   * @returns {Promise<boolean>} Whether it opened. If not, the player has been told why.
   */
  async #open(what, read, saved) {
    let show;
    try {
      show = await this.#prepare(read(), this.#opening.renew());
    } catch (error) {
      notify(`${what} cannot be opened: ${causeOf(error)}.`);
      if (this.#link) this.#showLink(this.#link);
      return false;
    }
    if (saved) this.shelf.hold(saved);
    else this.shelf.release();
    this.#written = saved && !saved.isUnsaved ? this.#essence(saved.game) : "";
    this.#inherited = saved ? this.#extent(saved.game) : 0;
    show();
    return true;
  }

  /** @param {Game} game */
  #extent(game) {
    return this.#format.extent?.(game) ?? /** @type {{moves: string[]}} */ (game).moves.length;
  }

  /** @param {Game} game */
  #essence(game) {
    return JSON.stringify(this.#format.essence?.(game) ?? game);
  }

  /** @param {Game} game */
  #linkTo(game) {
    return linkTo(this.#format, game);
  }

  /** @param {string} link */
  #showLink(link) {
    this.#link = link;
    if (location.hash !== link) history.replaceState(null, "", link);
  }
}
