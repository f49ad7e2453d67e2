/** Taking a study elsewhere: links, files, and playing on against a level. */

import { checkRecord, FORMAT as PLAY } from "../play/record.js";
import { Latest, post } from "../shared/api.js";
import { offerCopying } from "../shared/copying.js";
import { openDialog } from "../shared/dialogs.js";
import { action, byId, html } from "../shared/dom.js";
import { download } from "../shared/files.js";
import { linkTo } from "../shared/format.js";
import { readForm, writeForm } from "../shared/forms.js";
import { t } from "../shared/language.js";
import { causeOf } from "../shared/messages.js";
import { FORMAT } from "./format.js";
import { paint } from "./picture.js";
import { pairingText, resultText, turnText } from "./wording.js";

/** @import { Exports } from "#api" */
/** @typedef {import("./screen.js").Screen} Screen */

/**
 * @typedef {object} Shared
 * @property {string} name For its files.
 * @property {string} link From the # on.
 * @property {() => import("./picture.js").Picture} picture
 */

const FILE_TYPES = { sgf: "application/x-go-sgf", svg: "image/svg+xml" };

/** @param {Screen} screen */
export function offerSharing(screen) {
  const requests = new Latest();
  const dialog = byId("share-dialog", HTMLElement);
  const status = byId("share-status", HTMLElement);
  /** @param {string} name */
  const field = (name) => byId(`share-${name}`, HTMLInputElement);
  const shared = () => screen.mode.share?.() ?? shareOf(screen.session);
  /** @type {Record<string, string>} */
  let exports = {};

  const downloads = Object.entries(FILE_TYPES).map(([format, type]) =>
    action(`save-${format}`, () => download(`hex-study.${format}`, type, exports[format] ?? "")),
  );
  action("save-png", () => {
    const { name, picture } = shared();
    html("a", {
      href: paint(picture()).toDataURL("image/png"),
      download: `hex-${name}.png`,
    }).click();
  });
  /** @param {Partial<Exports>} texts */
  const fill = (texts) => {
    exports = { ...texts };
    for (const name of ["hexworld", "moves", "sgf"]) field(name).value = exports[name] ?? "";
    for (const button of downloads) button.enable("sgf" in texts);
  };

  dialog.addEventListener("opening", async () => {
    if (!screen.session) return;
    const signal = requests.renew();
    field("link").value = `${location.origin}/study${shared().link}`;
    status.textContent = "";
    fill({});
    const isStudy = !screen.mode.share;
    for (const part of dialog.querySelectorAll("[data-needs-study]")) {
      part.toggleAttribute("hidden", !isStudy);
    }
    if (!isStudy) return;
    const { board, study } = screen.session;
    try {
      fill(await post("/api/study/export", { ...board, nodes: study.nodes, at: study.at }, signal));
    } catch (error) {
      status.textContent = t("The study cannot be exported: {cause}.", { cause: causeOf(error) });
    }
  });

  for (const name of ["link", "hexworld", "moves", "sgf"]) {
    offerCopying(name, () => exports[name]);
  }
}

/**
 * @param {import("./session.js").Session} session
 * @returns {Shared}
 */
function shareOf({ study, view }) {
  const { board, numbers, players, result } = view;
  const notes = Object.entries(numbers).map(([cell, number]) => [cell, { lines: [`${number}`] }]);
  const caption = [
    pairingText(players.red, players.blue),
    result ? resultText(result, players) : turnText(board.to_move),
  ];
  return {
    name: "study",
    link: linkTo(FORMAT, study),
    picture: () => ({ view: board, notes: Object.fromEntries(notes), caption }),
  };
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
