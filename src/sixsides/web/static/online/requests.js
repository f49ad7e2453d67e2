/** Requests about online play and clubs. */

import { request } from "../shared/api.js";

/** @import { Routes } from "#api" */
/** @typedef {string | number} Id What stands for a {name} in a path. */

/**
 * Sent until there is an answer, which the server makes safe for every one of them.
 * @template {keyof Routes} Route
 * @param {Route} route A path, after its method unless that is POST.
 * @param {{id?: Id | Id[], query?: string, body?: Routes[Route]["body"], signal?: AbortSignal}} parts
 * @returns {Promise<Routes[Route]["reply"]>}
 */
export function ask(route, { id = "", query = "", body, signal } = {}) {
  const [path = "", method = "POST"] = route.split(" ").reverse();
  const ids = [id].flat();
  const filled = path.replace(/\{\w+\}/g, () => encodeURIComponent(ids.shift() ?? ""));
  const url = query ? `${filled}?${query}` : filled;
  return request({ method, url, body }, signal ?? new AbortController().signal);
}

/**
 * A function that starts `fetch`, or has it run once more if it is running. So a burst of news
 * costs two requests, and a slow answer is never abandoned for a newer one.
 * @param {() => Promise<unknown>} fetch
 */
export function oneAtATime(fetch) {
  /** @type {Promise<void> | undefined} */
  let running;
  let isWanted = false;
  const run = async () => {
    try {
      while (isWanted) {
        isWanted = false;
        await fetch();
      }
    } finally {
      running = undefined;
    }
  };
  return () => {
    isWanted = true;
    running ??= run();
    return running;
  };
}
