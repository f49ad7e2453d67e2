/** What every page's Settings has: the theme, and exporting and importing all that is stored. */

import { mergeBackup, readBackup, writeBackup } from "./backup.js";
import { action, byId, singleAction } from "./dom.js";
import { download, offerFileChoice } from "./files.js";
import { readForm, rememberForm } from "./forms.js";
import { causeOf } from "./messages.js";
import { IMPORTED, isUnsaved, keysUnder, saveText } from "./storage.js";
import { counted, listed, today } from "./words.js";

/** @type {[key: RegExp, noun: string, plural?: string][]} The first that matches names an entry. */
const KINDS = [
  [/^hex\.game\./, "Hex game"],
  [/^study\.game\./, "study", "studies"],
  [/^chemhex\.game\./, "ChemHex game"],
  [/^chemhex\.notebook\./, "molecule"],
  [/^learn\.done\./, "tick"],
  [/^/, "setting"],
];

/** @type {[key: string, text: string][]} An imported file's settings that differ from those here. */
let offered = [];

export function offerSettings() {
  const themeForm = byId("theme-form", HTMLFormElement);
  const showTheme = () => {
    document.documentElement.dataset.theme = readForm(themeForm).theme;
  };
  rememberForm("appearance", themeForm, showTheme);
  showTheme();

  byId("settings-dialog", HTMLElement).addEventListener("opening", () => report(""));
  singleAction("export", () => {
    const name = `sixsides-${today()}.json`;
    download(name, "application/json", writeBackup());
    report(`Look for ${name} in your downloads.`);
  });
  action("take-settings", () => {
    const taken = offered.filter(([key, text]) => saveText(key, text));
    byId("import", HTMLElement).focus();
    report(`Took ${counted(taken.length, "setting")} from the file.`);
    dispatchEvent(new Event(IMPORTED));
  });
  offerFileChoice("import", async (file) => {
    try {
      const entries = await readBackup(file);
      const fates = mergeBackup(entries);
      const others = Object.entries(entries).filter(([key]) => fates.different.includes(key));
      report(importText(fates), others);
      dispatchEvent(new Event(IMPORTED));
    } catch (error) {
      report(`That file cannot be imported: ${causeOf(error)}. Nothing has changed.`);
    }
  });
}

/**
 * @param {string} news
 * @param {typeof offered} settings
 */
function report(news, settings = []) {
  offered = settings;
  const offer = byId("take-settings", HTMLElement);
  offer.hidden = !offered.length;
  const keys = keysUnder("");
  const [saved, unsaved] = [keys.filter((key) => !isUnsaved(key)), keys.filter(isUnsaved)];
  byId("stored", HTMLElement).textContent = [
    `This browser keeps ${inventory(saved) || "nothing yet"}.`,
    unsaved.length ? `It could not save ${inventory(unsaved)}: export before you leave.` : "",
  ].join(" ");
  const outcome = byId("backup-outcome", HTMLElement);
  outcome.textContent = news;
  if (news) (offered.length ? offer : outcome).scrollIntoView({ block: "nearest" });
}

/** @param {ReturnType<typeof mergeBackup>} fates */
function importText({ added, advanced, present, different, refused }) {
  return [
    added.length ? `Added ${inventory(added)}.` : "",
    advanced.length ? `Brought ${inventory(advanced)} up to date.` : "",
    added.length || advanced.length ? "" : "Nothing was added.",
    present.length ? `Already here: ${inventory(present)}.` : "",
    different.length ? `Kept this browser’s own choice for ${inventory(different)}.` : "",
    refused.length
      ? `Storage is full or blocked, and did not take ${inventory(refused)}. ` +
        "Keep the file, and import it again when there is room."
      : "",
  ]
    .filter(Boolean)
    .join(" ");
}

/**
 * "2 Hex games and 1 study".
 * @param {string[]} keys
 */
function inventory(keys) {
  const kinds = keys.map((key) => KINDS.find(([pattern]) => pattern.test(key)));
  const counts = KINDS.flatMap((kind) => {
    const count = kinds.filter((other) => other === kind).length;
    return count ? counted(count, kind[1], kind[2]) : [];
  });
  return listed(counts);
}
