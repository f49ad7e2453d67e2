/** The real molecules that the player has found, each stored under its English name. */

import { byId, html } from "../shared/dom.js";
import { LANGUAGE, t } from "../shared/language.js";
import { keysUnder, loadOrEmpty, save } from "../shared/storage.js";
import { drawMolecule } from "./drawing.js";
import { moleculeName } from "./wording.js";

/** @import { ChemView } from "#api" */

const KEY = "chemhex.notebook.";

/**
 * Note the molecule that the last move completed, if it is a real one.
 * @param {ChemView} view
 * @returns {boolean} Whether it is new.
 */
export function noteDiscovery({ last, cells }) {
  const name = last?.molecule?.name;
  if (!name || loadOrEmpty(KEY + name).parts) return false;
  const parts = Object.entries(last.removed).map(([cell, atom]) => {
    const { q, r } = cells[Number(cell)] ?? { q: 0, r: 0 };
    return { q, r, atom };
  });
  save(KEY + name, { formula: last.molecule?.formula, parts });
  return true;
}

export function drawNotebook() {
  const entries = keysUnder(KEY)
    .sort((a, b) => moleculeName(a).localeCompare(moleculeName(b), LANGUAGE))
    .map(drawEntry);
  byId("notebook", HTMLElement).replaceChildren(...entries);
  byId("found-count", HTMLElement).textContent = `${entries.length}`;
}

/** @param {string} name */
function drawEntry(name) {
  const { formula, parts } = loadOrEmpty(KEY + name);
  const heading = html("b", {}, moleculeName(name));
  try {
    return html("li", {}, drawMolecule(parts), heading, html("small", {}, formula));
  } catch {
    return html("li", {}, heading, html("small", {}, t("Its picture is damaged.")));
  }
}
