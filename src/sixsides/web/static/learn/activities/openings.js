/** The maps of first moves that the solver has proved. */

import { html } from "../../shared/dom.js";
import { t, tc } from "../../shared/language.js";
import { plainly } from "../activity.js";

/** @import { OpeningMap } from "#api" */

const FIRST_SIZE = 5;
/** @type {Record<string, import("../../hex/board.js").Note & {story: (cell: string) => string}>} */
const VERDICTS = {
  red: {
    kind: "wins",
    lines: ["✓"],
    says: tc("of a first move", "wins"),
    story: (cell) =>
      t("If Red starts at {cell}, Red can force a win, whatever Blue does.", { cell }),
  },
  blue: {
    kind: "loses",
    lines: ["✕"],
    says: tc("of a first move", "loses"),
    story: (cell) => t("If Red starts at {cell}, it is Blue who can force a win.", { cell }),
  },
  unknown: {
    lines: ["?"],
    says: tc("of a first move", "not proved"),
    story: (cell) => t("If Red starts at {cell}, our solver has not proved who wins.", { cell }),
  },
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
    activity.say(verdict(cell)?.story(cell) ?? "");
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
    const proved =
      winners.length > 1
        ? t("Proved to win: {wins} of the {total} first moves.", { wins, total: winners.length })
        : t("Proved to win: the only first move.");
    activity.say(open ? `${proved} ${t("Still to be proved: {count}.", { count: open })}` : proved);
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
