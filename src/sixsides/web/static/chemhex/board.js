/** The ChemHex board. It knows no rules: it is told where the held atom fits. */

import { keepOneTabStop, onChoosingCell } from "../shared/cells.js";
import { svg } from "../shared/dom.js";
import { t } from "../shared/language.js";
import { at, centreOf, drawAtom } from "./drawing.js";
import { describeCell } from "./wording.js";

/** @import { CellView, TurnView } from "#api" */

/** Each kind of circle has its own size and mark, so that colour is never the only sign. */
const SPOTS = {
  now: { r: 0.48, mark: "M-.2 0H.2M0-.2V.2" },
  turned: { r: 0.46, mark: "M.19-.1A.21.21 0 1 0 .19.1M.22-.27v.19h-.19" },
  never: { r: 0.3, mark: "M-.11-.11.11.11M.11-.11-.11.11" },
  idle: { r: 0.2, mark: "" },
};

/** @type {Record<string, [number, number]>} By the key's place, so that any layout works. */
const STEPS = { KeyW: [0, -1], KeyA: [-2, 0], KeyS: [0, 1], KeyD: [2, 0] };

export class Board {
  /** Above the cells, for whatever is passing. */
  effects = svg("g", { class: "effects", "aria-hidden": "true" });
  #picture = svg("svg", {
    role: "grid",
    "aria-label": t("ChemHex board"),
    viewBox: "-9.3 -8.2 18.6 16.4",
  });
  /** @type {SVGGElement[]} */
  #elements = [];
  /** @type {CellView[]} */
  #cells = [];
  /** @type {TurnView | null} */
  #turn = null;

  /**
   * @param {HTMLElement} container
   * @param {(cell: number) => void} onChoose
   */
  constructor(container, onChoose) {
    container.append(this.#picture);
    keepOneTabStop(container);
    onChoosingCell(container, (cell) => onChoose(Number(cell)));
  }

  /**
   * @param {CellView[]} cells
   * @param {TurnView | null} turn The held atom, if one may be placed.
   * @param {number[]} marked Cells that a hint or the lesson points to.
   */
  draw(cells, turn, marked) {
    if (!this.#elements.length) this.#build(cells);
    [this.#cells, this.#turn] = [cells, turn];
    cells.forEach((cell, index) => {
      const element = this.#elements[index];
      const fit = cell.atom ? null : (turn?.fits[index] ?? null);
      const isMarked = marked.includes(index);
      element?.setAttribute("aria-label", describeCell(cell, fit, isMarked));
      element?.setAttribute("data-fit", fit ?? "");
      // The first child is never replaced, so a click survives a redraw between press and release.
      element?.lastElementChild?.replaceChildren(
        cell.atom ? drawAtom(cell.atom) : drawSpot(fit ?? "idle"),
        ...(isMarked ? [svg("circle", { class: "marker", r: 0.78 })] : []),
        ...(fit && turn ? [drawAtom(turn.atom, "ghost")] : []),
      );
    });
  }

  /**
   * Show the ghost in a cell while the atom is dragged over it.
   * @param {number | null} cell
   */
  aimAt(cell) {
    for (const [index, element] of this.#elements.entries())
      element.classList.toggle("aimed", index === cell);
  }

  /** @param {number} cell */
  focus(cell) {
    this.#elements[cell]?.focus();
  }

  /**
   * Move the focus, if this key does that.
   * @param {KeyboardEvent} event
   */
  steer({ code }) {
    const from = this.#elements.findIndex((element) => element.tabIndex === 0);
    const step = STEPS[code];
    if (step) this.focus(this.#nearest(from, step));
    else if (code === "ArrowUp" || code === "ArrowDown")
      this.focus(this.#nextFitting(from, code === "ArrowUp" ? -1 : 1));
    else return false;
    return true;
  }

  /**
   * No cell is straight above another, so going up or down zigzags.
   * @param {number} from
   * @param {[number, number]} step
   */
  #nearest(from, [across, down]) {
    const start = this.#cells[from];
    if (!start) return from;
    const [x] = centreOf(start);
    const shifts = down === 0 ? [across] : x % 2 === 0 ? [1, -1] : [-1, 1];
    const found = shifts.map((shift) =>
      this.#cells.findIndex((cell) => cell.r === start.r + down && centreOf(cell)[0] === x + shift),
    );
    return found.find((index) => index >= 0) ?? from;
  }

  /**
   * @param {number} from
   * @param {number} direction
   */
  #nextFitting(from, direction) {
    const count = this.#cells.length;
    const onward = this.#cells.map((_, step) => (from + direction * (step + 1) + count) % count);
    return onward.find((cell) => (this.#turn?.fits[cell] ?? "never") !== "never") ?? from;
  }

  /** @param {CellView[]} cells */
  #build(cells) {
    this.#elements = cells.map((cell, index) => {
      const element = at(cell, svg("circle", { class: "target", r: 1.05 }), svg("g"));
      element.setAttribute("class", "cell");
      element.setAttribute("role", "gridcell");
      element.dataset.cell = `${index}`;
      element.tabIndex = cell.q === 0 && cell.r === 0 ? 0 : -1;
      return element;
    });
    const rows = [...new Set(cells.map(({ r }) => r))].map((r) =>
      svg("g", { role: "row" }, ...this.#elements.filter((_, index) => cells[index]?.r === r)),
    );
    const plate = "M-8 0-4-6.93H4L8 0 4 6.93H-4z";
    this.#picture.replaceChildren(
      svg(
        "g",
        { "aria-hidden": "true" },
        ...["rim", "plate"].map((kind) => svg("path", { class: kind, d: plate })),
      ),
      ...rows,
      this.effects,
    );
  }
}

/** @param {keyof typeof SPOTS} kind */
function drawSpot(kind) {
  const { r, mark } = SPOTS[kind];
  return svg("g", { class: `spot ${kind}` }, svg("circle", { r }), svg("path", { d: mark }));
}
