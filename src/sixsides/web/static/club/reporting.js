/** Telling a member's club how its tasks are going. For anyone else, these do nothing. */

import { request } from "../shared/api.js";
import { MEMBER } from "../shared/storage.js";

/** @import { ProgressReport } from "#api" */

/** @param {string} task As in Learn's ticks. */
export function reportDone(task) {
  send({ task });
}

/**
 * @param {string} task
 * @param {number} ply The losing move's place in the exercise.
 * @param {string} move
 */
export function reportSlip(task, ply, move) {
  send({ task, slip: { ply, move } });
}

/**
 * @param {string} seed
 * @param {string} moves The server plays them again for the score.
 */
export function reportChemHex(seed, moves) {
  send({ task: `chemhex-${seed}`, moves });
}

/** @param {Omit<ProgressReport, "member">} report */
function send(report) {
  if (!MEMBER) return;
  const asked = { method: "POST", url: "/api/clubs/progress", body: { ...report, member: MEMBER.id } };
  // A member who has been removed is told by the bar at the top of the page.
  request(asked, new AbortController().signal).catch(() => {});
}
