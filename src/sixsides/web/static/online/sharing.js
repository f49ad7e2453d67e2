/** A link for another device, with its QR code. */

import { offerCopying } from "../shared/copying.js";
import { byId } from "../shared/dom.js";
import { drawCode } from "../shared/qr-code.js";

/** @import { SharedLink } from "#api" */

offerCopying("link");

/** @param {SharedLink | null} shared Null clears it. */
export function showLink(shared) {
  byId("share-link", HTMLInputElement).value = shared?.link ?? "";
  byId("share-status", HTMLElement).textContent = "";
  byId("local-link", HTMLElement).hidden = !shared?.is_local;
  byId("qr-code", HTMLElement).replaceChildren(...(shared ? [drawCode(shared.qr_code)] : []));
}
