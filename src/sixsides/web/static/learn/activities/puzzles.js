/** The puzzles. The address says which is open. */

import { notify } from "../../shared/messages.js";
import { today } from "../../shared/words.js";
import { Duel } from "../duel.js";
import { showProgress, tasksDone } from "../progress.js";

/** @param {import("../activity.js").Activity} activity */
export function start(activity) {
  const links = [...document.querySelectorAll("[data-puzzle]")];
  const title = activity.part("title", HTMLElement);
  const next = activity.part("next", HTMLAnchorElement);
  let task = "";
  const duel = new Duel(activity, () => {
    activity.done(task);
    next.classList.add("primary");
  });

  // A large board gets larger cells on a phone by standing on its corner.
  const phone = matchMedia("(max-width: 30rem)");
  function turnBoard() {
    const space = activity.part("board", HTMLElement);
    const upright = phone.matches && space.querySelectorAll("[role=row]").length > 7;
    space.classList.toggle("upright", upright);
    duel.board.set({ flat: !upright });
  }
  duel.board.onLayout = turnBoard;
  phone.addEventListener("change", turnBoard);

  /**
   * @param {number} number
   * @param {string} name
   */
  function open(number, name = "Puzzle") {
    const link = links[number - 1];
    task = `puzzle-${number}`;
    title.textContent = `${name} ${number} · ${link?.closest("details")?.dataset.grade}`;
    activity.part("tick", HTMLElement).dataset.tasks = task;
    showProgress();
    for (const other of links) other.setAttribute("aria-current", `${other === link}`);
    next.href = addressOf((number % links.length) + 1);
    next.classList.remove("primary");
    activity.part("previous", HTMLAnchorElement).href = addressOf(number - 1 || links.length);
    duel.open(task);
  }

  function followAddress() {
    const fields = new URLSearchParams(location.hash.slice(1));
    const asked = fields.get("v") === "1" ? fields.get("puzzle") : null;
    notify();
    if (asked === "daily")
      return activity.run(async () => {
        const { number } = await activity.ask("daily", { day: today() });
        open(number, "Today: puzzle");
      });
    if (links[Number(asked) - 1]) return open(Number(asked));
    if (location.hash) notify(`That link names no puzzle. They go from 1 to ${links.length}.`);
    const done = tasksDone();
    const number = links.findIndex((_, at) => !done.has(`puzzle-${at + 1}`)) + 1 || 1;
    history.replaceState(null, "", addressOf(number));
    return open(number);
  }

  addEventListener("hashchange", () => {
    followAddress();
    title.focus({ preventScroll: true });
    activity.section.scrollIntoView({ block: "nearest" });
  });
  followAddress();
}

/** @param {number} number */
function addressOf(number) {
  return `#v=1&puzzle=${number}`;
}
