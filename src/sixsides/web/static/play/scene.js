/** What the screen shows of a game that is kept in this browser. */

import { COLOURS, opponentOf } from "../hex/view.js";
import { askFirst } from "../shared/dialogs.js";
import { linkTo } from "../shared/format.js";
import { capitalised } from "../shared/words.js";
import { FORMAT as STUDY } from "../study/format.js";
import { studyOfGame } from "../study/record.js";
import { FRIEND } from "./record.js";
import { moveText } from "./sentences.js";
import { opponentsText, playerName, statusText } from "./wording.js";

/** @typedef {import("./session.js").Session} Session */

/**
 * @param {Session} session
 * @returns {import("./screen.js").Scene}
 */
export function sceneOf(session) {
  const { record, view, past, waiting, hint, canMove } = session;
  const isOver = view.result !== null;
  const isFriendly = record.opponent === FRIEND;
  return {
    session,
    seats: {
      red: { name: playerName(record, "red"), role: isFriendly ? "First" : "Red" },
      blue: { name: playerName(record, "blue"), role: isFriendly ? "Second" : "Blue" },
    },
    clocks: session.readClocks(),
    status: statusText(session),
    lastMove: moveText(view, (colour) => playerName(record, colour)),
    waiting,
    hint,
    buttons: {
      undo: { act: () => session.undo(), isOff: !session.canUndo, hasOtherFace: past !== null },
      redo: !isOver && { act: () => session.redo(), isOff: !session.canRedo },
      hint: !isOver && { act: () => session.askForHint(), isOff: !canMove || waiting !== null },
      resign: !isOver && { act: () => offerToResign(session), isOff: !session.canResign },
      study: { act: () => openStudy(session), isOff: !isOver && waiting === "view" },
    },
    whyNotNow: () => whyNotNow(session),
  };
}

/** @param {Session} session */
function whyNotNow(session) {
  if (session.isStuck) return void session.retry();
  if (session.past) return "To play from here, press Play on";
  if (session.view.result) return "This game is over";
  return session.waiting === "move" ? "It is not your turn yet" : undefined;
}

/** @param {Session} session */
function offerToResign(session) {
  const { record, resigner } = session;
  const words = {
    question: record.opponent === FRIEND ? `Resign for ${capitalised(resigner)}?` : "Resign?",
    consequence: `${playerName(record, opponentOf(resigner))} will win this game.`,
    yes: "Resign",
  };
  // The computer or the clock may finish the game while the question is open.
  askFirst(words, () => session.canResign && session.resign());
}

/** @param {Session} session */
function openStudy({ record, view, past }) {
  const names = { [record.person]: "You" };
  const [red, blue] = COLOURS.map((colour) =>
    record.opponent === FRIEND && !record.earlier ? "" : (names[colour] ?? opponentsText(record)),
  );
  const study = studyOfGame(record, view, red, blue);
  location.assign(`/study${linkTo(STUDY, { ...study, at: past?.count ?? study.at })}`);
}
