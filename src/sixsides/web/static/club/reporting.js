/** Telling a member's club how its tasks are going. For anyone else, these do nothing. */

import { ask } from "../online/requests.js";
import { MEMBER } from "../shared/storage.js";

/** @import { ProgressReport } from "#api" */

/** Some activities say that they are done at every change. */
const sent = new Set();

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

/** @param {ProgressReport} report */
function send(report) {
  if (!MEMBER || sent.has(JSON.stringify(report))) return;
  sent.add(JSON.stringify(report));
  // A member who has been removed is told by the bar at the top of the page.
  ask("/api/clubs/progress", { body: { ...report, member: MEMBER.id } }).catch(() => {});
}
