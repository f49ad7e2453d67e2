/** Sentences about any game: its result, its last move, and the place in it that is on show. */

import { SWAP } from "../hex/view.js";
import { t, tc, tn } from "../shared/language.js";

/** @import { GameView, ResultView } from "#api" */
/** @typedef {import("../hex/board.js").Colour} Colour */
/** @typedef {(colour: Colour) => string} Names */

/**
 * @param {ResultView} result
 * @param {Names} nameOf
 * @param {Colour | null} own The reader's colour, if they have one.
 */
export function resultText({ winner, reason }, nameOf, own) {
  const [isOwn, name] = [winner === own, nameOf(winner)];
  switch (reason) {
    case "resignation":
      return isOwn ? t("You win by resignation") : t("{name} wins by resignation", { name });
    case "time":
      return isOwn ? t("You win on time") : t("{name} wins on time", { name });
    case "forfeit":
      return isOwn ? t("You win by forfeit") : t("{name} wins by forfeit", { name });
    default:
      return isOwn ? t("You win!") : t("{name} wins!", { name });
  }
}

/**
 * For screen readers.
 * @param {GameView} view
 * @param {Names} nameOf
 * @param {Colour | null} own
 */
export function moveText({ history, stones, last_stone }, nameOf, own) {
  const turn = history.at(-1);
  if (!turn)
    return Object.keys(stones).length ? t("No move has been made.") : t("The board is empty.");
  const [isOwn, name] = [turn.colour === own, nameOf(turn.colour)];
  if (turn.move !== SWAP) {
    const cell = turn.move;
    return isOwn ? t("You play {cell}.", { cell }) : t("{name} plays {cell}.", { name, cell });
  }
  const cell = `${last_stone}`;
  if (turn.colour === "red") {
    return isOwn
      ? t("You swap: the stone is now red, on {cell}.", { cell })
      : t("{name} swaps: the stone is now red, on {cell}.", { name, cell });
  }
  return isOwn
    ? t("You swap: the stone is now blue, on {cell}.", { cell })
    : t("{name} swaps: the stone is now blue, on {cell}.", { name, cell });
}

/** @param {{stones: number, colour: Colour}} handicap */
export function freeStonesText({ stones, colour }) {
  return colour === "red"
    ? tn("{count} free stone for Red", "{count} free stones for Red", stones)
    : tn("{count} free stone for Blue", "{count} free stones for Blue", stones);
}

/**
 * @param {number} count
 * @param {GameView} view Of the whole game.
 */
export function placeText(count, { history }) {
  if (!count) return t("Before the first move");
  const move = history[count - 1]?.move;
  const values = {
    number: count,
    total: history.length,
    move: move === SWAP ? tc("move", "swap") : `${move}`,
  };
  return t("Move {number} of {total}: {move}", values);
}

/**
 * @param {string} turn Such as "Your turn".
 * @param {GameView} view
 */
export function turnText(turn, view) {
  if (view.legal_moves.includes(SWAP)) return t("{whose_turn}: play or swap", { whose_turn: turn });
  return view.history.at(-1)?.move === SWAP
    ? t("Swapped! {whose_turn}", { whose_turn: turn })
    : turn;
}
