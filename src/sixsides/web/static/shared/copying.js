/** The Copy button beside a link. */

import { action, byId } from "./dom.js";
import { t } from "./language.js";

/**
 * @param {string} name The button is copy-NAME, and its field is share-NAME.
 * @param {() => string | undefined} [wholeText] If the field has lost its line breaks.
 */
export function offerCopying(name, wholeText) {
  action(`copy-${name}`, () => {
    const field = byId(`share-${name}`, HTMLInputElement);
    /** @param {ClipboardEvent} event */
    const copy = (event) => {
      event.clipboardData?.setData("text/plain", wholeText?.() ?? field.value);
      event.preventDefault();
    };
    // The clipboard's own API needs a secure context, which a classroom's address is not.
    field.select();
    document.addEventListener("copy", copy);
    const outcome = document.execCommand("copy") ? t("Copied.") : t("Selected, for you to copy.");
    document.removeEventListener("copy", copy);
    byId("share-status", HTMLElement).textContent = outcome;
  });
}
