/** The Play page: which game is open, in this browser or on the server. */

import { OnlinePlay } from "../online/play.js";
import { Latest, post } from "../shared/api.js";
import { closeDialogs } from "../shared/dialogs.js";
import { action, byId } from "../shared/dom.js";
import { readForm, rememberForm } from "../shared/forms.js";
import { t } from "../shared/language.js";
import { Library } from "../shared/library.js";
import { causeOf, notify } from "../shared/messages.js";
import { listSavedGames } from "../shared/saved-rows.js";
import { IMPORTED } from "../shared/storage.js";
import {
  chosenHandicap,
  chosenKind,
  chosenOpponent,
  newRecord,
  rememberChoices,
  secondsFor,
} from "./choices.js";
import { checkRecord, FORMAT, FRIEND, gameOf, hasBegun } from "./record.js";
import { sceneOf } from "./scene.js";
import { Screen } from "./screen.js";
import { Session } from "./session.js";
import { describeSaved, levelOption, titleOf } from "./wording.js";

/** @typedef {import("./record.js").GameRecord} GameRecord */

const displayForm = byId("display-form", HTMLFormElement);
const screen = new Screen();
/** The request for a new game's free stones, which opening any other game abandons. */
const placing = new Latest();
/** @type {Session | undefined} */
let session;
// Before the library, which must not hear of an online game's link.
const online = new OnlinePlay(screen, {
  leave() {
    placing.renew();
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
    throw new Error(t("there is no level “{name}”", { name: record.opponent.slice(0, 30) }));
  }
  placing.renew();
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

async function openChosen() {
  const [record, handicap] = [newRecord(), chosenHandicap()];
  if (!handicap) return library.openNew(record);
  try {
    const start = await post(
      "/api/hex/handicap",
      { size: record.size, ...handicap },
      placing.renew(),
    );
    return library.openNew(checkRecord({ ...record, swap_rule: false, start }));
  } catch (error) {
    notify(t("The new game cannot be opened: {cause}.", { cause: causeOf(error) }));
  }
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
  handOver.button.textContent = t("Resume against {level}", { level: titleOf(chosenOpponent()) });
  online.showChoices();
});
rememberForm(`hex.${displayForm.id}`, displayForm, showDisplay);
// Imported choices are for the next game, which is this one if it has not begun.
addEventListener(IMPORTED, () => {
  if (session && !session.record.start && !hasBegun(session.record)) library.openNew(newRecord());
});
byId("new-form", HTMLFormElement).addEventListener("submit", (event) => {
  if (!online.isChosen) return openChosen();
  event.preventDefault(); // The dialog stays, in case the server refuses the name or the terms.
  return online.create();
});
document.addEventListener("visibilitychange", () => session?.keepTime());
listSavedGames(byId("games", HTMLElement), library, describeSaved);
showDisplay();
online.openFirst();
