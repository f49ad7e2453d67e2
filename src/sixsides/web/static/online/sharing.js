/** A link for another device, with its QR code. */

import { offerCopying } from "../shared/copying.js";
import { byId, svg } from "../shared/dom.js";
import { t } from "../shared/language.js";

/** @import { SharedLink } from "#api" */

/** The blank border that a camera needs, in the code's squares. */
const QUIET_ZONE = 4;

offerCopying("link");

/** @param {SharedLink | null} shared Null clears it. */
export function showLink(shared) {
  byId("share-link", HTMLInputElement).value = shared?.link ?? "";
  byId("share-status", HTMLElement).textContent = "";
  byId("local-link", HTMLElement).hidden = !shared?.is_local;
  byId("qr-code", HTMLElement).replaceChildren(...(shared ? [drawCode(shared.qr_code)] : []));
}

/** @param {string[]} rows */
function drawCode(rows) {
  const side = rows.length + 2 * QUIET_ZONE;
  const runs = rows.flatMap((row, y) =>
    [...row.matchAll(/1+/g)].map(({ 0: run, index }) => `M${index} ${y + 0.5}h${run.length}`),
  );
  const viewBox = `${-QUIET_ZONE} ${-QUIET_ZONE} ${side} ${side}`;
  const name = { role: "img", "aria-label": t("QR code of the link") };
  return svg("svg", { viewBox, ...name }, svg("path", { d: runs.join("") }));
}
