/** From what a person drops or chooses to what is sent, a parcel a request. */

import { LANGUAGE, t } from "../shared/language.js";
import { isArchive, pack } from "./tar.js";

/** So few go one by one, and then a file with no game in it is named, whatever it is called. */
const MOST_SENT_SINGLY = 8;
const BUNDLE_FILES = 2000;
const BUNDLE_BYTES = 8 * 2 ** 20;
const READ_AT_ONCE = 50;
const HIDDEN = /\/(\.|__MACOSX\/)/;
const byName = new Intl.Collator(LANGUAGE, { numeric: true });

/** The name of several files together. The server puts it before each one's own. */
export const BUNDLE = t("Your files");

/**
 * @typedef {object} Parcel
 * @property {string} name
 * @property {number} files How many it holds.
 * @property {Blob} [content]
 * @property {string} [refusal] Why it has no content.
 */

/**
 * With those inside folders. Call it during the drop, after which the browser forgets them.
 * @param {DataTransfer} dropped
 * @returns {Promise<File[]>}
 */
export async function droppedFiles(dropped) {
  const found = [...dropped.items].map((item) => {
    const entry = item.webkitGetAsEntry();
    return entry?.isDirectory ? filesUnder(entry) : (item.getAsFile() ?? []);
  });
  return (await Promise.all(found)).flat();
}

/**
 * @param {FileSystemEntry} entry
 * @returns {Promise<File[]>} Each is named by its path.
 */
async function filesUnder(entry) {
  if (entry.isFile) {
    /** @type {File[]} */
    const parts = await new Promise((resolve) =>
      /** @type {FileSystemFileEntry} */ (entry).file(
        (file) => resolve([file]),
        () => resolve([]),
      ),
    );
    return [new File(parts, entry.fullPath.slice(1))];
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  const found = [];
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const some = await new Promise((resolve) => reader.readEntries(resolve, () => resolve([])));
    if (!some.length) return found.flat(2);
    found.push(await Promise.all(some.filter(({ name }) => name[0] !== ".").map(filesUnder)));
  }
}

/**
 * @param {File[]} files
 * @param {number} mostBytes Of one request.
 * @returns {AsyncGenerator<Parcel>} They account for every file.
 */
export async function* parcelsOf(files, mostBytes) {
  const isBundled = files.length > MOST_SENT_SINGLY || files.some((it) => pathOf(it).includes("/"));
  const sorted = files.toSorted((a, b) => byName.compare(pathOf(a), pathOf(b)));
  /** @type {import("./tar.js").Member[]} */
  let members = [];
  let bytes = 0;
  const bundle = async () => ({
    name: BUNDLE,
    files: members.length,
    content: await pack(members),
  });
  for await (const { name, content, refusal } of contentsOf(sorted, mostBytes)) {
    if (!content) yield { name, files: 1, refusal };
    else if (!isBundled || content.length > BUNDLE_BYTES || isArchive(content)) {
      yield { name, files: 1, content: new Blob([content]) };
    } else {
      members.push({ name, content });
      bytes += content.length;
      if (members.length < BUNDLE_FILES && bytes < BUNDLE_BYTES) continue;
      yield await bundle();
      [members, bytes] = [[], 0];
    }
  }
  if (members.length) yield await bundle();
}

/**
 * Small files are read several at a time, since each read is mostly waiting.
 * @param {File[]} files
 * @param {number} mostBytes
 */
async function* contentsOf(files, mostBytes) {
  for (let start = 0; start < files.length; start += READ_AT_ONCE) {
    const some = files.slice(start, start + READ_AT_ONCE);
    const early = some.map((it) => it.size < BUNDLE_BYTES / READ_AT_ONCE && read(it, mostBytes));
    for (const [at, file] of some.entries()) yield await (early[at] || read(file, mostBytes));
  }
}

/**
 * @param {File} file
 * @param {number} mostBytes
 * @returns {Promise<{name: string, content?: Uint8Array<ArrayBuffer>, refusal?: string}>}
 */
async function read(file, mostBytes) {
  const name = pathOf(file);
  if (HIDDEN.test(name)) return { name };
  if (file.size > mostBytes) {
    const most = Math.floor(mostBytes / 2 ** 20);
    return { name, refusal: t("it is larger than {most} MB: split it, or pack it", { most }) };
  }
  try {
    return { name, content: new Uint8Array(await file.arrayBuffer()) };
  } catch {
    return { name, refusal: t("it cannot be read") };
  }
}

/** @param {File} file */
function pathOf(file) {
  return file.webkitRelativePath || file.name;
}
