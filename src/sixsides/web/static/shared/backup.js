/** All that is stored, as one file. Entries travel as their text, so damaged ones survive too. */

import { textOf } from "./files.js";
import { isWords } from "./format.js";
import { t } from "./language.js";
import { attempt, isUnsaved, keysUnder, loadText, saveText, token } from "./storage.js";

const FORMAT = "sixsides-backup";
const VERSION = 1;
/** Browsers store about five million characters, and JSON may spend six bytes on one. */
const MOST_BYTES = 50_000_000;
const SHELF = /^\w+\.game\./;
/** To have one is all that counts, whenever and however it was earned. */
const ACHIEVEMENT = /^(learn\.done|chemhex\.notebook)\./;

export function writeBackup() {
  const entries = Object.fromEntries(
    keysUnder("")
      .sort()
      .map((key) => [key, loadText(key)]),
  );
  return `${JSON.stringify({ format: FORMAT, version: VERSION, entries }, null, 2)}\n`;
}

/**
 * Rejects, naming the cause, unless the whole file is sound.
 * @param {Blob} file
 * @returns {Promise<Record<string, string>>}
 */
export async function readBackup(file) {
  if (file.size > MOST_BYTES)
    throw new Error(t("it is larger than {megabytes} MB", { megabytes: MOST_BYTES / 1e6 }));
  const text = await textOf(file);
  const backup = attempt(() => JSON.parse(text));
  if (!backup && text.includes(FORMAT)) throw new Error(t("it is damaged or cut short"));
  if (backup?.format !== FORMAT) throw new Error(t("it was not made by Export"));
  const { version, entries } = backup;
  if (Number.isInteger(version) && version > VERSION)
    throw new Error(t("it was made by a newer Sixsides"));
  const isTable = entries instanceof Object && !Array.isArray(entries);
  if (version !== VERSION || !isTable || !isWords(Object.values(entries)))
    throw new Error(t("it is damaged"));
  return entries;
}

/** @typedef {"added" | "advanced" | "present" | "different" | "refused"} Fate */

/**
 * Add what storage lacks, and lose nothing that it has.
 * @param {Record<string, string>} entries
 * @returns {Record<Fate, string[]>} The entries' keys, by their fate.
 */
export function mergeBackup(entries) {
  const savedGames = keysUnder("").filter((key) => SHELF.test(key) && !isUnsaved(key));
  // An earlier import may have given a game another key, so games are known by their text.
  const known = new Set(savedGames.map((key) => loadText(key)));
  /** @type {Record<Fate, string[]>} */
  const fates = { added: [], advanced: [], present: [], different: [], refused: [] };
  for (const [key, text] of Object.entries(entries)) {
    fates[SHELF.test(key) && known.has(text) ? "present" : merge(key, text)].push(key);
  }
  return fates;
}

/**
 * @param {string} key
 * @param {string} text
 * @returns {Fate}
 */
function merge(key, text) {
  /** @type {(place: string, fate: Fate) => Fate} */
  const put = (place, fate) => (saveText(place, text) ? fate : "refused");
  const [shelf, ownText] = [SHELF.exec(key)?.[0], loadText(key)];
  if (ownText === null || (ownText === text && isUnsaved(key))) return put(key, "added");
  const [own, theirs] = [ownText, text].map((it) => attempt(() => JSON.parse(it)));
  if (!shelf) return ownText === text || ACHIEVEMENT.test(key) ? "present" : "different";
  if (!isUnsaved(key) && own?.version === theirs?.version) {
    if (goesOnFrom(own?.game, theirs?.game)) return "present";
    if (goesOnFrom(theirs?.game, own?.game)) return put(key, "advanced");
  }
  return put(`${shelf}${token()}`, "added");
}

/**
 * Of two states of one entry, whether the first has all that the second has.
 * @param {any} later
 * @param {any} earlier
 */
function goesOnFrom(later, earlier) {
  /** @type {(a: unknown, b: unknown) => boolean} */
  const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);
  if (!later || !earlier) return false;
  if (same(later, earlier)) return true;
  const count = earlier.moves?.length;
  const hasGoneOn = !earlier.resigned && (later.moves?.length > count || Boolean(later.resigned));
  return hasGoneOn && same(later.moves?.slice?.(0, count), earlier.moves);
}
