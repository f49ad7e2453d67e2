/** What every page's Settings has: the theme, the language, and exporting and importing. */

import { mergeBackup, readBackup, writeBackup } from "./backup.js";
import { action, byId, singleAction } from "./dom.js";
import { download, offerFileChoice } from "./files.js";
import { readForm, rememberForm } from "./forms.js";
import { t, tn } from "./language.js";
import { causeOf } from "./messages.js";
import { IMPORTED, isUnsaved, keysUnder, saveText } from "./storage.js";
import { listed, today } from "./words.js";

const YEAR_SECONDS = 365 * 24 * 3600;

/** @type {[key: RegExp, counted: (count: number) => string][]} The first that matches names an entry. */
const KINDS = [
  [/^hex\.game\./, (count) => tn("{count:,} Hex game", "{count:,} Hex games", count)],
  [/^study\.game\./, (count) => tn("{count:,} study", "{count:,} studies", count)],
  [/^chemhex\.game\./, (count) => tn("{count:,} ChemHex game", "{count:,} ChemHex games", count)],
  [/^chemhex\.notebook\./, (count) => tn("{count:,} molecule", "{count:,} molecules", count)],
  [/^learn\.done\./, (count) => tn("{count:,} tick", "{count:,} ticks", count)],
  [/^/, (count) => tn("{count:,} setting", "{count:,} settings", count)],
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
  offerLanguages();

  byId("settings-dialog", HTMLElement).addEventListener("opening", () => report(""));
  singleAction("export", () => {
    const name = `sixsides-${today()}.json`;
    download(name, "application/json", writeBackup());
    report(t("Look for {name} in your downloads.", { name }));
  });
  action("take-settings", () => {
    const taken = offered.filter(([key, text]) => saveText(key, text));
    byId("import", HTMLElement).focus();
    report(
      tn(
        "Took {count:,} setting from the file.",
        "Took {count:,} settings from the file.",
        taken.length,
      ),
    );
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
      report(
        t("That file cannot be imported: {cause}. Nothing has changed.", { cause: causeOf(error) }),
      );
    }
  });
}

/** The choice is a cookie, since the server writes most of the words. */
function offerLanguages() {
  const select = byId("language", HTMLSelectElement);
  byId("settings-dialog", HTMLElement).addEventListener("opening", () => {
    select.value = /(?:^|; )language=(\w+)/.exec(document.cookie)?.[1] ?? "";
    select.selectedIndex = Math.max(select.selectedIndex, 0);
  });
  select.addEventListener("change", () => {
    const seconds = select.value ? YEAR_SECONDS : 0;
    // biome-ignore lint/suspicious/noDocumentCookie: a classroom's address has no Cookie Store.
    document.cookie = `language=${select.value}; path=/; max-age=${seconds}; SameSite=Lax`;
    location.reload();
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
    saved.length
      ? t("This browser keeps {things}.", { things: inventory(saved) })
      : t("This browser keeps nothing yet."),
    unsaved.length
      ? t("It could not save {things}: export before you leave.", { things: inventory(unsaved) })
      : "",
  ].join(" ");
  const outcome = byId("backup-outcome", HTMLElement);
  outcome.textContent = news;
  if (news) (offered.length ? offer : outcome).scrollIntoView({ block: "nearest" });
}

/** @param {ReturnType<typeof mergeBackup>} fates */
function importText({ added, advanced, present, different, refused }) {
  return [
    added.length ? t("Added {things}.", { things: inventory(added) }) : "",
    advanced.length ? t("Brought {things} up to date.", { things: inventory(advanced) }) : "",
    added.length || advanced.length ? "" : t("Nothing was added."),
    present.length ? t("Already here: {things}.", { things: inventory(present) }) : "",
    different.length
      ? t("Kept this browser’s own choice for {things}.", { things: inventory(different) })
      : "",
    refused.length
      ? t(
          "Storage is full or blocked, and did not take {things}. Keep the file, and import it again when there is room.",
          { things: inventory(refused) },
        )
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
    return count ? kind[1](count) : [];
  });
  return listed(counts);
}
