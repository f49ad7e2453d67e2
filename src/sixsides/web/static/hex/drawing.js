/** Pictures of a Hex board's parts. A cell's own are drawn round the origin. */

import { svg } from "../shared/dom.js";
import { pointList } from "./layout.js";
import { COLOURS } from "./view.js";

/** @typedef {import("./board.js").Colour} Colour */
/** @typedef {import("./layout.js").Layout} Layout */

const TILE_RADIUS = 0.93;
const CORNERS = [0, 1, 2, 3, 4, 5];
const STAR = "M0-.62Q.1-.1.62 0 .1.1 0 .62-.1.1-.62 0-.1-.1 0-.62z";

/** @param {Colour} colour */
export function drawStone(colour, kind = "stone") {
  return svg("use", { href: `#${colour}-stone`, class: kind, transform: "scale(0.76)" });
}

/** The gold ring on the last stone. */
export function drawRing() {
  return ["ring-edge", "ring"].map((kind) => svg("circle", { class: kind, r: 0.72 }));
}

export function drawStarPoint() {
  return svg("circle", { class: "star-point", r: 0.17 });
}

export function drawHint() {
  return svg("path", { class: "hint", d: STAR });
}

/**
 * The layer of a cell that a page's note colours.
 * @param {Layout} layout
 */
export function drawWash(layout) {
  return svg("polygon", { points: pointList(CORNERS.map((at) => layout.corner(at, TILE_RADIUS))) });
}

/** @param {string[]} lines */
export function drawLines(lines) {
  return lines.map((line, index) => {
    const [drop, scale] = lines.length === 1 ? [0, 0.04] : index ? [0.36, 0.026] : [-0.16, 0.036];
    const transform = `translate(0 ${drop}) scale(${scale})`;
    return svg("text", { class: "note", transform }, index ? ` ${line}` : line);
  });
}

/**
 * The base under the cells, its four coloured rims, and the coordinates.
 * @param {Layout} layout
 * @param {string[][]} rows
 */
export function drawFrame(layout, rows) {
  const rims = layout.rims();
  const frame = svg(
    "g",
    { "aria-hidden": "true" },
    svg("polygon", { class: "shadow", points: pointList(rims.flat()) }),
    ...rims.map((rim, side) =>
      svg("polyline", { class: `rim ${COLOURS[side % 2]}`, points: pointList(rim) }),
    ),
    svg("polygon", { class: "base", points: pointList(rims.flat()) }),
  );
  if (layout.labelled) {
    const { columns, rows: numbers } = layout.labels();
    /** @type {(point: [number, number], text: string) => SVGElement} */
    const label = ([x, y], text) =>
      svg("text", { class: "coordinate", transform: `translate(${x} ${y}) scale(0.035)` }, text);
    frame.append(
      ...columns.map((point, column) => label(point, rows[0]?.[column]?.charAt(0) ?? "")),
      ...numbers.map((point, row) => label(point, `${row + 1}`)),
    );
  }
  return frame;
}

/**
 * An empty cell. On an edge it has its owner's tint and mark, and a corner is half of each.
 * @param {Layout} layout
 * @param {Colour[]} owners
 * @param {number} column
 * @param {number} row
 */
export function drawTile(layout, owners, column, row) {
  /** @type {(corners: number[], kind: string, size?: number) => SVGElement} */
  const shape = (corners, kind, size = TILE_RADIUS) => {
    // A half number is the middle of a side, which is nearer to the centre than a corner is.
    const points = corners.map((at) => layout.corner(at, at % 1 ? size * 0.866 : size));
    return svg("polygon", { class: kind, points: pointList(points) });
  };
  const parts = [shape(CORNERS, "target", 1), shape(CORNERS, `tile ${owners[0] ?? ""}`)]; // Not words.
  if (owners.length === 1)
    parts.push(svg("use", { href: `#${owners[0]}-mark`, class: `mark ${owners[0]}` }));
  if (owners.length === 2) {
    const acute = (column === 0) === (row === 0);
    const blueHalf = acute ? [2, 3, 4, 5] : [0.5, 1, 2, 3, 3.5];
    parts.push(
      shape(
        blueHalf.map((at) => (row === 0 ? at : at + 3)),
        "tile blue", // Not words.
      ),
    );
  }
  return [...parts, shape(CORNERS, "outline")];
}
