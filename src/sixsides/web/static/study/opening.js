/** Opening a game: typed, pasted, chosen as a file, or dropped on the page. The server reads it. */

import { Latest, post } from "../shared/api.js";
import { closeDialogs, listRow, openDialog } from "../shared/dialogs.js";
import { byId } from "../shared/dom.js";
import { offerFileChoice } from "../shared/files.js";
import { readForm } from "../shared/forms.js";
import { t, tc, tn } from "../shared/language.js";
import { causeOf, notify } from "../shared/messages.js";
import { checkStudy, emptyStudy, withSource } from "./record.js";
import { keepSquare, sizeIn } from "./sizes.js";
import { swapMapIn } from "./swap-map.js";
import { movesText, pairingText, resultText } from "./wording.js";

/** @import { Listing } from "#api" */
/** @typedef {import("./record.js").Study} Study */

export class Opener {
  #form = byId("open-form", HTMLFormElement);
  #dialog = byId("open-dialog", HTMLDialogElement);
  #requests = new Latest();
  #open;
  #swapMap;

  /**
   * @param {(study: Study) => unknown} open
   * @param {import("./swap-map.js").SwapMap} swapMap
   */
  constructor(open, swapMap) {
    this.#open = open;
    this.#swapMap = swapMap;
    keepSquare(this.#form);
    this.#dialog.addEventListener("close", () => this.#complain(""));
    this.#form.addEventListener("input", () => this.#complain(""));
    this.#form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#read(readForm(this.#form).text ?? "");
    });
    offerFileChoice("open", (file) => this.#read(file));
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
  #take(event, data) {
    const isInField =
      event.target instanceof Element && event.target.matches("textarea, input[type=text]");
    const source = data?.files[0] ?? (isInField ? "" : data?.getData("text/plain").trim());
    if (!source) return;
    event.preventDefault();
    this.#read(source);
  }

  /**
   * @param {string | Blob} source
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
      const content = await contentOf(source, Number(this.#form.dataset.mostBytes));
      const { width, height } = sizeIn(this.#form);
      const query = `size=${width}x${height}${game ? `&game=${game}` : ""}`;
      const { study, games, more } = await post(`/api/study/open?${query}`, content, signal);
      if (study) this.#show(withSource(checkStudy(study)));
      else this.#offer(content, games, more);
    } catch (error) {
      const words = t("That cannot be opened: {cause}.", { cause: causeOf(error) });
      if (this.#dialog.open) this.#complain(words);
      else notify(words);
    }
  }

  /**
   * @param {Blob} content
   * @param {Listing[]} games
   * @param {boolean} more
   */
  #offer(content, games, more) {
    const rows = games.map(({ red = "", blue = "", size, moves = 0, result, error }, index) => {
      const title = `${index + 1}. ${pairingText(red, blue) || t("Game")}`;
      if (error) return listRow(title, error);
      const open = () => this.#read(content, index + 1);
      const details = [size, movesText(moves), result && resultText(result, { red, blue })];
      return listRow(title, details.filter(Boolean).join(" · "), { [tc("verb", "Open")]: open });
    });
    byId("file-games", HTMLElement).replaceChildren(...rows);
    byId("file-more", HTMLElement).textContent = more
      ? tn(
          "Only the first game of the file is listed.",
          "Only the first {count:,} games of the file are listed.",
          games.length,
        )
      : "";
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
