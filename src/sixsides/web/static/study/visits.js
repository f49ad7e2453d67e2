/** Looking at the collection's games. One becomes a saved study only when the reader changes it. */

import { ask } from "../online/requests.js";
import { Latest } from "../shared/api.js";
import { byId, singleAction } from "../shared/dom.js";
import { t, tc } from "../shared/language.js";
import { causeOf, notify } from "../shared/messages.js";
import { FORMAT } from "./format.js";
import { checkStudy, withSource } from "./record.js";
import { lineThrough } from "./tree.js";

/** @typedef {import("./record.js").Study} Study */
/** @typedef {import("./screen.js").Mode} Mode */

/**
 * @typedef {object} Visit
 * @property {number} [number] The game's.
 * @property {string} [deck] The address of the deck that it is a card of. A card is never saved.
 * @property {number} depth How far back in the tab's history the reader set out.
 * @property {string} [seen] What it held when the reader had only looked.
 * @property {boolean} [isKept] Whether it is a saved study by now.
 */

/**
 * @callback Prepare
 * @param {Study} study
 * @param {AbortSignal} signal
 * @param {(study: Study) => void} save
 * @returns {Promise<(mode?: Mode) => void>}
 */

/**
 * The fields of a link to a collected game or to a deck, if it is one.
 * @param {string} link From the # on.
 */
export function visitIn(link) {
  const fields = new URLSearchParams(link.slice(1));
  const isVisit = fields.get("v") === "1" && (fields.has("collected") || fields.has("deck"));
  return isVisit ? fields : undefined;
}

/**
 * @param {number} number
 * @param {AbortSignal} signal
 */
export async function collectedGame(number, signal, query = "") {
  const study = await ask("GET /api/collection/games/{number}", { id: number, query, signal });
  return withSource(checkStudy(study));
}

export class Visits {
  #screen;
  #library;
  #prepare;
  #resume;
  #requests = new Latest();
  /** @type {Visit | undefined} */
  #visit;
  #isBrowsing = false;
  /** The address that the game on the board was last given, unless it is a saved study. */
  #link = "";
  #back = singleAction("visit-back", () => this.#goBack());

  /**
   * @param {import("./screen.js").Screen} screen
   * @param {import("../shared/library.js").Library<Study>} library
   * @param {Prepare} prepare
   * @param {() => unknown} resume Opens the tab's own study.
   */
  constructor(screen, library, prepare, resume) {
    this.#screen = screen;
    this.#library = library;
    this.#prepare = prepare;
    this.#resume = resume;
    screen.onDraw.push(() => this.#draw());
    // A game is in its own explorer, so two entries may have one address, which is no hashchange.
    addEventListener("popstate", () => {
      if (this.#link && this.#link === location.hash) dispatchEvent(new Event("hashchange"));
    });
  }

  /** Abandon the game that is on its way, and give the signal for the next. */
  renew() {
    return this.#requests.renew();
  }

  /** Another study has taken the board. */
  end() {
    this.#visit = undefined;
    this.#link = "";
  }

  /**
   * @param {URLSearchParams} fields The address's.
   * @returns {Promise<boolean>} Whether it opened. If not, the reader has been told why.
   */
  follow(fields) {
    const { depth = 0, study: left } = history.state ?? {};
    const [number, at] = [fields.get("collected") ?? "", fields.get("at")];
    return this.#open({ number: Number(number), depth }, false, async (signal) => {
      if (!/^\d{1,15}$/.test(number)) throw new Error(t("it is not a link to a game"));
      if (left) return checkStudy(left);
      const study = await collectedGame(Number(number), signal);
      const last = lineThrough(study.nodes, 0).length - 1;
      return at === null ? study : checkStudy({ ...study, at: Math.min(Number(at), last) });
    });
  }

  /**
   * Open a game so that Back returns to what is on the board now.
   * @param {number} number
   * @param {(signal: AbortSignal) => Promise<Study>} fetch
   */
  stepInto(number, fetch) {
    return this.#open({ number, depth: (this.#visit?.depth ?? 0) + 1 }, true, fetch);
  }

  /**
   * @param {Study} study
   * @param {string} deck Its address, from the # on.
   * @param {Mode} mode
   * @param {AbortSignal} signal
   */
  async showCard(study, deck, mode, signal) {
    (await this.#prepared(study, { deck, depth: 0 }, signal))(mode);
  }

  /** @param {() => void} act What it adds to a collected game is no reason to save that. */
  browse(act) {
    this.#isBrowsing = true;
    act();
    this.#isBrowsing = false;
  }

  /**
   * @param {Visit} visit
   * @param {boolean} isStep
   * @param {(signal: AbortSignal) => Promise<Study>} fetch
   */
  async #open(visit, isStep, fetch) {
    const signal = this.renew();
    try {
      const study = await fetch(signal);
      const found = FORMAT.find?.(this.#library.shelf.list().games, study);
      // A study that would have to grow may be of another game that begins alike.
      const isHeld = found && found.game.nodes.length === found.saved.game.nodes.length;
      const show = await this.#prepared(study, visit, signal);
      if (isStep) {
        this.#screen.session.save();
        history.pushState(null, "");
      }
      if (!isHeld) show();
      else if (await this.#library.openSaved({ ...found.saved, game: found.game })) {
        this.#visit = { ...visit, isKept: true };
        this.#screen.draw();
      }
      return true;
    } catch (error) {
      notify(t("The game cannot be opened: {cause}.", { cause: causeOf(error) }));
      return false;
    }
  }

  /**
   * @param {Study} study
   * @param {Visit} visit
   * @param {AbortSignal} signal
   */
  async #prepared(study, visit, signal) {
    const show = await this.#prepare(study, signal, (now) => this.#save(visit, now));
    /** @param {Mode} [mode] */
    return (mode) => {
      this.#library.close();
      this.#visit = visit;
      show(mode);
    };
  }

  /**
   * @param {Visit} visit
   * @param {Study} study
   */
  #save(visit, study) {
    const essence = JSON.stringify(FORMAT.essence?.(study));
    if (!visit.seen || visit.deck || this.#isBrowsing) visit.seen = essence;
    visit.isKept ||= essence !== visit.seen;
    if (visit === this.#visit) this.#link = "";
    if (visit.isKept) return this.#library.save(study);
    if (visit !== this.#visit) return;
    if (visit.deck) return history.replaceState(null, "", visit.deck);
    const { nodes, at } = study;
    const onMainLine = lineThrough(nodes, at).findLastIndex((it, i) => i <= at && it === nodes[i]);
    // The address has only the game's own moves, so the entry keeps the rest for a reload.
    this.#link = `#v=1&collected=${visit.number}&at=${onMainLine}`;
    history.replaceState({ depth: visit.depth, study }, "", this.#link);
  }

  #goBack() {
    const depth = this.#visit?.depth;
    this.#screen.session.save();
    this.renew();
    this.#visit = undefined;
    this.#screen.draw();
    if (depth) return history.go(-depth);
    this.#resume();
  }

  #draw() {
    const { mode, explore } = this.#screen;
    if (this.#visit?.deck && mode === explore) this.#goBack();
    const { number, depth, isKept } = this.#visit ?? {};
    byId("visit", HTMLElement).hidden = !number || Boolean(isKept && !depth);
    this.#back.button.lastElementChild?.replaceChildren(
      depth ? tc("return", "Back") : t("Close this game"),
    );
    byId("visit-words", HTMLElement).textContent = isKept
      ? t("Saved among your studies")
      : t("From your collection");
  }
}
