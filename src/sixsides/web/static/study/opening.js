/** Opening a game: typed, pasted, chosen as a file, or dropped on the page. The server reads it. */

import { droppedFiles } from "../collection/parcels.js";
import { isArchive } from "../collection/tar.js";
import { Latest, post } from "../shared/api.js";
import { closeDialogs, listRow, openDialog } from "../shared/dialogs.js";
import { byId, singleAction } from "../shared/dom.js";
import { readForm } from "../shared/forms.js";
import { LANGUAGE, t, tc, tn } from "../shared/language.js";
import { causeOf, notify } from "../shared/messages.js";
import { offerFilesChoice } from "./collecting.js";
import { checkStudy, emptyStudy, withSource } from "./record.js";
import { keepSquare, sizeIn } from "./sizes.js";
import { swapMapIn } from "./swap-map.js";
import { visitIn } from "./visits.js";
import { movesText, pairingText, resultText } from "./wording.js";

/** @import { Listing } from "#api" */
/** @typedef {import("./record.js").Study} Study */

const MOST_LISTED_FILES = 100;
/** Enough to know an archive by. */
const HEAD_BYTES = 512;

export class Opener {
  #form = byId("open-form", HTMLFormElement);
  #dialog = byId("open-dialog", HTMLDialogElement);
  #requests = new Latest();
  #open;
  #swapMap;
  /** @type {File[]} What the dialog of choices offers to add to the collection. */
  #offered = [];

  /**
   * @param {(study: Study) => unknown} open
   * @param {import("./swap-map.js").SwapMap} swapMap
   * @param {(files: File[]) => unknown} collect
   */
  constructor(open, swapMap, collect) {
    this.#open = open;
    this.#swapMap = swapMap;
    keepSquare(this.#form);
    this.#dialog.addEventListener("close", () => this.#complain(""));
    this.#form.addEventListener("input", () => this.#complain(""));
    this.#form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#read(readForm(this.#form).text ?? "");
    });
    offerFilesChoice("open", (files) => this.#readFiles(files));
    singleAction("file-collect", () => collect(this.#offered));
    byId("new-board", HTMLElement).addEventListener("click", () => {
      const { width, height } = sizeIn(this.#form);
      this.#show(emptyStudy(width, height, false));
    });
    document.addEventListener("paste", (event) => this.#take(event, event.clipboardData));
    document.addEventListener("drop", (event) => this.#take(event, event.dataTransfer));
    document.addEventListener("dragover", (event) => {
      event.preventDefault();
      document.body.classList.add("dropping");
    });
    for (const type of ["dragleave", "drop"]) {
      document.addEventListener(type, () => document.body.classList.remove("dropping"));
    }
  }

  /**
   * @param {Event} event
   * @param {DataTransfer | null} data
   */
  async #take(event, data) {
    const isInField =
      event.target instanceof Element && event.target.matches("textarea, input[type=text]");
    const text = isInField ? "" : data?.getData("text/plain").trim();
    if (!text && !data?.files.length) return;
    event.preventDefault();
    if (data?.files.length) this.#readFiles(await droppedFiles(data));
    else if (text) this.#read(text);
  }

  /**
   * One file opens. Of several, one can be chosen, or all go to the collection.
   * @param {File[]} files
   */
  async #readFiles(files) {
    const signal = this.#requests.renew();
    const { compare } = new Intl.Collator(LANGUAGE, { numeric: true });
    const listed = files.toSorted((a, b) => compare(a.name, b.name)).slice(0, MOST_LISTED_FILES);
    const mostBytes = Number(this.#form.dataset.mostBytes);
    const obstacles = await Promise.all(listed.map((file) => obstacleTo(file, mostBytes)));
    if (signal.aborted) return;
    if (!files[0]) return notify(t("That folder holds no files."));
    if (files.length === 1 && !obstacles[0]) return this.#read(files[0]);
    const rows = listed.map((file, index) => {
      const obstacle = obstacles[index];
      if (obstacle) return listRow(file.name, obstacle);
      return listRow(file.name, "", { [tc("verb", "Open")]: () => this.#read(file) });
    });
    const rest = files.length - listed.length;
    this.#offer(files, rows, rest ? tn("And {count:,} more.", "And {count:,} more.", rest) : "");
  }

  /**
   * @param {string | File} source
   * @param {number} [game] Which of several, from 1.
   */
  async #read(source, game) {
    const signal = this.#requests.renew();
    try {
      const mapped = typeof source === "string" && swapMapIn(source);
      if (mapped) {
        this.#close();
        return this.#swapMap.show(mapped);
      }
      const [page, hash] = typeof source === "string" ? source.trim().split("#") : [];
      if (page === `${location.origin}/study` && visitIn(`#${hash}`)) {
        this.#close();
        return location.assign(`#${hash}`);
      }
      const content = await contentOf(source, Number(this.#form.dataset.mostBytes));
      const { width, height } = sizeIn(this.#form);
      const query = `size=${width}x${height}${game ? `&game=${game}` : ""}`;
      const { study, games, more } = await post(`/api/study/open?${query}`, content, signal);
      if (study) this.#show(withSource(checkStudy(study)));
      else {
        const name = typeof source === "string" ? t("Pasted text") : source.name;
        this.#offerGames(new File([content], name), games, more);
      }
    } catch (error) {
      const words = t("That cannot be opened: {cause}.", { cause: causeOf(error) });
      if (this.#dialog.open) this.#complain(words);
      else {
        byId("file-dialog", HTMLDialogElement).close(); // Or it would cover the notice.
        notify(words);
      }
    }
  }

  /**
   * @param {File} file
   * @param {Listing[]} games
   * @param {boolean} more
   */
  #offerGames(file, games, more) {
    const rows = games.map(({ red = "", blue = "", size, moves = 0, result, error }, index) => {
      const title = `${index + 1}. ${pairingText(red, blue) || t("Game")}`;
      if (error) return listRow(title, error);
      const open = () => this.#read(file, index + 1);
      const details = [size, movesText(moves), result && resultText(result, { red, blue })];
      return listRow(title, details.filter(Boolean).join(" · "), { [tc("verb", "Open")]: open });
    });
    const rest = more
      ? tn(
          "Only the first game of the file is listed.",
          "Only the first {count:,} games of the file are listed.",
          games.length,
        )
      : "";
    this.#offer([file], rows, rest);
  }

  /**
   * @param {File[]} files
   * @param {HTMLElement[]} rows
   * @param {string} rest What is not listed.
   */
  #offer(files, rows, rest) {
    this.#offered = files;
    byId("file-games", HTMLElement).replaceChildren(...rows);
    byId("file-more", HTMLElement).textContent = rest;
    openDialog("file-dialog");
  }

  /** @param {Study} study */
  #show(study) {
    this.#close();
    this.#open(study);
  }

  #close() {
    closeDialogs();
    byId("open-text", HTMLTextAreaElement).value = "";
  }

  /** @param {string} words */
  #complain(words) {
    byId("open-problem", HTMLElement).textContent = words;
  }
}

/**
 * Why a file cannot be opened as a study, though the collection may take it.
 * @param {File} file
 * @param {number} mostBytes
 */
async function obstacleTo(file, mostBytes) {
  // One that cannot be read is named when it is opened.
  const head = await file
    .slice(0, HEAD_BYTES)
    .arrayBuffer()
    .catch(() => new ArrayBuffer(0));
  if (isArchive(new Uint8Array(head)))
    return t("An archive. Add it, and open its games from the collection.");
  if (file.size <= mostBytes) return "";
  return t("Larger than {size:,} MB. Add it, and open its games from the collection.", {
    size: mostBytes / 1e6,
  });
}

/**
 * A file is read here, since a request for one that cannot be read looks like a lost connection.
 * @param {string | Blob} source
 * @param {number} mostBytes
 */
async function contentOf(source, mostBytes) {
  // The mark says that pasted text is UTF-8 by now, whatever its SGF declares.
  const content = new Blob(typeof source === "string" ? ["\ufeff", source] : [source]);
  if (content.size > mostBytes) {
    throw new Error(
      t("it is larger than {size:,} MB. The command line takes larger files", {
        size: mostBytes / 1e6,
      }),
    );
  }
  return new Blob([await content.arrayBuffer()]);
}
