/** A board of squares, on which there can be a tie. */

import { cellOf, keepOneTabStop } from "../../shared/cells.js";
import { hasModifier, html, svg } from "../../shared/dom.js";
import { t, tc } from "../../shared/language.js";
import { colourName } from "../../shared/words.js";

/** @import { GameView } from "#api" */

const SIZE = 5;
/** @type {Record<string, number>} */
const ARROWS = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -SIZE, ArrowDown: SIZE };

/** @param {import("../activity.js").Activity} activity */
export function start(activity) {
  const grid = activity.part("grid", HTMLElement);
  /** @type {GameView["stones"]} */
  let stones = {};
  /** @type {string[]} */
  let cells = [];
  let wantsFilling = true;
  let isFirst = true;
  /** A tie that a button made is not the reader's. */
  let isByHand = false;

  function draw() {
    if (!grid.children.length)
      grid.append(
        ...cells.map((cell, at) =>
          html("button", { type: "button", "data-cell": cell, tabindex: at ? -1 : 0 }),
        ),
      );
    cells.forEach((cell, at) => {
      const square = grid.children[at];
      if (!square || square.className === stones[cell]) return;
      square.className = `${stones[cell]}`;
      square.setAttribute(
        "aria-label",
        stones[cell] === "red" ? t("{cell}, red", { cell }) : t("{cell}, blue", { cell }),
      );
      const mark = svg("use", { href: `#${stones[cell]}-mark` });
      square.replaceChildren(svg("svg", { viewBox: "-1 -1 2 2", "aria-hidden": "true" }, mark));
    });
  }

  const findWinner = async () =>
    (await activity.ask("paint", { size: SIZE, stones })).winner_on_squares;

  const judge = activity.follower(async () => {
    while (wantsFilling) {
      const { view } = await activity.ask("fill", { size: SIZE });
      [stones, cells] = [view.stones, view.rows.flat()];
      // Chance often makes a tie here, and the page should not open with its task done.
      wantsFilling = isFirst && !(await findWinner());
    }
    isFirst = false;
    draw();
    const winner = await findWinner();
    if (winner)
      return activity.say(t("{name} has a chain. Can you break it?", { name: colourName(winner) }));
    const tie = t("A tie! The board is full, and nobody has a chain.");
    if (!isByHand) return activity.say(`${tie} ${tc("a tie", "Now make one of your own.")}`);
    activity.say(tie, "good");
    activity.done();
  });

  keepOneTabStop(grid);
  grid.addEventListener("click", ({ target }) => {
    const cell = cellOf(target);
    if (!cell) return;
    stones[cell] = stones[cell] === "red" ? "blue" : "red";
    isByHand = true;
    draw();
    judge();
  });
  grid.addEventListener("keydown", (event) => {
    const step = ARROWS[event.key];
    if (!step || hasModifier(event)) return;
    const square = grid.children[cells.indexOf(cellOf(event.target) ?? "") + step];
    if (square instanceof HTMLElement) square.focus();
    event.preventDefault();
  });
  activity.button("checker", () => {
    // With an odd number in a row, taking turns along the rows makes a checkerboard.
    stones = Object.fromEntries(cells.map((cell, at) => [cell, at % 2 ? "blue" : "red"]));
    isByHand = false;
    judge();
  });
  activity.button("fill", () => {
    [wantsFilling, isByHand] = [true, false];
    judge();
  });
  judge();
}
