/** The ways to hand this page games: its buttons, and dropping them on it. */

import { action, byId } from "../shared/dom.js";
import { addFiles } from "./adding.js";
import { droppedFiles } from "./parcels.js";
import { offerSavedGames } from "./saved-games.js";

/** @param {() => void} refresh */
export function offerAdding(refresh) {
  /** @type {(files: File[], problems?: string[]) => void} */
  const add = (files, problems = []) => {
    addFiles(files, { size: byId("list-size", HTMLSelectElement).value, problems }).then(refresh);
  };
  offerSavedGames(add);
  for (const id of ["choose-files", "choose-folder"]) {
    const input = byId(`${id}-file`, HTMLInputElement);
    action(id, () => input.click());
    input.addEventListener("change", () => {
      add([...(input.files ?? [])]);
      input.value = ""; // Or the same files could not be chosen again.
    });
  }
  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return; // Not words.
      event.preventDefault();
      document.body.classList.toggle("dropping", type === "dragover");
      if (type === "drop") droppedFiles(event.dataTransfer).then((files) => add(files));
    });
  }
}
