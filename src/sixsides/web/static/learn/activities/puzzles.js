/** The puzzles. The address says which is open. */

import { t } from "../../shared/language.js";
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
  const duel = new Duel(activity, () => activity.done(task));

  /** @param {number} number */
  function open(number) {
    const name =
      history.state?.day === today()
        ? t("Today: puzzle {number}", { number })
        : t("Puzzle {number}", { number });
    const link = links[number - 1];
    task = `puzzle-${number}`;
    title.textContent = `${name} · ${link?.closest("details")?.dataset.grade}`;
    activity.part("tick", HTMLElement).dataset.tasks = task;
    showProgress();
    for (const other of links) other.setAttribute("aria-current", `${other === link}`);
    next.href = addressOf((number % links.length) + 1);
    activity.part("previous", HTMLAnchorElement).href = addressOf(number - 1 || links.length);
    duel.open(task);
  }

  function followAddress() {
    const fields = new URLSearchParams(location.hash.slice(1));
    const asked = fields.get("v") === "1" ? fields.get("puzzle") : null;
    if (asked === "daily")
      return activity.run(async () => {
        const day = today();
        const { number } = await activity.ask("daily", { day });
        // An address that is sent on, or reloaded after midnight, must keep to its puzzle.
        history.replaceState({ day }, "", addressOf(number));
        open(number);
      });
    if (links[Number(asked) - 1]) return open(Number(asked));
    if (location.hash)
      notify(t("That link names no puzzle. They go from 1 to {last}.", { last: links.length }));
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
  // In a low window, the chapter's heading pushes the board or the verdict out of sight.
  /** @param {string} name */
  const isCut = (name) =>
    activity.part(name, HTMLElement).getBoundingClientRect().bottom > innerHeight;
  if (["board", "status"].some(isCut)) activity.section.scrollIntoView();
}

/** @param {number} number */
function addressOf(number) {
  return `#v=1&puzzle=${number}`;
}
