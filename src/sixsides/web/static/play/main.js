/** The Play page: which game is open, in this browser or on the server. */

import { OnlinePlay } from "../online/play.js";
import { post } from "../shared/api.js";
import { closeDialogs } from "../shared/dialogs.js";
import { action, byId } from "../shared/dom.js";
import { readForm, rememberForm } from "../shared/forms.js";
import { Library } from "../shared/library.js";
import { listSavedGames } from "../shared/saved-rows.js";
import { IMPORTED } from "../shared/storage.js";
import { chosenKind, chosenOpponent, newRecord, rememberChoices, secondsFor } from "./choices.js";
import { FORMAT, FRIEND, gameOf, hasBegun } from "./record.js";
import { sceneOf } from "./scene.js";
import { Screen } from "./screen.js";
import { Session } from "./session.js";
import { describeSaved, levelOption, titleOf } from "./wording.js";

/** @typedef {import("./record.js").GameRecord} GameRecord */

const displayForm = byId("display-form", HTMLFormElement);
const screen = new Screen();
/** @type {Session | undefined} */
let session;
// Before the library, which must not hear of an online game's link.
const online = new OnlinePlay(screen, {
  leave() {
    session?.keepTime();
    session?.stop();
    session = undefined;
    library.close();
  },
  resume: () => library.openFirst(newRecord),
});
const library = new Library(FORMAT, prepare);

/**
 * @param {GameRecord} record
 * @param {AbortSignal} signal
 */
async function prepare(record, signal) {
  if (record.opponent !== FRIEND && !levelOption(record.opponent)) {
    throw new Error(`there is no level “${record.opponent.slice(0, 30)}”`);
  }
  session?.keepTime();
  const view = await post("/api/hex/view", gameOf(record), signal);
  return () => {
    session?.stop();
    online.leave();
    const opened = new Session(record, view, {
      save: (record) => library.save(record),
      fork: () => library.shelf.part(),
      draw: () => screen.draw(sceneOf(opened)),
      seconds: secondsFor,
    });
    session = opened;
    opened.start();
  };
}

/** Whether the chosen level could take the place of another in the open game. */
function canHandOver() {
  if (!session?.record.moves.length || session.record.winner) return false;
  const { opponent } = session.record;
  return chosenKind() === "computer" && ![FRIEND, chosenOpponent()].includes(opponent);
}

function showDisplay() {
  const { shape, coordinates } = readForm(displayForm);
  screen.shapeBoard({ flat: shape === "flat", coordinates: Boolean(coordinates) });
}

const handOver = action("hand-over", () => {
  closeDialogs();
  if (canHandOver()) session?.changeOpponent(chosenOpponent());
});
rememberChoices(() => {
  handOver.button.hidden = !canHandOver();
  handOver.button.textContent = `Resume against ${titleOf(chosenOpponent())}`;
  online.showChoices();
});
rememberForm(`hex.${displayForm.id}`, displayForm, showDisplay);
// Imported choices are for the next game, which is this one if it has not begun.
addEventListener(IMPORTED, () => {
  if (session && !session.record.start && !hasBegun(session.record)) library.openNew(newRecord());
});
byId("new-form", HTMLFormElement).addEventListener("submit", (event) => {
  if (!online.isChosen) return library.openNew(newRecord());
  event.preventDefault(); // The dialog stays, in case the server refuses the name or the terms.
  return online.create();
});
document.addEventListener("visibilitychange", () => session?.keepTime());
listSavedGames(byId("games", HTMLElement), library, describeSaved);
showDisplay();
online.openFirst();
