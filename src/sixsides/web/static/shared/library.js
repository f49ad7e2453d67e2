/** Which game a page has open: from a link, from the shelf, or a new one. */

import { Latest } from "./api.js";
import { linkTo, readLink } from "./format.js";
import { t } from "./language.js";
import { causeOf, notify } from "./messages.js";
import { Shelf } from "./shelf.js";
import { attempt, IMPORTED } from "./storage.js";

/**
 * @template Game
 * @typedef {import("./format.js").Format<Game>} Format
 */

/**
 * @template Game
 * @typedef {import("./shelf.js").Saved<Game>} Saved
 */

/** @satisfies {Record<string, (cause: string) => string>} */
const FAILURES = {
  new: (cause) => t("The new game cannot be opened: {cause}.", { cause }),
  game: (cause) => t("The game cannot be opened: {cause}.", { cause }),
  saved: (cause) => t("The saved game cannot be opened: {cause}.", { cause }),
  link: (cause) => t("The link cannot be opened: {cause}.", { cause }),
};

/** @template Game */
export class Library {
  #format;
  #prepare;
  #opening = new Latest();
  #link = "";
  #written = "";
  /** How much of the open game was on the shelf when it was opened. */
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
    addEventListener("hashchange", () => this.#openLink());
    // The back button may wake a page that slept while its game went on.
    addEventListener("pageshow", ({ persisted }) => {
      const newer = persisted && this.shelf.newer();
      if (newer) this.openSaved(newer);
    });
    addEventListener(IMPORTED, () => {
      const [own, newer] = [attempt(() => this.shelf.current()), this.shelf.newer()];
      if (own && newer && format.includes?.(newer.game, own.game)) this.openSaved(newer);
    });
  }

  /**
   * Keep the open game's new state, on the shelf and in the address bar.
   * @param {Game} game
   */
  save(game) {
    // Merely looking at a game must not make it differ from another tab's copy.
    const essence = this.#essence(game);
    if (this.#written !== essence) this.#write(game);
    else if (this.#format.essence) this.shelf.keepPlace(game);
    this.#written = essence;
    this.#showLink(this.#linkTo(game));
  }

  /** @param {Game} game */
  #write(game) {
    const { shelf } = this;
    const { includes, isFinished } = this.#format;
    // Emptying a game from the shelf does not delete it there.
    if (this.#extent(game) < this.#inherited) {
      shelf.release();
      this.#inherited = 0;
    }
    // Two tabs share one entry for as long as that loses nothing of either.
    const theirs = shelf.newer();
    if (theirs && !isFinished(theirs.game) && includes?.(game, theirs.game)) shelf.hold(theirs);
    else if (theirs) shelf.part();
    const isKeptElsewhere =
      includes &&
      shelf.held.isCopy &&
      shelf.list().games.some((it) => it.id !== shelf.held.id && includes(it.game, game));
    shelf.write(game, this.#extent(game) > 0 && !isKeptElsewhere);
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
      notify(t("This tab’s game cannot be opened: {cause}.", { cause: causeOf(error) }));
    }
    const isOwnLink =
      own && (this.#linkTo(own.game) === location.hash || own.id === history.state?.id);
    if (location.hash && !isOwnLink && (await this.#openLink())) return;
    const { games, damaged } = this.shelf.list();
    if (!own && damaged[0])
      notify(t("A saved game cannot be opened: {cause}.", { cause: damaged[0].cause }));
    const resumed = own ?? games.slice(0, 1).find(({ game }) => !this.#format.isFinished(game));
    if (!(resumed && (await this.openSaved(resumed)))) await this.openNew(newGame());
  }

  /** For when the page shows a game that is not kept here. */
  close() {
    this.#opening.renew();
    this.shelf.release();
    this.#link = "";
  }

  /** @param {Game} game */
  openNew(game) {
    return this.#open("new", () => ({ game }));
  }

  /**
   * The entry that holds this game already, or else a new one.
   * @param {Game} game
   */
  open(game) {
    return this.#open("game", () => this.#find(this.shelf.list().games, game) ?? { game });
  }

  /** @param {Saved<Game>} saved */
  openSaved(saved) {
    return this.#open("saved", () => ({ saved, game: saved.game }));
  }

  #openLink() {
    return this.#open("link", () => {
      const [game, { games }] = [readLink(this.#format, location.hash), this.shelf.list()];
      // An address in this tab's history stands for its entry, however that has gone on since.
      const saved = games.find(({ id }) => id === history.state?.id);
      if (saved) return this.#find([saved], game) ?? { saved, game: saved.game };
      return this.#find(games, game) ?? { game, isCopy: true };
    });
  }

  /**
   * @param {Saved<Game>[]} games
   * @param {Game} game
   */
  #find(games, game) {
    if (this.#format.find) return this.#format.find(games, game);
    const link = this.#linkTo(game);
    const saved = games.find((it) => this.#linkTo(it.game) === link);
    return saved && { saved, game: saved.game };
  }

  /**
   * @param {keyof typeof FAILURES} what
   * @param {() => {game: Game, saved?: Saved<Game>, isCopy?: boolean}} read
   * @returns {Promise<boolean>} Whether it opened. If not, the player has been told why.
   */
  async #open(what, read) {
    let found;
    let show;
    try {
      found = read();
      show = await this.#prepare(found.game, this.#opening.renew());
    } catch (error) {
      notify(FAILURES[what](causeOf(error)));
      if (this.#link) this.#showLink(this.#link);
      return false;
    }
    const { saved, isCopy } = found;
    if (saved) this.shelf.hold(saved);
    else if (isCopy) this.shelf.part();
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
    const { id } = this.shelf.held;
    if (location.hash !== link || history.state?.id !== id) history.replaceState({ id }, "", link);
  }
}
