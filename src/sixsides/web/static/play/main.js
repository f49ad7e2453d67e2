/** The Play page: which game is open, and the forms that choose the next. */

import { post } from "../shared/api.js";
import { byId } from "../shared/dom.js";
import { readForm, rememberForm, writeForm } from "../shared/forms.js";
import { Library } from "../shared/library.js";
import { notify } from "../shared/messages.js";
import { listSavedGames } from "../shared/saved-rows.js";
import { IMPORTED } from "../shared/storage.js";
import { checkRecord, FORMAT, FRIEND, gameOf } from "./record.js";
import { Screen } from "./screen.js";
import { Session } from "./session.js";
import { describeSaved, levelOption } from "./wording.js";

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
      fork: () => library.shelf.release(),
      draw() {
        screen.draw(opened);
        if (!opened.record.winner) showOpponent(opened.record.opponent);
      },
      seconds: () =>
        byId("seconds", HTMLElement).hidden ? undefined : Number(readForm(opponentForm).seconds),
    });
    session = opened;
    showOpponent(record.opponent);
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

/** @param {string} level */
function showOpponent(level) {
  if (level === chosenOpponent()) return;
  writeForm(
    opponentForm,
    level === FRIEND ? { opponent: FRIEND } : { opponent: "computer", level },
  );
  showChoices();
}

function chosenOpponent() {
  const { opponent, level } = readForm(opponentForm);
  return opponent === FRIEND ? FRIEND : `${level}`;
}

function showChoices() {
  const opponent = chosenOpponent();
  byId("level", HTMLElement).hidden = opponent === FRIEND;
  byId("colour-choice", HTMLElement).hidden = opponent === FRIEND;
  byId("seconds", HTMLElement).hidden = !levelOption(opponent)?.hasAttribute("data-timed");
  const { shape, coordinates } = readForm(displayForm);
  screen.board.set({ flat: shape === "flat", coordinates: Boolean(coordinates) });
}

for (const form of [opponentForm, newGameForm, displayForm]) {
  rememberForm(`hex.${form.id}`, form, showChoices);
}
// An imported choice of level is for the next game.
addEventListener(IMPORTED, () => session && showOpponent(session.record.opponent));
opponentForm.addEventListener("change", () => {
  // A finished game keeps the opponent that it was played against.
  if (session && !session.record.winner) session.changeOpponent(chosenOpponent());
});
newGameForm.addEventListener("submit", () => {
  notify();
  library.openNew(newRecord());
});
listSavedGames(byId("games", HTMLElement), library, describeSaved);
showChoices();
library.openFirst(newRecord);
