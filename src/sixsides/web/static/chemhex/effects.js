/** Showing what a move did. The board already stands as it ends up, and this plays over it. */

import { svg } from "../shared/dom.js";
import { at, centreOf, drawAtom, drawText } from "./drawing.js";
import { moleculeName } from "./wording.js";

/** @import { ChemView } from "#api" */

const MYSTERY = { symbol: "?", name: "", bonds: [], open_bonds: [] };
const SHOWN_MILLISECONDS = 2400;

/**
 * @param {SVGElement} layer
 * @param {ChemView} view
 */
export function showReaction(layer, { cells, last }) {
  const origin = last && cells[last.cell];
  layer.replaceChildren();
  if (!last || !origin) return;
  const scene = svg("g", { class: last.was_mystery ? "scene after-mystery" : "scene" }); // Not words.

  for (const [index, atom] of Object.entries(last.removed)) {
    const cell = cells[Number(index)] ?? origin;
    const picture = drawAtom(atom, last.is_blast ? "blasted" : "completed");
    const [x, y] = centreOf({ q: cell.q - origin.q, r: cell.r - origin.r });
    picture.style.setProperty("--away", `${x}px ${y}px`); // Not words.
    scene.append(at(cell, picture));
  }
  if (last.is_blast) {
    scene.append(
      at(origin, svg("circle", { class: "shockwave", r: 3 }), drawAtom(last.became, "bursting")),
    );
  }
  if (last.was_mystery) scene.append(at(origin, drawAtom(MYSTERY, "unmasking")));
  if (last.points) {
    const { molecule } = last;
    const lines = [
      ...(molecule?.name ? [moleculeName(molecule.name)] : []),
      `${molecule?.formula ?? ""} +${last.points}`,
    ];
    // Towards the middle, so that a long name stays on the board.
    const [x, y] = centreOf(origin);
    const texts = lines.map((line, row) =>
      svg(
        "g",
        { transform: `translate(${x / 3} ${0.7 * y - 1.6 + 1.25 * row})` },
        drawText(line, "cheer"),
      ),
    );
    scene.append(svg("g", { class: "cheering" }, ...texts));
  }
  layer.append(scene);
  setTimeout(() => scene.remove(), SHOWN_MILLISECONDS);
}
