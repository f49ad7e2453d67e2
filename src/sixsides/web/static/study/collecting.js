/** Adding files, or the open study, to the collection. */

import { addFiles } from "../collection/adding.js";
import { Latest, post } from "../shared/api.js";
import { closeDialogs } from "../shared/dialogs.js";
import { action, byId, singleAction } from "../shared/dom.js";
import { t } from "../shared/language.js";
import { causeOf, notify } from "../shared/messages.js";
import { FORMAT } from "./format.js";
import { sizeIn } from "./sizes.js";

/**
 * Make a button ask for any number of files.
 * @param {string} id The button's. Its hidden input is ID-file.
 * @param {(files: File[]) => unknown} take
 */
export function offerFilesChoice(id, take) {
  const input = byId(`${id}-file`, HTMLInputElement);
  action(id, () => input.click());
  input.addEventListener("change", () => {
    if (input.files?.length) take([...input.files]);
    input.value = ""; // Or the same files could not be chosen again.
  });
}

/**
 * @param {import("./screen.js").Screen} screen
 * @param {() => void} onAdded
 * @returns {(files: File[]) => Promise<void>} Adds them.
 */
export function offerCollecting(screen, onAdded) {
  /** @param {File[]} files */
  const collect = async (files) => {
    const { width, height } = sizeIn(byId("open-form", HTMLFormElement));
    await addFiles(files, { size: `${width}x${height}` });
    onAdded();
  };
  offerFilesChoice("explorer-add", collect);

  const requests = new Latest();
  const button = singleAction("collect-study", async () => {
    const { board, study } = screen.session;
    try {
      const whole = { ...board, nodes: study.nodes };
      const { sgf } = await post("/api/study/export", whole, requests.renew());
      await collect([new File([sgf], t("This study"))]);
    } catch (error) {
      closeDialogs();
      notify(t("The study cannot be exported: {cause}.", { cause: causeOf(error) }));
    }
  });
  byId("open-dialog", HTMLElement).addEventListener("opening", () =>
    button.enable(Boolean(screen.session && FORMAT.extent?.(screen.session.study))),
  );
  return collect;
}
