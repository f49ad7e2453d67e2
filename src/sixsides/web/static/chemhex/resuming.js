/** Asking whether to go on with an unfinished game, when its code is started again. */

import { openDialog } from "../shared/dialogs.js";
import { byId } from "../shared/dom.js";
import { unfinishedText } from "./wording.js";

/**
 * Closing the question is a yes. Like a request, it never resolves once `signal` has aborted.
 * @param {import("./record.js").GameRecord} record
 * @param {AbortSignal} signal
 * @returns {Promise<boolean>}
 */
export function wantsToGoOn(record, signal) {
  const dialog = byId("resume-dialog", HTMLDialogElement);
  byId("resume-text", HTMLElement).textContent = unfinishedText(record);
  dialog.returnValue = "";
  openDialog(dialog.id);
  signal.addEventListener("abort", () => dialog.close());
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue !== "again"), { signal });
  });
}
