/** What the screen shows of a game that is kept in this browser. */

import { opponentOf } from "../hex/view.js";
import { askFirst } from "../shared/dialogs.js";
import { linkTo } from "../shared/format.js";
import { t, tc } from "../shared/language.js";
import { colourName } from "../shared/words.js";
import { FORMAT as STUDY } from "../study/format.js";
import { studyOfGame } from "../study/record.js";
import { FRIEND } from "./record.js";
import { moveText } from "./sentences.js";
import { ownColour, playerName, statusText, storedNames } from "./wording.js";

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
      red: {
        name: playerName(record, "red"),
        role: isFriendly ? tc("player", "First") : colourName("red"),
      },
      blue: {
        name: playerName(record, "blue"),
        role: isFriendly ? tc("player", "Second") : colourName("blue"),
      },
    },
    clocks: session.readClocks(),
    status: statusText(session),
    lastMove: moveText(view, (colour) => playerName(record, colour), ownColour(record)),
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
  if (session.past) return t("To play from here, press Play on");
  if (session.view.result) return t("This game is over");
  return session.waiting === "move" ? t("It is not your turn yet") : undefined;
}

/** @param {Session} session */
function offerToResign(session) {
  const { record, resigner } = session;
  const words = {
    question:
      record.opponent === FRIEND
        ? t("Resign for {colour}?", { colour: colourName(resigner) })
        : t("Resign?"),
    consequence: t("{name} will win this game.", {
      name: playerName(record, opponentOf(resigner)),
    }),
    yes: t("Resign"),
  };
  // The computer or the clock may finish the game while the question is open.
  askFirst(words, () => session.canResign && session.resign());
}

/** @param {Session} session */
function openStudy({ record, view, past }) {
  const [red, blue] = storedNames(record);
  const study = studyOfGame(record, view, red, blue);
  location.assign(`/study${linkTo(STUDY, { ...study, at: past?.count ?? study.at })}`);
}
