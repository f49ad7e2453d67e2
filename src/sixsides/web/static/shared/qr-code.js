/** Drawing a QR code that the server has worked out. */

import { svg } from "./dom.js";
import { t } from "./language.js";

/** The blank border that a camera needs, in the code's squares. */
const QUIET_ZONE = 4;

/** @param {string[]} rows */
export function drawCode(rows) {
  const side = rows.length + 2 * QUIET_ZONE;
  const runs = rows.flatMap((row, y) =>
    [...row.matchAll(/1+/g)].map(({ 0: run, index }) => `M${index} ${y + 0.5}h${run.length}`),
  );
  const viewBox = `${-QUIET_ZONE} ${-QUIET_ZONE} ${side} ${side}`;
  const name = { role: "img", "aria-label": t("QR code of the link") };
  return svg("svg", { viewBox, ...name }, svg("path", { d: runs.join("") }));
}
