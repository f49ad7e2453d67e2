/** The reader's ticks. Each has its own key, so that tabs cannot write over one another. */

import { reportDone } from "../club/reporting.js";
import { askFirst } from "../shared/dialogs.js";
import { html } from "../shared/dom.js";
import { t, tc } from "../shared/language.js";
import { keysUnder, remove, save } from "../shared/storage.js";

const DONE = "learn.done.";

export function tasksDone() {
  return new Set(keysUnder(DONE));
}

/** @param {string} task */
export function markDone(task) {
  reportDone(task);
  if (tasksDone().has(task)) return;
  save(DONE + task, { time: Date.now() });
  showProgress();
}

export function forgetProgress() {
  const words = {
    question: t("Clear your ticks?"),
    consequence: t(
      "This forgets which activities and puzzles you have done. Your saved games stay.",
    ),
    yes: tc("the ticks", "Clear them"),
  };
  askFirst(words, () => {
    for (const task of keysUnder(DONE)) remove(DONE + task);
    showProgress();
  });
}

/** Each `.tick` shows how many of its `data-tasks` are done. */
export function showProgress() {
  const done = tasksDone();
  for (const tick of document.querySelectorAll(".tick")) {
    const tasks = tick.getAttribute("data-tasks")?.match(/\S+/g) ?? [];
    const count = tasks.filter((task) => done.has(task)).length;
    const complete = count > 0 && count === tasks.length;
    tick.classList.toggle("done", complete);
    if (complete) tick.replaceChildren(html("span", { class: "unseen" }, tc("of a task", "Done")));
    else
      tick.textContent = count
        ? tc("tasks done", "{count} of {total}", { count, total: tasks.length })
        : "";
  }
}
