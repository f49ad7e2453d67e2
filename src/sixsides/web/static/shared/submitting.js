/** Forms that the server may refuse. */

import { byId } from "./dom.js";
import { sentenceOf } from "./messages.js";

/**
 * Ask for a name only of a browser that has none.
 * @param {string} id The field's.
 * @param {boolean} isWanted
 */
export function askForName(id, isWanted) {
  byId(id, HTMLInputElement).disabled = !isWanted;
  byId(`${id}-field`, HTMLElement).hidden = !isWanted;
}

/**
 * Do what a dialog's form asks, once however often it is pressed, and say there why that failed.
 * @param {string} id The place for the reason.
 * @param {() => Promise<unknown>} act
 */
export async function submit(id, act) {
  const outcome = byId(id, HTMLElement);
  if (outcome.hasAttribute("data-busy")) return;
  outcome.textContent = "";
  outcome.toggleAttribute("data-busy", true);
  try {
    await act();
  } catch (error) {
    outcome.textContent = sentenceOf(error);
    outcome.scrollIntoView({ block: "nearest" });
  } finally {
    outcome.toggleAttribute("data-busy", false);
  }
}
