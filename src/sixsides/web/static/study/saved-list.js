/** The list of saved studies. Their results are filled in as the server tells them. */

import { byId } from "../shared/dom.js";
import { listSavedGames } from "../shared/saved-rows.js";
import { outcomeOf } from "./outcomes.js";
import { describeSaved } from "./wording.js";

/** Answers come in a burst, and drawing the list for each would read the whole shelf each time. */
const GATHERING_MILLISECONDS = 50;

/** @param {import("../shared/library.js").Library<import("./record.js").Study>} library */
export function listStudies(library) {
  const dialog = byId("open-dialog", HTMLDialogElement);
  let timer = 0;
  const redraw = () => {
    clearTimeout(timer);
    timer = setTimeout(() => dialog.dispatchEvent(new Event("opening")), GATHERING_MILLISECONDS);
  };
  listSavedGames(byId("studies", HTMLElement), library, (study) =>
    describeSaved(study, outcomeOf(study, redraw)),
  );
}
