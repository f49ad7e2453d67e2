/** How each study's game ended, and between whom. Only the server can tell, so it is asked. */

import { post } from "../shared/api.js";
import { requestFor } from "./record.js";
import { lineThrough } from "./tree.js";

/** @import { WholeRecord } from "#api" */

/** @type {Map<string, Promise<WholeRecord>>} By the request. */
const asked = new Map();
/** @type {Map<string, WholeRecord>} */
const known = new Map();
const { signal } = new AbortController();

/**
 * The outcome of a study's main line, if it is known.
 * @param {import("./record.js").Study} study
 * @param {() => void} onLearning Called once it is, if it has to be asked for.
 */
export function outcomeOf(study, onLearning) {
  const request = requestFor(study, lineThrough(study.nodes, 0));
  const key = JSON.stringify(request);
  if (known.has(key)) return known.get(key);
  const answer =
    asked.get(key) ?? post("/api/study/view", request, signal).then(({ record }) => record);
  asked.set(key, answer);
  answer.then(
    (outcome) => {
      known.set(key, outcome);
      onLearning();
    },
    () => {}, // A study that breaks the rules has no outcome. Opening it gives the cause.
  );
  return undefined;
}
