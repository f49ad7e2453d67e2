/** The New game dialog: which of its choices apply, and the game that they describe. */

import { byId } from "../shared/dom.js";
import { readForm, rememberForm } from "../shared/forms.js";
import { checkRecord, FRIEND } from "./record.js";
import { parseClock } from "./stopwatch.js";
import { levelOption } from "./wording.js";

/** @import { NewGame } from "#api" */

export const ONLINE = "online";
const FORMS = ["opponent-form", "new-form", "terms-form"].map((id) => byId(id, HTMLFormElement));

/** @param {() => void} show Called when the dialog opens, and after each change. */
export function rememberChoices(show) {
  const showAll = () => {
    const kind = chosenKind();
    for (const field of document.querySelectorAll("#new-dialog [data-for]")) {
      field.toggleAttribute("hidden", !field.getAttribute("data-for")?.split(" ").includes(kind));
    }
    byId("seconds-choice", HTMLElement).hidden = kind !== "computer" || !isTimed(chosenOpponent());
    show();
  };
  const recalls = FORMS.map((form) => rememberForm(`hex.${form.id}`, form, showAll));
  byId("new-dialog", HTMLElement).addEventListener("opening", () => {
    for (const recall of recalls) recall();
    showAll();
  });
}

/** "friend", "online", "computer", or "rated" for the computer on the server. */
export function chosenKind() {
  const { opponent = "", rated_level } = choices();
  return opponent === "computer" && rated_level ? "rated" : opponent;
}

/** A game that opens unasked is never online, so it takes the level last chosen. */
export function chosenOpponent() {
  const { opponent, level } = choices();
  return opponent === FRIEND ? FRIEND : `${level}`;
}

/** @param {string} level */
export function secondsFor(level) {
  return isTimed(level) ? Number(choices().seconds) : undefined;
}

export function newRecord() {
  const { size, swap_rule, person, friends_clock } = choices();
  const opponent = chosenOpponent();
  const clock = opponent === FRIEND && friends_clock ? parseClock(friends_clock) : undefined;
  const board = { size: Number(size), swap_rule: Boolean(swap_rule), moves: [] };
  return checkRecord({ ...board, person, opponent, clock, resigned: null, winner: null });
}

/** @returns {NewGame} */
export function onlineTerms() {
  const { size, swap_rule, colour, level, clock = "", rated, audience } = choices();
  const board = { size: Number(size), swap_rule: Boolean(swap_rule), colour };
  const { seconds, increment } = parseClock(clock);
  const time = clock.endsWith("d") ? { days: Number.parseInt(clock, 10) } : { seconds, increment };
  const terms =
    chosenKind() === ONLINE
      ? { clock: clock ? time : null, rated: Boolean(rated), listed: audience === "lobby" }
      : { level, rated: true };
  return /** @type {NewGame} */ ({ ...board, ...terms });
}

/** @returns {Record<string, string>} */
function choices() {
  return Object.assign({}, ...FORMS.map(readForm));
}

/** @param {string} level */
function isTimed(level) {
  return Boolean(levelOption(level)?.hasAttribute("data-timed"));
}
