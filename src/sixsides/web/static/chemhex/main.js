/** The ChemHex page: its controls and dialogs, and the game that they act on. */

import { post } from "../shared/api.js";
import { closeDialogs, isDialogOpen } from "../shared/dialogs.js";
import { action, byId, hasModifier, html } from "../shared/dom.js";
import { readForm } from "../shared/forms.js";
import { LANGUAGE, t, tc } from "../shared/language.js";
import { Library } from "../shared/library.js";
import { listSavedGames } from "../shared/saved-rows.js";
import { loadOrEmpty, save } from "../shared/storage.js";
import { enableDragging } from "./dragging.js";
import { drawNotebook } from "./notebook.js";
import { dailySeed, FORMAT, newRecord } from "./record.js";
import { Replay } from "./replay.js";
import { wantsToGoOn } from "./resuming.js";
import { Screen } from "./screen.js";
import { Session } from "./session.js";
import { offerSharing } from "./sharing.js";
import { describeSaved, endingText, moleculeText } from "./wording.js";

/** @typedef {import("./record.js").GameRecord} GameRecord */

const BEST_SCORES_SHOWN = 5;
const LESSON_KEY = "chemhex.lesson";
const lessonSeed = byId("lab", HTMLElement).dataset.lessonSeed ?? null;
/** @type {Record<string, number>} */
const TURN_KEYS = { ArrowLeft: -1, ArrowRight: 1 };

/** @type {Session | undefined} */
let session;
const screen = new Screen((cell) => session?.place(cell));
const replay = new Replay(screen);
/** @type {Library<GameRecord>} */
const library = new Library(FORMAT, async (record, signal) => {
  const view = await post("/api/chemhex/view", { seed: record.seed, moves: record.moves }, signal);
  // A code may come from a button, a link or a keyboard, and only the server knows its spelling.
  const begun = record.moves ? undefined : unfinishedGame(view.seed);
  if (begun && (await wantsToGoOn(begun.game, signal))) return () => library.openSaved(begun);
  return () => {
    session?.stop();
    replay.close();
    session = new Session(record, view, screen, (changed) => {
      if (changed.score > 0 && !loadOrEmpty(LESSON_KEY).done) save(LESSON_KEY, { done: true });
      library.save(changed);
    });
    session.start();
  };
});

/** @param {string} seed */
function unfinishedGame(seed) {
  return library.shelf.list().games.find(({ game }) => game.seed === seed && !game.is_over);
}

/** @param {string | null} seed */
function startGame(seed) {
  library.openNew(newRecord(seed));
}

/** @type {(a: GameRecord, b: GameRecord) => number} */
const byScore = (a, b) => b.score - a.score;

function drawEnding() {
  if (!session) return;
  const { view, record } = session;
  const { largest } = view;
  byId("over-reason", HTMLElement).textContent = endingText(view);
  byId("over-score", HTMLElement).textContent = view.score.toLocaleString(LANGUAGE);
  byId("over-largest", HTMLElement).textContent = largest
    ? `${moleculeText(largest)} (${largest.points})`
    : tc("largest molecule", "None");
  const games = library.shelf.list().games.map(({ game }) => game);
  const best = games.filter(FORMAT.isFinished).sort(byScore).slice(0, BEST_SCORES_SHOWN);
  const rows = best.map((game) => {
    const isThis = game.seed === record.seed && game.moves === record.moves;
    const note = html("small", {}, isThis ? t("This game") : `${game.seed}`);
    return html("li", {}, html(isThis ? "b" : "span", {}, describeSaved(game).title), note);
  });
  byId("over-best", HTMLElement).replaceChildren(...rows);
}

action("turn-left", () => session?.turn(-1));
action("turn-right", () => session?.turn(1));
action("hint", () => session?.askForHint());
action("skip", () => {
  save(LESSON_KEY, { done: true });
  byId("new-game", HTMLElement).focus();
  startGame(null);
});
action("watch", () => {
  closeDialogs();
  if (session) replay.open(session.record);
});
action("replay-close", () => {
  replay.close();
  session?.start();
  byId("result", HTMLElement).focus();
});
enableDragging(screen.held, {
  aim: (cell) => screen.board.aimAt(cell),
  place: (cell) => session?.place(cell),
  turn: (turns) => session?.turn(turns),
});
document.addEventListener("keydown", (event) => {
  if (hasModifier(event) || replay.isOpen || isDialogOpen()) return;
  const turns = TURN_KEYS[event.key];
  if (turns) session?.turn(turns);
  if (turns || screen.board.steer(event)) event.preventDefault();
});

byId("new-form", HTMLFormElement).addEventListener("submit", ({ submitter }) => {
  const kind = submitter?.getAttribute("value");
  startGame(kind === "daily" ? dailySeed() : kind === "lesson" ? lessonSeed : null);
});
const codeForm = byId("code-form", HTMLFormElement);
codeForm.addEventListener("submit", () => startGame(`${readForm(codeForm).code}`));
byId("over-dialog", HTMLElement).addEventListener("opening", drawEnding);
byId("notebook-dialog", HTMLElement).addEventListener("opening", drawNotebook);
offerSharing(() => session?.record);
listSavedGames(byId("games", HTMLElement), library, describeSaved, byScore);
library.openFirst(() => newRecord(loadOrEmpty(LESSON_KEY).done ? null : lessonSeed));
