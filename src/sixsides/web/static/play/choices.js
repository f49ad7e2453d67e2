/** The New game dialog: which of its choices apply, and the game that they describe. */

import { opponentOf } from "../hex/view.js";
import { byId } from "../shared/dom.js";
import { readForm, rememberForm } from "../shared/forms.js";
import { checkRecord, FRIEND } from "./record.js";
import { parseClock } from "./stopwatch.js";
import { levelOption } from "./wording.js";

/** @import { NewGame } from "#api" */
/** @typedef {import("../hex/board.js").Colour} Colour */

export const ONLINE = "online";
const FORMS = ["opponent-form", "new-form", "terms-form"].map((id) => byId(id, HTMLFormElement));

/** @param {() => void} show Called when the dialog opens, and after each change. */
export function rememberChoices(show) {
  const showAll = () => {
    fitFreeStones();
    const [kind, isEven] = [chosenKind(), !freeStones()];
    for (const field of document.querySelectorAll("#new-dialog :is([data-for], [data-even])")) {
      const suitsKind = field.getAttribute("data-for")?.split(" ").includes(kind) ?? true;
      field.toggleAttribute("hidden", !suitsKind || (field.hasAttribute("data-even") && !isEven));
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
  return opponent === "computer" && rated_level && !freeStones() ? "rated" : opponent;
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

/** It has no free stones, since it may be for a game that opens unasked. */
export function newRecord() {
  const { size, swap_rule, person, friends_clock } = choices();
  const opponent = chosenOpponent();
  const clock = opponent === FRIEND && friends_clock ? parseClock(friends_clock) : undefined;
  const board = { size: Number(size), swap_rule: Boolean(swap_rule), moves: [] };
  return checkRecord({ ...board, person, opponent, clock, resigned: null, winner: null });
}

/** The free stones for a game in this browser. */
export function chosenHandicap() {
  return handicapFor(/** @type {Colour} */ (choices().person));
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
  return /** @type {NewGame} */ ({ ...board, ...terms, ...onlineHandicap() });
}

/** No lot is drawn with free stones: the weaker side plays Red, unless a colour was chosen. */
function onlineHandicap() {
  const { colour } = choices();
  const suited = freeStones()?.side === "own" ? "red" : "blue";
  const own = colour === "red" || colour === "blue" ? colour : suited;
  const handicap = handicapFor(own);
  return handicap && { handicap, colour: own, swap_rule: false, rated: false };
}

/** @param {Colour} own */
function handicapFor(own) {
  const chosen = freeStones();
  if (!chosen) return null;
  const colour = /** @type {Colour} */ (
    { own, other: opponentOf(own) }[chosen.side] ?? chosen.side
  );
  return { stones: chosen.stones, colour };
}

/** The side is "own" or "other", or between friends a colour. */
function freeStones() {
  const { opponent, free_stones = "", friends_free_stones = "" } = choices();
  const [side, stones] = (opponent === FRIEND ? friends_free_stones : free_stones).split("-");
  return side ? { side, stones: Number(stones) } : null;
}

/** Offer no more than the board takes. A choice of too many falls to the most that it does. */
function fitFreeStones() {
  const size = document.querySelector("#new-form [name=size] :checked");
  const most = Number(size?.getAttribute("data-most-free-stones"));
  for (const id of ["free-stones", "friends-free-stones"]) {
    const select = byId(id, HTMLSelectElement);
    const [side, stones] = select.value.split("-");
    if (Number(stones) > most) select.value = most ? `${side}-${most}` : "";
    for (const option of select.options) {
      option.hidden = option.disabled = Number(option.value.split("-")[1]) > most;
    }
  }
}

/** @returns {Record<string, string>} */
function choices() {
  return Object.assign({}, ...FORMS.map(readForm));
}

/** @param {string} level */
function isTimed(level) {
  return Boolean(levelOption(level)?.hasAttribute("data-timed"));
}
