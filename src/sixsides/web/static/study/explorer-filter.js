/** The explorer's choice of a player and their colour. It is remembered. */

import { COLOURS, isColour } from "../hex/view.js";
import { ask } from "../online/requests.js";
import { action, byId, html } from "../shared/dom.js";
import { loadOrEmpty, save } from "../shared/storage.js";

const KEY = "study.explorer-form";

export class ExplorerFilter {
  /** @type {{player?: string, colour?: import("../hex/board.js").Colour}} */
  chosen = {};
  #player = byId("explorer-player", HTMLInputElement);
  #colour = byId("explorer-colour", HTMLSelectElement);
  #suggestions = byId("explorer-players", HTMLDataListElement);
  #clear = action("explorer-everyone", () => {
    this.#player.value = "";
    this.#take();
  });
  #onChange;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
    const { player, colour } = loadOrEmpty(KEY);
    this.#player.value = typeof player === "string" ? player.slice(0, this.#player.maxLength) : "";
    this.#colour.value = isColour(colour) ? colour : "";
    this.#read();

    const form = byId("explorer-form", HTMLFormElement);
    form.addEventListener("change", () => this.#take());
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#player.blur(); // A phone's keyboard hides the answer, and the arrows are for the moves.
    });
    this.#player.addEventListener("focus", () => this.#suggest());
    // Half a name finds no one, so typing counts only once the name is known.
    this.#player.addEventListener("input", () => {
      const typed = this.#player.value.trim().toLowerCase();
      const names = [...this.#suggestions.options].map(({ value }) => value.toLowerCase());
      if (!typed || names.includes(typed)) this.#take();
    });
  }

  async #suggest() {
    const players = await ask("GET /api/collection/players").catch(() => []);
    this.#suggestions.replaceChildren(
      ...players.map(({ name }) => html("option", { value: name })),
    );
  }

  #take() {
    const before = JSON.stringify(this.chosen);
    this.#read();
    if (JSON.stringify(this.chosen) === before) return;
    save(KEY, this.chosen);
    this.#onChange();
  }

  #read() {
    const player = this.#player.value.trim();
    const colour = COLOURS.find((it) => it === this.#colour.value);
    this.chosen = player ? { player, ...(colour && { colour }) } : {};
    this.#colour.hidden = this.#clear.button.hidden = !player;
  }
}
