/** A list of saved games, each to open or delete. */

import { askFirst, listRow } from "./dialogs.js";
import { t } from "./language.js";
import { capitalised, whenText } from "./words.js";

const DAMAGED = t("Cannot be opened");

/**
 * @template Game
 * @param {HTMLElement} list It stands in a dialog, and is drawn whenever that opens.
 * @param {import("./library.js").Library<Game>} library
 * @param {(game: Game) => {title: string, details: string[], action: string}} describe
 * @param {(a: Game, b: Game) => number} order Ties stay with the latest first.
 */
export function listSavedGames(list, library, describe, order = () => 0) {
  const dialog = list.closest("dialog");

  /** @type {(id: string, title: string) => void} */
  const remove = (id, title) =>
    askFirst({ question: t("Delete this for good?"), consequence: title, yes: t("Delete") }, () => {
      library.shelf.remove(id);
      draw();
      dialog?.querySelector("button")?.focus();
    });

  /** @param {import("./shelf.js").Saved<Game>} saved */
  const gameRow = (saved) => {
    const { title, details, action } = describe(saved.game);
    const when = saved.isUnsaved ? t("not saved") : whenText(saved.time);
    const open = () => {
      dialog?.close();
      library.openSaved(saved);
    };
    return listRow(title, `${details.join(" · ")}\n${when}`, {
      [action]: open,
      [t("Delete")]: () => remove(saved.id, title),
    });
  };

  function draw() {
    const { games, damaged } = library.shelf.list();
    list.replaceChildren(
      ...games.sort((a, b) => order(a.game, b.game)).map(gameRow),
      ...damaged.map(({ id, cause }) =>
        listRow(DAMAGED, capitalised(cause), { [t("Delete")]: () => remove(id, DAMAGED) }),
      ),
    );
  }

  dialog?.addEventListener("opening", draw);
}
