/** Taking a study elsewhere: links, files, and playing on against a level. */

import { checkRecord, FORMAT as PLAY } from "../play/record.js";
import { Latest, post } from "../shared/api.js";
import { openDialog } from "../shared/dialogs.js";
import { action, byId } from "../shared/dom.js";
import { download } from "../shared/files.js";
import { linkTo } from "../shared/format.js";
import { readForm, writeForm } from "../shared/forms.js";
import { causeOf } from "../shared/messages.js";
import { FORMAT } from "./format.js";

/** @typedef {import("./screen.js").Screen} Screen */

const FILE_TYPES = { sgf: "application/x-go-sgf", svg: "image/svg+xml" };

/** @param {Screen} screen */
export function offerSharing(screen) {
  const requests = new Latest();
  const status = byId("share-status", HTMLElement);
  /** @param {string} name */
  const field = (name) => byId(`share-${name}`, HTMLInputElement);
  /** @type {Record<string, string>} */
  let exports = {};

  const downloads = Object.entries(FILE_TYPES).map(([format, type]) =>
    action(`save-${format}`, () => download(`hex-study.${format}`, type, exports[format] ?? "")),
  );
  /** @param {Record<string, string>} texts */
  const fill = (texts) => {
    exports = texts;
    for (const name of ["hexworld", "moves", "sgf"]) field(name).value = texts[name] ?? "";
    for (const button of downloads) button.enable("sgf" in texts);
  };

  byId("share-dialog", HTMLElement).addEventListener("opening", async () => {
    if (!screen.session) return;
    const { review: _, ...study } = screen.session.study;
    field("link").value = `${location.origin}/study${linkTo(FORMAT, study)}`;
    status.textContent = "";
    fill({});
    try {
      fill(await post("/api/study/export", study, requests.renew()));
    } catch (error) {
      status.textContent = `The study cannot be exported: ${causeOf(error)}.`;
    }
  });

  for (const name of ["link", "hexworld", "moves", "sgf"]) {
    action(`copy-${name}`, () => {
      // The clipboard's own API needs a secure context, which a classroom's address is not.
      const text = exports[name] ?? field(name).value;
      /** @param {ClipboardEvent} event */
      const copy = (event) => {
        event.clipboardData?.setData("text/plain", text); // The field has lost its line breaks.
        event.preventDefault();
      };
      field(name).select();
      document.addEventListener("copy", copy);
      status.textContent = document.execCommand("copy") ? "Copied." : "Selected, for you to copy.";
      document.removeEventListener("copy", copy);
    });
  }
}

/** @param {Screen} screen */
export function offerPlayingOn(screen) {
  const form = byId("play-form", HTMLFormElement);
  const button = action("play-on", () => {
    writeForm(form, { person: screen.session.view.board.to_move });
    openDialog("play-dialog");
  });
  screen.onDraw.push(() => button.enable(!screen.session.view.board.winner));
  form.addEventListener("submit", () => {
    const { game } = screen.session.view;
    const choices = { ...readForm(form), start: game.start ?? undefined, winner: null };
    screen.session.save();
    location.assign(`/${linkTo(PLAY, checkRecord({ ...game, ...choices }))}`);
  });
}
