/** Versioned values in the browser's storage, which may be blocked, full or damaged. */

import { t } from "./language.js";
import { warn } from "./messages.js";

const VERSION = 1;
/** The window's event for when an import has added to storage. */
export const IMPORTED = "sixsides-imported";
const MEMBER_KEY = "sixsides-member";

/** @type {{id: string, name: string} | undefined} The club's member who has this device. */
export const MEMBER = storedMember();
/** Each member has storage of their own, so that the next child on a tablet inherits nothing. */
const PREFIX = MEMBER ? `sixsides-${MEMBER.id}.` : "sixsides.";
// The device may have changed hands in another tab, or while this page slept.
for (const type of ["storage", "pageshow"]) {
  addEventListener(type, () => storedMember()?.id === MEMBER?.id || location.reload());
}

/** @typedef {"localStorage" | "sessionStorage"} Area The second belongs to one tab. */

/** @type {Map<string, string>} What storage refused. This page still reads and exports it. */
const unsaved = new Map();
// What another tab has written since must not be hidden, or written over.
addEventListener("storage", ({ key }) => forgetUnsaved(key?.slice(PREFIX.length) ?? ""));

/**
 * The stored value, or null if there is none. Throws, naming the cause, if it is damaged.
 * @param {string} key
 * @param {Area} area
 */
export function load(key, area = "localStorage") {
  const text = loadText(key, area);
  return text === null ? null : parseValue(text);
}

/**
 * For values that can be done without, such as preferences.
 * @param {string} key
 * @param {Area} area
 */
export function loadOrEmpty(key, area = "localStorage") {
  return attempt(() => load(key, area)) ?? {};
}

/**
 * @param {string} key
 * @param {Area} area
 */
export function loadText(key, area = "localStorage") {
  const kept = area === "localStorage" ? unsaved.get(key) : undefined;
  return kept ?? attempt(() => window[area].getItem(PREFIX + key)) ?? null;
}

/**
 * Throws, naming the cause, if the text is damaged.
 * @param {string} text
 * @returns {Record<string, any>}
 */
function parseValue(text) {
  const stored = attempt(() => JSON.parse(text));
  if (typeof stored?.version !== "number") throw new Error(t("its text is damaged"));
  if (stored.version !== VERSION) throw new Error(t("it was saved by a newer Sixsides"));
  const { version: _, ...value } = stored;
  return value;
}

/**
 * If storage refuses the value, the player is told.
 * @param {string} key
 * @param {object} value
 */
export function save(key, value) {
  const text = textFor(value);
  if (saveText(key, text)) return;
  unsaved.set(key, text);
  warn(t("This browser’s storage is full or blocked. To keep your work, export it in Settings."));
}

/**
 * @param {string} key
 * @param {string} text
 * @returns {boolean} Whether storage took it.
 */
export function saveText(key, text) {
  try {
    localStorage.setItem(PREFIX + key, text);
  } catch {
    return false;
  }
  forgetUnsaved(key);
  return true;
}

/**
 * Keep a value through a reload, if there is room. It is never the only copy of a game.
 * @param {string} key
 * @param {object} value
 */
export function saveForTab(key, value) {
  attempt(() => {
    sessionStorage.removeItem(PREFIX + key); // No copy is better than a stale one.
    sessionStorage.setItem(PREFIX + key, textFor(value));
  });
}

/**
 * The room that this makes goes to what was refused.
 * @param {string} key
 */
export function remove(key) {
  forgetUnsaved(key);
  attempt(() => localStorage.removeItem(PREFIX + key));
  for (const [waiting, text] of unsaved) saveText(waiting, text);
}

/** @param {string} key */
function forgetUnsaved(key) {
  if (unsaved.delete(key) && !unsaved.size) warn();
}

/** @param {string} key */
export function isUnsaved(key) {
  return unsaved.has(key);
}

/**
 * What follows `start` in each key that begins with it.
 * @param {string} start
 */
export function keysUnder(start) {
  const stored = (attempt(() => Object.keys(localStorage)) ?? [])
    .filter((key) => key.startsWith(PREFIX))
    .map((key) => key.slice(PREFIX.length));
  return [...new Set([...stored, ...unsaved.keys()])]
    .filter((key) => key.startsWith(start))
    .map((key) => key.slice(start.length));
}

/**
 * It takes effect when the page is next loaded.
 * @param {{id: string, name: string}} [member]
 * @returns {boolean} Whether storage took it.
 */
export function setMember(member) {
  attempt(() => {
    if (member) localStorage.setItem(MEMBER_KEY, textFor({ id: member.id, name: member.name }));
    else localStorage.removeItem(MEMBER_KEY);
  });
  return storedMember()?.id === member?.id;
}

function storedMember() {
  const { id, name } = attempt(() => parseValue(`${localStorage.getItem(MEMBER_KEY)}`)) ?? {};
  return typeof id === "string" ? { id, name: `${name}` } : undefined;
}

/** For keys that no other tab will choose. `randomUUID` needs a secure context. */
export function token() {
  return crypto.getRandomValues(new BigUint64Array(1)).join("");
}

/** @param {object} value */
function textFor(value) {
  return JSON.stringify({ version: VERSION, ...value });
}

/**
 * @template T
 * @param {() => T} act
 * @returns {T | undefined} Nothing, if it throws.
 */
export function attempt(act) {
  try {
    return act();
  } catch {
    return undefined;
  }
}
