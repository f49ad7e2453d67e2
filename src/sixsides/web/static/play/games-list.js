/** The list of saved games. */

import { byId, html } from "../shared/dom.js";
import { FRIEND } from "./record.js";
import { levelOption, resultText } from "./wording.js";

/** @typedef {import("./record.js").GameRecord} GameRecord */
/** @typedef {import("../shared/shelf.js").Saved<GameRecord>} Saved */

/**
 * @param {import("../shared/shelf.js").Shelf<GameRecord>} shelf
 * @param {(saved: Saved) => void} open
 */
export function setUpGamesList(shelf, open) {
  const dialog = byId("games-dialog", HTMLDialogElement);
  const dates = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

  /** @type {(label: string, act: () => void) => HTMLElement} */
  const button = (label, act) => {
    const element = html("button", { type: "button" }, label);
    element.addEventListener("click", act);
    return element;
  };

  /** @type {(id: string, title: string, details: string, ...more: HTMLElement[]) => HTMLElement} */
  const row = (id, title, details, ...more) => {
    const remove = button("Delete", () => {
      if (!confirm("Delete this game for good?")) return;
      shelf.remove(id);
      draw();
      dialog.querySelector("button")?.focus();
    });
    return html(
      "li",
      {},
      html("div", {}, html("b", {}, title), html("small", {}, details)),
      ...more,
      remove,
    );
  };

  /** @param {Saved} saved */
  const gameRow = (saved) => {
    const { opponent, size, moves, winner } = saved.game;
    const against = opponent === FRIEND ? "Friend" : (levelOption(opponent)?.text ?? opponent);
    const length = `${moves.length} ${moves.length === 1 ? "move" : "moves"}`;
    const details = [against, `${size}×${size}`, length, dates.format(saved.time)].join(" · ");
    const show = button(winner ? "View" : "Resume", () => {
      dialog.close();
      open(saved);
    });
    return row(saved.id, resultText(saved.game), details, show);
  };

  function draw() {
    const { games, damaged } = shelf.list();
    const rows = [
      ...games.map(gameRow),
      ...damaged.map(({ id, cause }) => row(id, "Cannot be opened", cause)),
    ];
    byId("games", HTMLElement).replaceChildren(...rows);
    byId("no-games", HTMLElement).hidden = rows.length > 0;
  }

  dialog.addEventListener("opening", draw);
}
