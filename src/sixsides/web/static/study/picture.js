/** A board as pixels, for galleries and chats that take no SVG. It is light in either theme. */

import { Layout } from "../hex/layout.js";

/** @import { GameView } from "#api" */
/** @typedef {import("../hex/board.js").Note} Note */
/** @typedef {import("../hex/layout.js").Point} Point */
/** @typedef {CanvasRenderingContext2D} Pen */

/**
 * @typedef {object} Picture
 * @property {GameView} view
 * @property {Record<string, Note>} [notes] One with a heat tints its cell in its kind's colour.
 * @property {string[]} caption Lines to go below the board.
 */

const INKS = { red: "#d23c32", blue: "#2569c8", tile: "#f3ecdc", grid: "#8a8372", text: "#23262d" };
const CORNERS = [0, 1, 2, 3, 4, 5];
const [LONGER_SIDE, MARGIN, CAPTION_LINE] = [1500, 50, 64];
/** The strongest tint leaves its figures easy to read. */
const MOST_TINT = 0.62;

/** @param {Picture} picture */
export function paint({ view, notes = {}, caption }) {
  const layout = new Layout(view.rows[0]?.length ?? 0, view.rows.length, "flat", true);
  const box = layout.box();
  const unit = layout.scaleIn({ width: LONGER_SIDE, height: LONGER_SIDE });
  const [lines, bottom] = [caption.filter(Boolean), MARGIN + box.height * unit];
  const canvas = document.createElement("canvas");
  canvas.width = Math.max(box.width * unit, LONGER_SIDE / 2) + 2 * MARGIN;
  canvas.height = bottom + lines.length * CAPTION_LINE + MARGIN;
  const pen = /** @type {Pen} */ (canvas.getContext("2d"));
  Object.assign(pen, { textAlign: "center", textBaseline: "middle", lineJoin: "round" });
  pen.fillStyle = "#fff";
  pen.fillRect(0, 0, canvas.width, canvas.height);

  pen.save();
  pen.translate((canvas.width - box.width * unit) / 2, MARGIN);
  pen.scale(unit, unit);
  pen.translate(-box.x, -box.y);
  paintFrame(pen, layout, view.rows);
  for (const [row, names] of view.rows.entries()) {
    for (const [column, name] of names.entries()) {
      const [centre, stone] = [layout.centre(column, row), view.stones[name]];
      paintCell(pen, layout, centre, stone, notes[name]);
      if (view.stars.includes(name) && !stone && !notes[name]) paintDisc(pen, centre, 0.15);
    }
  }
  pen.restore();

  for (const [index, line] of lines.entries()) {
    const place = bottom + (index + 0.7) * CAPTION_LINE;
    write(pen, line, [canvas.width / 2, place], 42, INKS.text, canvas.width - 2 * MARGIN);
  }
  return canvas;
}

/**
 * @param {Pen} pen
 * @param {Layout} layout
 * @param {string[][]} rows
 */
function paintFrame(pen, layout, rows) {
  pen.lineWidth = 0.5;
  for (const [side, rim] of layout.rims().entries()) {
    pen.strokeStyle = side % 2 ? INKS.blue : INKS.red;
    pen.stroke(pathThrough(rim));
  }
  const { columns, rows: numbers } = layout.labels();
  for (const [at, point] of columns.entries())
    write(pen, rows[0]?.[at]?.charAt(0) ?? "", point, 0.6);
  for (const [at, point] of numbers.entries()) write(pen, `${at + 1}`, point, 0.6);
}

/**
 * @param {Pen} pen
 * @param {Layout} layout
 * @param {Point} centre
 * @param {import("../hex/board.js").Colour | undefined} stone
 * @param {Partial<Note>} note
 */
function paintCell(pen, layout, centre, stone, { kind = "", heat = 0, lines = [] } = {}) {
  const tile = pathThrough(CORNERS.map((corner) => layout.corner(corner, 1, centre)));
  tile.closePath();
  Object.assign(pen, { fillStyle: INKS.tile, strokeStyle: INKS.grid, lineWidth: 0.05 });
  pen.fill(tile);
  pen.globalAlpha = MOST_TINT * heat;
  pen.fillStyle = kind.includes("red") ? INKS.red : INKS.blue;
  pen.fill(tile);
  pen.globalAlpha = 1;
  pen.stroke(tile);
  if (stone) paintDisc(pen, centre, 0.72, INKS[stone]);
  write(pen, lines[0] ?? "", centre, 0.72, stone ? "#fff" : INKS.text, 1.3);
}

/**
 * @param {Pen} pen
 * @param {Point} centre
 * @param {number} radius
 */
function paintDisc(pen, centre, radius, ink = INKS.grid) {
  pen.fillStyle = ink;
  pen.beginPath();
  pen.arc(...centre, radius, 0, 2 * Math.PI);
  pen.fill();
}

/** @param {Point[]} points */
function pathThrough(points) {
  const path = new Path2D();
  for (const point of points) path.lineTo(...point);
  return path;
}

/**
 * Browsers round a font's size, so a large one is scaled down.
 * @param {Pen} pen
 * @param {string} text
 * @param {Point} centre
 * @param {number} size
 * @param {number} room Wider text is squeezed.
 */
function write(pen, text, centre, size, ink = INKS.text, room = 2 * size) {
  pen.save();
  pen.translate(...centre);
  pen.scale(size / 100, size / 100);
  pen.font = "600 100px Inter, system-ui, sans-serif"; // Not words.
  pen.fillStyle = ink;
  pen.fillText(text, 0, 4, (100 * room) / size);
  pen.restore();
}
