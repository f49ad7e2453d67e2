/** What the screen shows of an online game. */

import { opponentOf } from "../hex/view.js";
import { moveText, placeText, turnText } from "../play/sentences.js";
import { askFirst, openDialog } from "../shared/dialogs.js";
import { linkTo } from "../shared/format.js";
import { t } from "../shared/language.js";
import { colourName } from "../shared/words.js";
import { FORMAT as STUDY } from "../study/format.js";
import { studyOfGame } from "../study/record.js";
import { addressOf } from "./rows.js";
import { gainText, nameOfPlayer, shortName, standingText } from "./wording.js";

/** @typedef {import("../hex/board.js").Colour} Colour */
/** @typedef {import("../play/screen.js").Scene} Scene */
/** @typedef {import("./session.js").OnlineSession} OnlineSession */

/**
 * @param {OnlineSession} session
 * @returns {Scene}
 */
export function sceneOf(session) {
  const { game, colour: own, sending } = session;
  /** @param {Colour} colour */
  const nameOf = (colour) => shortName(game, colour, own);
  /** @param {Colour} colour */
  const seat = (colour) => ({ name: nameOf(colour), role: roleText(session, colour) });
  const review = { act: () => openReview(session), isOff: !game.result || !game.moves.length };
  return {
    session,
    seats: { red: seat("red"), blue: seat("blue") },
    clocks: session.readClocks(),
    status: statusText(session),
    lastMove: moveText(game.view, nameOf, own),
    waiting: sending && "view",
    buttons: { ...(own ? playersButtons(session, own) : guestsButtons(session)), review },
    whyNotNow: () => whyNotNow(session),
  };
}

/**
 * @param {OnlineSession} session
 * @param {Colour} colour
 */
function roleText({ game }, colour) {
  if (game.status === "open" && game.colour === "random") return t("By lot");
  const player = game[colour];
  if (player?.is_computer) return t("Computer, {rating}", { rating: player.rating });
  if (!game.rated || !player?.rated_games) return colourName(colour);
  return game.gains ? `${player.rating} (${gainText(game.gains[colour])})` : `${player.rating}`;
}

/** @param {OnlineSession} session */
function statusText({ game, colour: own, past }) {
  if (past) return placeText(past.count, game.view);
  const name = own ? shortName(game, opponentOf(own), own) : "";
  if (own && game.takeback_by) {
    return game.takeback_by === own
      ? t("You asked to take back")
      : t("{name} asks to take back", { name });
  }
  if (own && game.rematch_by) {
    return game.rematch_by === own
      ? t("You offered a rematch")
      : t("{name} offers a rematch", { name });
  }
  if (game.status !== "playing") return standingText(game, own);
  const mover = game[game.to_move];
  if (mover?.is_computer) return t("{name} is thinking", { name: nameOfPlayer(mover) });
  return game.to_move === own ? turnText(t("Your turn"), game.view) : standingText(game, own);
}

/**
 * @param {OnlineSession} session
 * @param {Colour} own
 * @returns {Scene["buttons"]}
 */
function playersButtons(session, own) {
  const { game } = session;
  const opponent = game[opponentOf(own)];
  const isAlone = !opponent || opponent.is_computer;
  const say = { act: () => openDialog("say-dialog"), isOff: isAlone };
  if (game.ended_at !== null) {
    const isOffered = game.rematch_by === own;
    const next = game.rematch_id;
    const rematch = {
      act: () => (next ? location.assign(addressOf(next)) : session.rematch(!isOffered)),
      isOff: !opponent && !next,
      isPrimary: game.rematch_by === opponentOf(own),
      hasOtherFace: isOffered,
      isToggle: true,
    };
    const club = { act: () => location.assign("/club"), isPrimary: true };
    if (game.is_paired) return { "to-club": club, say, jump: false };
    return isAlone ? { rematch } : { rematch, say, jump: false };
  }
  const isOpen = game.status === "open";
  const isAsked = game.takeback_by === opponentOf(own);
  const hasMoved = game.view.history.some(({ colour }) => colour === own);
  return {
    "take-back": !isAsked && {
      act: () => session.takeback("ask"),
      isOff: isAlone || !hasMoved || game.takeback_by !== null || game.takeback_refused,
    },
    allow: isAsked && { act: () => session.takeback("allow"), isPrimary: true },
    abort: !isAsked && {
      act: () => offerToAbort(session),
      isOff: game.moves.length > 1 || game.is_paired,
    },
    refuse: isAsked && { act: () => session.takeback("refuse") },
    invite: isOpen && { act: () => openDialog("share-dialog"), isPrimary: true },
    say: !isOpen && say,
    resign: { act: () => offerToResign(session, own), isOff: isOpen },
  };
}

/**
 * @param {OnlineSession} session
 * @returns {Scene["buttons"]}
 */
function guestsButtons({ game }) {
  return {
    "to-club": game.is_paired && { act: () => location.assign("/club") },
    join: game.status === "open" && { act: () => openDialog("join-dialog"), isPrimary: true },
  };
}

/** @param {OnlineSession} session */
function whyNotNow({ game, colour, sending }) {
  if (game.ended_at !== null) return t("This game is over");
  if (game.status === "open") return colour ? t("Nobody has joined yet") : t("Press Join to play");
  if (sending) return undefined;
  return colour ? t("It is not your turn yet") : t("You are watching");
}

/** @param {OnlineSession} session */
function offerToAbort(session) {
  const consequence = t("Nobody wins, and no rating changes.");
  askFirst({ question: t("Call this game off?"), consequence, yes: t("Abort") }, () =>
    session.abort(),
  );
}

/**
 * @param {OnlineSession} session
 * @param {Colour} own
 */
function offerToResign(session, own) {
  const name = shortName(session.game, opponentOf(own), own);
  const consequence = t("{name} will win this game.", { name });
  askFirst({ question: t("Resign?"), consequence, yes: t("Resign") }, () => session.resign());
}

/** @param {OnlineSession} session */
function openReview({ game, past }) {
  const study = studyOfGame(game, game.view, game.red?.name, game.blue?.name);
  location.assign(`/study?review${linkTo(STUDY, { ...study, at: past?.count ?? study.at })}`);
}
