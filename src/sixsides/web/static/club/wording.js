/** The sentences of clubs. */

import { t, tn } from "../shared/language.js";

/** @import { TaskStanding, TaskView, TournamentView } from "#api" */

const STATES = {
  "not-begun": t("Not begun"),
  begun: t("Begun"),
  stuck: t("Stuck"),
  done: t("Done"),
};

/**
 * "Stuck · 2 of 6 · 4 wrong moves".
 * @param {TaskView} task
 * @param {TaskStanding} standing
 */
export function standingWords(task, { state, parts_done, slips, score }) {
  const isPartway = task.parts > 1 && parts_done > 0 && state !== "done";
  return [
    STATES[state],
    isPartway && t("{done} of {all}", { done: parts_done, all: task.parts }),
    score !== null && tn("{count:,} point", "{count:,} points", score),
    slips > 0 && tn("{count} wrong move", "{count} wrong moves", slips),
  ].flatMap((words) => words || []);
}

/** @param {string} code */
export function spaced(code) {
  return `${code.slice(0, code.length / 2)} ${code.slice(code.length / 2)}`;
}

/** @param {TournamentView} tournament */
export function stageText({ is_finished, rounds, undecided }) {
  if (is_finished)
    return tn("Finished after {count} round.", "Finished after {count} rounds.", rounds);
  if (!undecided) return t("Round {round} is over.", { round: rounds });
  return tn(
    "Round {round}: {count} game is still running.",
    "Round {round}: {count} games are still running.",
    undecided,
    { round: rounds },
  );
}
