/** Pictures of atoms. Neighbouring cells' centres are two units apart. */

import { svg } from "../shared/dom.js";

/** @import { AtomView } from "#api" */

/** @type {Record<string, number>} */
const RADII = { H: 0.5, He: 0.54, O: 0.57, N: 0.58, C: 0.59 };

/**
 * @param {{q: number, r: number}} cell
 * @returns {[number, number]}
 */
export function centreOf({ q, r }) {
  return [2 * q + r, Math.sqrt(3) * r];
}

/**
 * A group whose origin is at the cell's centre.
 * @param {{q: number, r: number}} cell
 * @param {SVGElement[]} children
 */
export function at(cell, ...children) {
  return svg("g", { transform: `translate(${centreOf(cell)})` }, ...children);
}

/**
 * A ball with its symbol. A joined bond is a rod to the cell's side, and an open one ends in a ring.
 * @param {AtomView} atom
 * @param {string} kind More classes.
 */
export function drawAtom({ symbol, bonds, open_bonds }, kind = "") {
  const r = RADII[symbol] ?? 0.6;
  /** @param {number} side */
  const bond = (side) => {
    const transform = `rotate(${60 * side})`;
    if (!open_bonds.includes(side))
      return svg("path", { class: "joined", d: "M0 0H1.01", transform });
    return svg(
      "g",
      { class: "open", transform },
      svg("path", { d: "M0 0H.75" }),
      svg("circle", { cx: 0.87, r: 0.14 }),
    );
  };
  return svg(
    "g",
    { class: `atom ${kind}`, "data-element": symbol },
    ...bonds.map(bond),
    svg("circle", { class: "ball", r }),
    svg("circle", { r, fill: "url(#gloss)" }),
    drawText(symbol, "symbol"),
  );
}

/**
 * Browsers set very small type badly, so it is set at full size and scaled.
 * @param {string} text
 * @param {string} kind
 */
export function drawText(text, kind) {
  return svg("text", { class: kind, transform: "scale(0.033)" }, text);
}

/**
 * A whole molecule, in a picture of its own.
 * @param {{q: number, r: number, atom: AtomView}[]} parts
 */
export function drawMolecule(parts) {
  const centres = parts.map(centreOf);
  const [xs, ys] = [centres.map(([x]) => x), centres.map(([, y]) => y)];
  const middle = (/** @type {number[]} */ all) => (Math.min(...all) + Math.max(...all)) / 2;
  const span = (/** @type {number[]} */ all) => Math.max(...all) - Math.min(...all) + 1.4;
  const size = Math.max(span(xs), span(ys), 5);
  const viewBox = `${middle(xs) - size / 2} ${middle(ys) - size / 2} ${size} ${size}`;
  return svg(
    "svg",
    { viewBox, "aria-hidden": "true" },
    ...parts.map((part) => at(part, drawAtom(part.atom))),
  );
}
