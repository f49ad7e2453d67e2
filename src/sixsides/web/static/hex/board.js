/** The Hex board widget. It knows no rules: it draws what it is given and reports choices. */

import { cellOf, keepOneTabStop, onChoosingCell } from "../shared/cells.js";
import { hasModifier, svg } from "../shared/dom.js";
import { t, tc } from "../shared/language.js";
import {
  drawFrame,
  drawHint,
  drawLines,
  drawRing,
  drawStarPoint,
  drawStone,
  drawTile,
  drawWash,
} from "./drawing.js";
import { Layout, pointList } from "./layout.js";
import { COLOURS } from "./view.js";

/** @typedef {"red" | "blue"} Colour */

/**
 * What a page has to say about one cell.
 * @typedef {object} Note
 * @property {string} says For screen readers.
 * @property {string} [kind] Classes for the cell's wash, which the page's own styles colour.
 * @property {number} [heat] From 0 to 1: the wash's `--heat`.
 * @property {string[]} [lines] One or two short lines of text.
 */

/**
 * @typedef {object} BoardState
 * @property {string[][]} rows The names of the cells.
 * @property {Record<Colour, string[]>} edges
 * @property {string[]} stars The cells that have a dot.
 * @property {Record<string, Colour>} stones
 * @property {string | null} last Gets the gold ring.
 * @property {string[]} chain Lights up, in order.
 * @property {string | null} hint
 * @property {Colour | null} ghost The stone that the pointer carries, if one may be placed.
 * @property {Record<string, Note>} notes
 * @property {boolean} flat
 * @property {boolean} tilted Fills a square space best, where the diamond would be small.
 * @property {boolean} coordinates
 */

/**
 * @typedef {object} Cell
 * @property {SVGGElement} element
 * @property {SVGElement} wash
 * @property {SVGGElement} pieces
 * @property {SVGGElement} contents
 * @property {[number, number]} centre
 * @property {string} drawn What it shows now.
 */

const CONTENTS = { red: tc("cell", "red"), blue: tc("cell", "blue"), empty: tc("cell", "empty") };
/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class Board {
  /** @type {BoardState} */
  #state = {
    rows: [],
    edges: { red: [], blue: [] },
    stars: [],
    stones: {},
    last: null,
    chain: [],
    hint: null,
    ghost: null,
    notes: {},
    flat: false,
    tilted: false,
    coordinates: false,
  };
  /** @type {Map<string, Cell>} */
  #cells = new Map();
  #container;
  #picture = svg("svg", { role: "grid", "aria-label": t("Hex board") });
  #chain = svg("polyline", { class: "chain", pathLength: 1, "aria-hidden": "true" });
  #built = "";
  #hovered = "";
  /** @type {SVGElement | undefined} */
  #ghost;
  /** The line that arrow keys hold to, where the cells that way zigzag. */
  #course = { key: "", reached: "", offset: 0 };
  /** For a page's own drawings, in the units of `centreOf`. */
  overlay = svg("g", { class: "overlay", "aria-hidden": "true" });
  /** Called when the cells have moved, so that the overlay can follow. */
  onLayout = () => {};

  /**
   * @param {HTMLElement} container
   * @param {(cell: string) => void} onChoose
   */
  constructor(container, onChoose) {
    this.#container = container;
    container.append(this.#picture);
    keepOneTabStop(container);
    onChoosingCell(container, onChoose);
    container.addEventListener("keydown", (event) => {
      const [name, step] = [cellOf(event.target), ARROWS[event.key]];
      if (!name || !step || hasModifier(event)) return;
      event.preventDefault();
      this.#step(name, event.key, step);
    });
    container.addEventListener("pointerover", ({ pointerType, target }) =>
      this.#hover(pointerType === "touch" ? "" : (cellOf(target) ?? "")),
    );
    container.addEventListener("pointerleave", () => this.#hover(""));
    new ResizeObserver(() => this.set({})).observe(container);
  }

  /** @param {Partial<BoardState>} changes */
  set(changes) {
    const state = Object.assign(this.#state, changes);
    if (!state.rows.length) return;
    const layout = this.#bestLayout();
    if (this.#built !== JSON.stringify(layout)) this.#build(layout);
    this.#picture.classList.toggle("won", state.chain.length > 0);
    for (const [name, cell] of this.#cells) this.#drawCell(name, cell);
    this.#hover(this.#hovered);
    this.#chain.setAttribute("points", pointList(state.chain.map((name) => this.centreOf(name))));
  }

  /**
   * A cell's corners are 1 from here.
   * @param {string} name
   */
  centreOf(name) {
    return this.#cells.get(name)?.centre ?? [0, 0];
  }

  /** The diamond lies or stands, whichever makes its cells larger. */
  #bestLayout() {
    const { rows, flat, tilted, coordinates } = this.#state;
    /** @param {import("./layout.js").Orientation} orientation */
    const layout = (orientation) =>
      new Layout(rows[0]?.length ?? 0, rows.length, orientation, coordinates);
    if (flat) return layout("flat");
    if (tilted) return layout("tilted");
    const space = this.#container.getBoundingClientRect();
    const [lying, standing] = [layout("diamond"), layout("upright")];
    return standing.scaleIn(space) > lying.scaleIn(space) ? standing : lying;
  }

  /** @param {Layout} layout */
  #build(layout) {
    const focused = this.#picture.querySelector(":focus")?.getAttribute("data-cell");
    const { rows } = this.#state;
    this.#built = JSON.stringify(layout);
    this.#cells.clear();
    const { x, y, width, height } = layout.box();
    this.#picture.setAttribute("viewBox", `${x} ${y} ${width} ${height}`);
    this.#picture.dataset.orientation = layout.orientation;
    this.#picture.replaceChildren(
      drawFrame(layout, rows),
      ...rows.map((names, row) =>
        svg(
          "g",
          { role: "row" },
          ...names.map((name, column) => this.#buildCell(layout, name, column, row)),
        ),
      ),
      this.#chain,
      this.overlay,
    );
    const middle = rows[layout.height >> 1]?.[layout.width >> 1] ?? "";
    const stop = (this.#cells.get(focused ?? "") ?? this.#cells.get(middle))?.element;
    stop?.setAttribute("tabindex", "0");
    if (focused) stop?.focus();
    queueMicrotask(() => this.onLayout());
  }

  /**
   * @param {Layout} layout
   * @param {string} name
   * @param {number} column
   * @param {number} row
   */
  #buildCell(layout, name, column, row) {
    const [wash, pieces, contents] = [drawWash(layout), svg("g"), svg("g")];
    const centre = layout.centre(column, row);
    const transform = `translate(${pointList([centre])})`;
    const element = svg(
      "g",
      { class: "cell", role: "gridcell", tabindex: -1, "data-cell": name, transform },
      ...drawTile(layout, this.#edgesAt(name), column, row),
      wash,
      pieces,
      contents,
    );
    this.#cells.set(name, { element, wash, pieces, contents, centre, drawn: "" });
    return element;
  }

  /**
   * @param {string} name
   * @param {Cell} cell
   */
  #drawCell(name, cell) {
    const { stars, stones, last, chain, hint } = this.#state;
    const stone = stones[name];
    const note = this.#state.notes[name];
    const remarks = [
      ...this.#edgesAt(name).map((colour) => (colour === "red" ? t("red edge") : t("blue edge"))),
      ...(name === last ? [t("last move")] : []),
      ...(name === hint ? [t("hint")] : []),
      ...(chain.includes(name) ? [t("winning chain")] : []),
      ...(note?.says ? [note.says] : []),
    ];
    const label = [name, CONTENTS[stone ?? "empty"], ...remarks].join(", ");
    const isBare = !stone && !note?.lines?.length && name !== hint;
    const hasDot = isBare && stars.includes(name);
    const drawn = JSON.stringify([label, note, hasDot]);
    if (drawn === cell.drawn) return;
    cell.drawn = drawn;
    cell.element.setAttribute("aria-label", label);
    cell.element.dataset.stone = stone ?? "";
    cell.element.classList.toggle("last", name === last);
    cell.element.classList.toggle("linked", chain.includes(name));
    if (cell.pieces.dataset.stone !== (stone ?? "")) {
      // Left alone otherwise, since a new stone would drop in again.
      cell.pieces.dataset.stone = stone ?? "";
      cell.pieces.replaceChildren(...(stone ? [drawStone(stone)] : []));
    }
    cell.wash.setAttribute("class", `wash ${note?.kind ?? ""}`); // Not words.
    cell.wash.style.setProperty("--heat", `${note?.heat ?? 0}`);
    cell.contents.replaceChildren(
      ...(hasDot ? [drawStarPoint()] : []),
      ...drawLines(note?.lines ?? []),
      ...(name === last ? drawRing() : []),
      ...(name === hint ? [drawHint()] : []),
    );
  }

  /**
   * One ghost follows the pointer. With a pair in every cell, each move would restyle them all.
   * @param {string} name
   */
  #hover(name) {
    const { ghost, stones } = this.#state;
    this.#hovered = name;
    this.#ghost?.remove();
    if (!ghost || stones[name]) return;
    this.#ghost = this.#cells.get(name)?.pieces.appendChild(drawStone(ghost, "ghost"));
  }

  /** @param {string} name */
  #edgesAt(name) {
    return COLOURS.filter((colour) => this.#state.edges[colour].includes(name));
  }

  /**
   * Go to the neighbour that lies that way on the screen.
   * @param {string} name
   * @param {string} key
   * @param {[number, number]} direction
   */
  #step(name, key, [right, down]) {
    const [x, y] = this.centreOf(name);
    const isOnCourse = this.#course.reached === name && this.#course.key === key;
    const offset = isOnCourse ? this.#course.offset : x * down + y * right;
    const [best] = [...this.#cells]
      .map(([to, { centre }]) => ({
        to,
        distance: Math.hypot(centre[0] - x, centre[1] - y),
        ahead: (centre[0] - x) * right + (centre[1] - y) * down,
        aside: Math.abs(centre[0] * down + centre[1] * right - offset),
      }))
      .filter(({ distance, ahead }) => distance < 2 && ahead > 0.5)
      .sort((a, b) => Math.round(10 * (a.aside - b.aside)));
    if (!best) return;
    this.#course = { key, reached: best.to, offset };
    this.#cells.get(best.to)?.element.focus();
  }
}
