/** This browser's clubs, as the server knows them, kept up to date. */

import { News } from "../online/news.js";
import { ask, oneAtATime } from "../online/requests.js";
import { addressOf } from "../online/rows.js";
import { closeDialogs } from "../shared/dialogs.js";
import { keysUnder, loadOrEmpty, MEMBER, save, saveForTab, setMember } from "../shared/storage.js";
import { reportDone } from "./reporting.js";

/** @import { Belonging, Membership } from "#api" */

const TICKS = "learn.done.";
const VISITED = "club.visited";

/** @type {((belonging: Belonging) => void)[]} */
export const listeners = [];

export const refresh = oneAtATime(async () => {
  const belonging = await ask("GET /api/clubs/mine");
  const { membership } = belonging;
  // What the page has read from storage is another person's.
  if (membership?.member.id !== MEMBER?.id && setMember(membership?.member))
    return location.reload();
  if (membership) {
    if (membership.member.id === MEMBER?.id) shareTicks(membership);
    goToGame(membership.game_id);
  }
  for (const listener of listeners) listener(belonging);
});

export function follow() {
  const news = new News();
  // A whole class hears of a change at once.
  const soon = () => setTimeout(refresh, 500 * Math.random());
  news.listeners.push((message) => {
    if (message.kind === "club" || message.kind === "gap") soon();
    else if (message.kind === "game" && message.game.is_paired) {
      if (message.game.ended_at) soon();
      else if (!message.game.moves.length) goToGame(message.game.id);
    }
  });
  news.follow("");
}

/**
 * Ticks follow a member to another device, and one that was earned offline reaches the club.
 * @param {Membership} membership
 */
function shareTicks({ ticks }) {
  const here = keysUnder(TICKS);
  for (const task of here) if (!ticks.includes(task)) reportDone(task);
  const missing = ticks.filter((task) => !here.includes(task));
  for (const task of missing) save(TICKS + task, { time: Date.now() });
  if (missing.length) dispatchEvent(new StorageEvent("storage"));
}

/**
 * Once for each game, so that a member who leaves it is not dragged back.
 * @param {string | null} id
 */
function goToGame(id) {
  if (!id || loadOrEmpty(VISITED, "sessionStorage").id === id) return;
  saveForTab(VISITED, { id });
  if (location.href.endsWith(addressOf(id))) return;
  closeDialogs();
  location.assign(addressOf(id));
}
