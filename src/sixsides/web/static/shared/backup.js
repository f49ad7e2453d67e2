/** All that is stored, as one file. Entries travel as their text, so damaged ones survive too. */

import { textOf } from "./files.js";
import { isWords } from "./format.js";
import { attempt, isUnsaved, keysUnder, loadText, saveText, token } from "./storage.js";

const FORMAT = "sixsides-backup";
const VERSION = 1;
/** Browsers store about five million characters, and JSON may spend six bytes on one. */
const MOST_BYTES = 50_000_000;
const SHELF = /^\w+\.game\./;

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
  if (file.size > MOST_BYTES) throw new Error(`it is larger than ${MOST_BYTES / 1e6} MB`);
  const text = await textOf(file);
  const backup = attempt(() => JSON.parse(text));
  if (!backup && text.includes(FORMAT)) throw new Error("it is damaged or cut short");
  if (backup?.format !== FORMAT) throw new Error("it was not made by Export");
  const { version, entries } = backup;
  if (Number.isInteger(version) && version > VERSION)
    throw new Error("it was made by a newer Sixsides");
  const isTable = entries instanceof Object && !Array.isArray(entries);
  if (version !== VERSION || !isTable || !isWords(Object.values(entries)))
    throw new Error("it is damaged");
  return entries;
}

/**
 * Add what storage lacks, and change nothing that it has.
 * @param {Record<string, string>} entries
 * @returns {Record<"added" | "present" | "refused", string[]>} The entries' keys, by their fate.
 */
export function mergeBackup(entries) {
  const savedGames = keysUnder("").filter((key) => SHELF.test(key) && !isUnsaved(key));
  // An earlier import may have given a game another key, so games are known by their text.
  const known = new Set(savedGames.map((key) => loadText(key)));
  /** @type {ReturnType<typeof mergeBackup>} */
  const fates = { added: [], present: [], refused: [] };
  for (const [key, text] of Object.entries(entries)) {
    const [shelf, own] = [SHELF.exec(key)?.[0], loadText(key)];
    const isFree = own === null || (own === text && isUnsaved(key));
    if (shelf ? known.has(text) : !isFree) fates.present.push(key);
    else if (saveText(isFree ? key : `${shelf}${token()}`, text)) fates.added.push(key);
    else fates.refused.push(key);
  }
  return fates;
}
