/** Painting the board by hand, in search of a tie. */

import { cellOf } from "../../shared/cells.js";
import { readForm } from "../../shared/forms.js";
import { t, tn } from "../../shared/language.js";
import { colourName } from "../../shared/words.js";
import { plainly } from "../activity.js";

const SIZE = 5;

/** @param {import("../activity.js").Activity} activity */
export function start(activity) {
  /** @type {Record<string, import("../../hex/board.js").Colour>} */
  let stones = {};
  /** @type {string[]} */
  let cells = [];
  const board = activity.board((cell) => paint([cell]));

  const judge = activity.follower(async () => {
    const { view } = await activity.ask("paint", { size: SIZE, stones });
    cells = view.rows.flat();
    board.set({ ...plainly(view), stones, chain: view.winning_chain });
    const left = cells.length - Object.keys(view.stones).length;
    if (!view.winner)
      return activity.say(
        tn(
          "No winner yet, and {count:,} cell to paint.",
          "No winner yet, and {count:,} cells to paint.",
          left,
        ),
      );
    const name = colourName(view.winner);
    if (left) return activity.say(t("{name} has a chain. Paint over it to break it.", { name }));
    activity.say(
      t("The board is full, and {name} has a chain. Break it, and see what happens.", { name }),
      "good",
    );
    activity.done();
  });

  /** @param {string[]} painted */
  function paint(painted) {
    const { brush } = readForm(activity.part("brush", HTMLFormElement));
    for (const cell of painted) {
      if (brush === "red" || brush === "blue") stones[cell] = brush;
      else delete stones[cell];
    }
    board.set({ stones });
    judge();
  }

  const space = activity.part("board", HTMLElement);
  /** @type {string | null | undefined} Where a drag began. */
  let origin;
  space.addEventListener("pointerdown", ({ target }) => (origin = cellOf(target)));
  space.addEventListener("pointermove", ({ buttons, x, y }) => {
    // A finger's events stay with the cell where it came down, so ask what is under it now.
    const under = document.elementFromPoint(x, y);
    const cell = buttons === 1 && space.contains(under) && cellOf(under);
    if (!cell || !origin || cell === origin) return;
    paint([origin, cell]);
    origin = cell;
  });
  activity.button("rest", () => paint(cells.filter((cell) => !stones[cell])));
  activity.button("clear", () => {
    stones = {};
    paint([]);
  });
  judge();
}
