/** The Play page: which game is open, and the forms that choose the next. */

import { post } from "../shared/api.js";
import { closeDialogs } from "../shared/dialogs.js";
import { action, byId } from "../shared/dom.js";
import { readForm, rememberForm } from "../shared/forms.js";
import { Library } from "../shared/library.js";
import { listSavedGames } from "../shared/saved-rows.js";
import { IMPORTED } from "../shared/storage.js";
import { checkRecord, FORMAT, FRIEND, gameOf, hasBegun } from "./record.js";
import { Screen } from "./screen.js";
import { Session } from "./session.js";
import { describeSaved, levelOption, titleOf } from "./wording.js";

/** @typedef {import("./record.js").GameRecord} GameRecord */

const opponentForm = byId("opponent-form", HTMLFormElement);
const newGameForm = byId("new-form", HTMLFormElement);
const displayForm = byId("display-form", HTMLFormElement);
const library = new Library(FORMAT, prepare);
const screen = new Screen();
/** @type {Session | undefined} */
let session;

/**
 * @param {GameRecord} record
 * @param {AbortSignal} signal
 */
async function prepare(record, signal) {
  if (record.opponent !== FRIEND && !levelOption(record.opponent)) {
    throw new Error(`there is no level “${record.opponent.slice(0, 30)}”`);
  }
  const view = await post("/api/hex/view", gameOf(record), signal);
  return () => {
    session?.stop();
    const opened = new Session(record, view, {
      save: (record) => library.save(record),
      fork: () => library.shelf.part(),
      draw: () => screen.draw(opened),
      seconds: (level) => (isTimed(level) ? Number(readForm(opponentForm).seconds) : undefined),
    });
    session = opened;
    opened.start();
  };
}

function newRecord() {
  const { size, swap_rule, person } = readForm(newGameForm);
  const choices = {
    size: Number(size),
    swap_rule: Boolean(swap_rule),
    person,
    opponent: chosenOpponent(),
  };
  return checkRecord({ ...choices, moves: [], resigned: null, winner: null });
}

function chosenOpponent() {
  const { opponent, level } = readForm(opponentForm);
  return opponent === FRIEND ? FRIEND : `${level}`;
}

/** @param {string} level */
function isTimed(level) {
  return Boolean(levelOption(level)?.hasAttribute("data-timed"));
}

/** Whether the chosen level could take the place of another in the open game. */
function canHandOver() {
  if (!session?.record.moves.length || session.record.winner) return false;
  const both = [session.record.opponent, chosenOpponent()];
  return both[0] !== both[1] && !both.includes(FRIEND);
}

function showChoices() {
  const opponent = chosenOpponent();
  byId("level-choice", HTMLElement).hidden = opponent === FRIEND;
  byId("colour-choice", HTMLElement).hidden = opponent === FRIEND;
  byId("seconds-choice", HTMLElement).hidden = !isTimed(opponent);
  handOver.button.hidden = !canHandOver();
  handOver.button.textContent = `Resume against ${titleOf(opponent)}`;
}

function showDisplay() {
  const { shape, coordinates } = readForm(displayForm);
  screen.shapeBoard({ flat: shape === "flat", coordinates: Boolean(coordinates) });
}

const handOver = action("hand-over", () => {
  closeDialogs();
  if (canHandOver()) session?.changeOpponent(chosenOpponent());
});
for (const form of [opponentForm, newGameForm]) {
  const recall = rememberForm(`hex.${form.id}`, form, showChoices);
  byId("new-dialog", HTMLElement).addEventListener("opening", () => {
    recall();
    showChoices();
  });
}
rememberForm(`hex.${displayForm.id}`, displayForm, showDisplay);
// Imported choices are for the next game, which is this one if it has not begun.
addEventListener(IMPORTED, () => {
  if (session && !session.record.start && !hasBegun(session.record)) library.openNew(newRecord());
});
newGameForm.addEventListener("submit", () => library.openNew(newRecord()));
listSavedGames(byId("games", HTMLElement), library, describeSaved);
showDisplay();
library.openFirst(newRecord);
