/** Drawing a view: the board, the held atom, the score and the chances. */

import { byId, html, svg } from "../shared/dom.js";
import { LANGUAGE, t, tc, translated } from "../shared/language.js";
import { Board } from "./board.js";
import { drawAtom } from "./drawing.js";
import { describeAtom } from "./wording.js";

/** @import { Chance, ChemView, TurnView } from "#api" */

const percentages = new Intl.NumberFormat(LANGUAGE, { style: "percent", minimumFractionDigits: 1 });

export class Screen {
  held = byId("held", SVGSVGElement);
  /** @type {ChemView | undefined} */
  #shown;

  /** @param {(cell: number) => void} onChoose */
  constructor(onChoose) {
    this.board = new Board(byId("board", HTMLElement), onChoose);
  }

  /**
   * @param {ChemView} view
   * @param {TurnView | null} turn
   * @param {number[]} marked
   */
  draw(view, turn, marked = []) {
    this.board.draw(view.cells, turn, marked);
    this.held.replaceChildren(...(turn ? [drawAtom(turn.atom)] : []));
    this.held.setAttribute(
      "aria-label",
      turn ? t("You hold {atom}", { atom: describeAtom(turn.atom) }) : t("No atom"),
    );
    if (turn) byId("held-name", HTMLElement).textContent = translated(turn.atom.name);
    byId("score", HTMLElement).textContent = view.score.toLocaleString(LANGUAGE);
    byId("code", HTMLElement).textContent = view.seed;
    if (view.chances !== this.#shown?.chances) this.#drawChances(view);
    this.#shown = view;
  }

  /** @param {string} text */
  caption(text) {
    byId("caption", HTMLElement).textContent = text;
  }

  /** @param {ChemView} view */
  #drawChances({ chances, last }) {
    const list = byId("chances", HTMLElement);
    if (!list.children.length) list.append(...chances.map(newChance));
    chances.forEach(({ name, share }, index) => {
      const item = list.children[index];
      if (!(item instanceof HTMLElement)) return;
      item.style.setProperty("--share", `${share}`);
      item.classList.toggle("risen", last?.molecule?.favours === name);
      item.querySelector("b")?.replaceChildren(percentages.format(share));
    });
  }
}

/** @param {Chance} chance */
function newChance({ symbol, name }) {
  const ball = drawAtom({ symbol, name, bonds: [], open_bonds: [] });
  const picture = svg(
    "svg",
    { viewBox: "-.64 -.64 1.28 1.28", role: "img", "aria-label": translated(name) },
    ball,
  );
  const attributes = { "data-element": symbol, "data-risen-text": tc("of a chance", "risen") };
  return html("li", attributes, picture, html("b"), html("span", { class: "bar" }));
}
