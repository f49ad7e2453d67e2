/** The dialog of adding games. It brings its own markup, so that any page can show it. */

import { closeDialogs } from "../shared/dialogs.js";
import { html } from "../shared/dom.js";
import { t, tn } from "../shared/language.js";
import { submit } from "../shared/submitting.js";

const MOST_PROBLEMS = 100;

/**
 * @typedef {object} Tally
 * @property {number} added
 * @property {number} duplicates
 * @property {number} bad
 * @property {string[]} problems
 * @property {string} [ending] Why it ended early.
 */

export class AddingDialog {
  #status = html("p", { id: "adding-status", role: "status" });
  #progress = html("progress", { "aria-labelledby": "adding-title" });
  #ending = html("p", { id: "adding-ending", class: "outcome", role: "alert" });
  #problems = html("ul", { id: "adding-problems", class: "problems", tabindex: 0 });
  #name = html("input", { type: "text", dir: "auto", autocomplete: "off", required: "" });
  #nameForm = html(
    "form",
    { class: "fields" },
    t("On this server each player has a collection of their own. All it takes is a name."),
    html("label", { class: "field" }, t("Your name"), this.#name),
    html("button", { class: "primary" }, t("Add the games")),
  );
  #link = html("p", {}, html("a", { href: "/collection" }, t("Go to the collection")));
  #button = html("button", { type: "button", id: "adding-button" });
  #dialog = html(
    "dialog",
    { id: "adding-dialog", "aria-labelledby": "adding-title" },
    html("div", { class: "dialog-head" }, html("h2", { id: "adding-title" }, t("Add games"))),
    ...[this.#nameForm, this.#progress, this.#status, this.#problems, this.#ending, this.#link],
    html("div", { class: "button-row" }, this.#button),
  );
  /** @type {(() => void) | undefined} Only while games are being added. */
  #stop;

  constructor() {
    document.body.append(this.#dialog);
    this.#problems.setAttribute("aria-label", t("What could not be added"));
    this.#button.onclick = () => (this.#stop ? this.#stop() : this.#dialog.close());
    this.#dialog.addEventListener("close", () => this.#dialog.open || this.#stop?.());
  }

  /** @param {() => void} stop */
  open(stop) {
    this.#stop = stop;
    this.#button.textContent = t("Stop");
    this.#ending.textContent = "";
    for (const part of [this.#nameForm, this.#problems, this.#link]) part.hidden = true;
    this.showProgress(0, 0, 0);
    closeDialogs();
    this.#dialog.showModal();
  }

  /**
   * Resolves once a name has been taken.
   * @param {(name: string) => Promise<void>} register
   */
  async askForName(register) {
    [this.#nameForm.hidden, this.#progress.hidden] = [false, true];
    [this.#status.textContent, this.#button.textContent] = ["", t("Cancel")];
    this.#name.focus();
    await new Promise((resolve) => {
      this.#nameForm.onsubmit = (event) => {
        event.preventDefault();
        submit(this.#ending.id, () => register(this.#name.value).then(resolve));
      };
    });
    this.#nameForm.hidden = true;
    this.#button.textContent = t("Stop");
    this.#button.focus();
  }

  /**
   * @param {number} done
   * @param {number} files
   * @param {number} added
   */
  showProgress(done, files, added) {
    this.#progress.hidden = false;
    if (done) this.#progress.value = done / files;
    else this.#progress.removeAttribute("value");
    const text = added
      ? tn("{count:,} game added so far.", "{count:,} games added so far.", added)
      : t("Reading the games.");
    if (this.#status.textContent !== text) this.#status.textContent = text;
  }

  /** @param {Tally} tally */
  showOutcome({ added, duplicates, bad, problems, ending = "" }) {
    this.#stop = undefined;
    if (!this.#nameForm.hidden) return this.#dialog.close();
    this.#progress.hidden = true;
    this.#status.textContent = [
      added
        ? tn("{count:,} game was added.", "{count:,} games were added.", added)
        : t("No game was added."),
      duplicates && tn("{count:,} was there already.", "{count:,} were there already.", duplicates),
      bad && tn("{count:,} could not be added:", "{count:,} could not be added:", bad),
    ]
      .filter(Boolean)
      .join(" ");
    this.#ending.textContent = ending;
    const lines = problems.slice(0, MOST_PROBLEMS);
    const rest = bad - lines.length;
    if (rest > 0) lines.push(tn("And {count:,} more.", "And {count:,} more.", rest));
    this.#problems.replaceChildren(...lines.map((line) => html("li", {}, line)));
    this.#problems.hidden = !lines.length;
    this.#link.hidden = location.pathname === "/collection";
    this.#button.textContent = t("Close");
  }
}
