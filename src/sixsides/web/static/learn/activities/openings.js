/** The maps of first moves that the solver has proved. */

import { html } from "../../shared/dom.js";
import { plainly } from "../activity.js";

/** @import { OpeningMap } from "#api" */

const FIRST_SIZE = 5;
/** @type {Record<string, import("../../hex/board.js").Note & {story: string}>} */
const VERDICTS = {
  red: {
    kind: "wins",
    lines: ["✓"],
    says: "wins",
    story: "Red can force a win, whatever Blue does",
  },
  blue: { kind: "loses", lines: ["✕"], says: "loses", story: "it is Blue who can force a win" },
  unknown: { lines: ["?"], says: "not proved", story: "our solver has not proved who wins" },
};

/** @param {import("../activity.js").Activity} activity */
export function start(activity) {
  const menu = activity.part("size", HTMLSelectElement);
  /** @type {OpeningMap[]} */
  let maps = [];
  /** @param {string} cell */
  const verdict = (cell) => VERDICTS[maps[menu.selectedIndex]?.winners[cell] ?? "unknown"];

  const board = activity.board((cell) => {
    board.set({ last: cell });
    activity.say(`If Red starts at ${cell}, ${verdict(cell)?.story}.`);
    activity.done();
  });

  function show() {
    const map = maps[menu.selectedIndex];
    if (!map) return;
    const notes = Object.keys(map.winners).map((cell) => [cell, verdict(cell)]);
    board.set({ ...plainly(map.view), notes: Object.fromEntries(notes) });
    const winners = Object.values(map.winners);
    const wins = winners.filter((winner) => winner === "red").length;
    const open = winners.filter((winner) => !winner).length;
    activity.part("unknown", HTMLElement).hidden = !open;
    const rest = open ? ` Still to be proved: ${open}.` : "";
    const share =
      winners.length > 1 ? `${wins} of the ${winners.length} first moves` : "the only first move";
    activity.say(`Proved to win: ${share}.${rest}`);
  }

  menu.addEventListener("change", show);
  activity.run(async () => {
    maps = await activity.ask("openings", {});
    const sizes = maps.map(({ view }) => view.rows.length);
    menu.append(...sizes.map((size) => html("option", { value: size }, `${size} × ${size}`)));
    menu.value = `${FIRST_SIZE}`;
    show();
  });
}
