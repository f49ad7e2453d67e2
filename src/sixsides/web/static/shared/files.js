/** Files to and from the player's device. */

import { action, byId, html } from "./dom.js";
import { t } from "./language.js";

const KEPT_MILLISECONDS = 60_000;

/**
 * @param {string} name
 * @param {string} type
 * @param {string | Blob} content
 */
export function download(name, type, content) {
  const href = URL.createObjectURL(new Blob([content], { type }));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_MILLISECONDS);
}

/**
 * Make a button ask for a file.
 * @param {string} id The button's. Its hidden input is ID-file.
 * @param {(file: File) => void} take
 */
export function offerFileChoice(id, take) {
  const input = byId(`${id}-file`, HTMLInputElement);
  action(id, () => input.click());
  input.addEventListener("change", () => {
    if (input.files?.[0]) take(input.files[0]);
    input.value = ""; // Or the same file could not be chosen again.
  });
}

/**
 * Unlike `file.text()`, a FileReader follows a UTF-16 byte order mark.
 * @param {Blob} file
 * @returns {Promise<string>}
 */
export function textOf(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(`${reader.result}`);
    reader.onerror = () => reject(new Error(t("it cannot be read")));
    reader.readAsText(file);
  });
}
