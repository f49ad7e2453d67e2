/** How each study's game ended, and between whom. Only the server can tell, so it is asked. */

import { post } from "../shared/api.js";
import { requestFor } from "./record.js";
import { lineThrough } from "./tree.js";

/** @typedef {import("../hex/board.js").Colour} Colour */
/** @typedef {import("../hex/view.js").Result} Result */
/** @typedef {Record<Colour, string>} Players By the colours that they hold. No name is "". */
/** @typedef {{result: Result | null, players: Players}} Outcome */

/** @type {Map<string, Outcome | undefined>} By the request. One that is awaited has no value. */
const outcomes = new Map();
const { signal } = new AbortController();

/**
 * The outcome of a study's main line, if it is known.
 * @param {import("./record.js").Study} study
 * @param {() => void} onLearning Called once it is, if it has to be asked for.
 */
export function outcomeOf(study, onLearning) {
  const request = requestFor(study, lineThrough(study.nodes, 0));
  const key = JSON.stringify(request);
  if (!outcomes.has(key)) {
    outcomes.set(key, undefined);
    post("/api/study/view", request, signal).then(
      ({ record }) => {
        outcomes.set(key, record);
        onLearning();
      },
      () => {}, // A study that breaks the rules has no outcome. Opening it gives the cause.
    );
  }
  return outcomes.get(key);
}
