/** The Play page: which game is open, and the forms that choose the next. */

import { Latest, post } from "../shared/api.js";
import { byId, readForm, writeForm } from "../shared/dom.js";
import { causeOf, notify } from "../shared/messages.js";
import { Shelf } from "../shared/shelf.js";
import { loadOrEmpty, save } from "../shared/storage.js";
import { setUpGamesList } from "./games-list.js";
import { checkRecord, FRIEND, fromLink, gameOf, linkTo } from "./record.js";
import { Screen } from "./screen.js";
import { Session } from "./session.js";
import { levelOption } from "./wording.js";

/** @typedef {import("./record.js").GameRecord} GameRecord */
/** @typedef {import("../shared/shelf.js").Saved<GameRecord>} Saved */

const opponentForm = byId("opponent-form", HTMLFormElement);
const newGameForm = byId("new-form", HTMLFormElement);
const displayForm = byId("display-form", HTMLFormElement);
const shelf = new Shelf("hex", checkRecord);
const screen = new Screen();
const opening = new Latest();
/** @type {Session | undefined} */
let session;

/**
 * Show a game, if the server accepts it. Until then the game in progress stays as it is.
 * @param {GameRecord} record
 * @param {Saved} [saved] Where it came from, if it is a saved one.
 */
async function open(record, saved) {
  if (record.opponent !== FRIEND && !levelOption(record.opponent)) {
    throw new Error(`there is no level “${record.opponent.slice(0, 30)}”`);
  }
  const view = await post("/api/hex/view", gameOf(record), opening.renew());
  session?.stop();
  if (saved) shelf.hold(saved);
  else shelf.release();
  let written = saved ? JSON.stringify(saved.game) : "";
  const opened = new Session(record, view, {
    save(record) {
      history.replaceState(null, "", linkTo(record));
      // Merely looking at a game must not make it differ from another tab's copy.
      if (written !== JSON.stringify(record)) shelf.write(record, record.moves.length > 0);
      written = JSON.stringify(record);
    },
    fork: () => shelf.release(),
    draw: () => screen.draw(opened),
    seconds: () => Number(readForm(opponentForm).seconds),
  });
  session = opened;
  const against =
    record.opponent === FRIEND
      ? { opponent: FRIEND }
      : { opponent: "computer", level: record.opponent };
  writeForm(opponentForm, against);
  showChoices();
  opened.start();
}

/**
 * @param {string} what
 * @param {() => Promise<void>} attempt
 * @returns {Promise<boolean>} Whether it opened. If not, the player has been told why.
 */
async function tryToOpen(what, attempt) {
  try {
    await attempt();
    return true;
  } catch (error) {
    notify(`${what} cannot be opened: ${causeOf(error)}.`);
    if (session) history.replaceState(null, "", linkTo(session.record));
    return false;
  }
}

/** @param {Saved} saved */
function openSaved(saved) {
  return tryToOpen("The saved game", () => open(saved.game, saved));
}

function openLink() {
  return tryToOpen("The link", () => {
    const saved = shelf.list().games.find(({ game }) => linkTo(game) === location.hash);
    return open(saved?.game ?? fromLink(location.hash), saved);
  });
}

function openNewGame() {
  const { size, swap_rule, person } = readForm(newGameForm);
  const choices = {
    size: Number(size),
    swap_rule: Boolean(swap_rule),
    person,
    opponent: chosenOpponent(),
  };
  return tryToOpen("A new game", () =>
    open(checkRecord({ ...choices, moves: [], resigned: null, winner: null })),
  );
}

/** The address's game comes first, then this tab's, then the latest if it is unfinished. */
async function openFirstGame() {
  /** @type {Saved | null} */
  let own = null;
  await tryToOpen("The saved game", async () => {
    own = shelf.current();
  });
  own = /** @type {Saved | null} */ (own);
  if (location.hash && !(own && linkTo(own.game) === location.hash) && (await openLink())) return;
  const { games, damaged } = shelf.list();
  if (!own && damaged[0])
    notify(`A saved game cannot be opened: ${damaged[0].cause}. See Your games.`);
  const resumed = own ?? (games[0]?.game.winner ? null : games[0]);
  if (!(resumed && (await openSaved(resumed)))) await openNewGame();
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
  const { theme: _, ...remembered } = loadOrEmpty(`hex.${form.id}`);
  writeForm(form, remembered);
  form.addEventListener("change", () => {
    save(`hex.${form.id}`, readForm(form));
    showChoices();
  });
}
opponentForm.addEventListener("change", () => {
  // A finished game keeps the opponent that it was played against.
  if (session && !session.record.winner) session.changeOpponent(chosenOpponent());
});
newGameForm.addEventListener("submit", () => {
  notify();
  openNewGame();
});
window.addEventListener("hashchange", openLink);
setUpGamesList(shelf, openSaved);
showChoices();
openFirstGame();
