/** What the book says about a game that is being played out. */

import { SWAP } from "../hex/view.js";
import { t } from "../shared/language.js";
import { colourName } from "../shared/words.js";
import { HOPELESS, mistakeIn } from "./attempt.js";
import { percent } from "./notes.js";

/** @import { AnswerReply } from "#api" */

/** @typedef {[text: string, tone: import("./activity.js").Tone]} Words */
/** @typedef {import("./attempt.js").Attempt} Attempt */

/**
 * For a game that has just been opened, or gone back to.
 * @param {string} reader
 * @param {string} name The opponent's.
 * @param {Attempt} attempt
 * @param {boolean} canSwap
 * @returns {Words}
 */
export function prompt(reader, name, attempt, canSwap) {
  const [last, mistake] = [attempt.moves.at(-1), mistakeIn(attempt)];
  const news = last
    ? t("{name} has played {move}.", { name, move: last })
    : t("You are {colour}.", { colour: colourName(reader) });
  if (!mistake) return [`${news} ${canSwap ? t("Swap, or play a stone?") : t("Your move.")}`, ""];
  const blame =
    mistake === SWAP
      ? t("Swapping gave {name} a way to win.", { name })
      : t("{move} gave {name} a way to win.", { move: mistake, name });
  return [`${blame} ${news}`, "bad"];
}

/**
 * @param {string} name The opponent's.
 * @param {Attempt} attempt With the answer in it.
 * @param {AnswerReply} answer
 * @param {boolean} rated Whether to give Robo's rate.
 * @returns {Words}
 */
export function commentary(name, { moves, slip, spared }, answer, rated) {
  const [{ move }, played] = [answer, moves.at(-2)];
  const rate = rated ? answer.rates[move] : undefined;
  const reply =
    rate === undefined
      ? t("{name} plays {move}.", { name, move })
      : t("{name} plays {move}, and gives itself {percent}.", {
          name,
          move,
          percent: percent(rate),
        });
  if (!played || !answer.proved_winner) return [`${reply} ${t("Your move.")}`, ""];
  if (slip === null) return [`${praise(played)} ${reply}`, "good"];
  if (slip === moves.length - 2) return [`${warning(played, name, spared)} ${reply}`, "bad"];
  const outlook = spared ? t("That lets you off!") : t("It can still force a win.");
  return [`${reply} ${outlook}`, ""];
}

/**
 * @param {string} move
 * @param {boolean} isLost
 */
export function advice(move, isLost) {
  if (isLost) return t("Nothing beats perfect play now, but {move} puts up a fight.", { move });
  return move === SWAP ? t("Swap!") : t("Try {move}.", { move });
}

/**
 * @param {string} name The winner's.
 * @param {Attempt} attempt
 */
export function invitation(name, attempt) {
  const mistake = mistakeIn(attempt);
  if (!mistake) return t("Watch: whatever you try, there is an answer.");
  if (mistake === SWAP) return t("Watch how {name} can win after your swap.", { name });
  return t("Watch how {name} can win after {move}.", { name, move: mistake });
}

/** @type {Words} */
export const VICTORY = [t("You win! Your chain joins your two edges."), "good"];

/** @type {Words} */
export const UNPROVED = [t("From here the proof is too long to show. Press Undo."), ""];

/**
 * @param {string} name The winner's.
 * @param {Attempt} attempt
 * @returns {Words}
 */
export function defeat(name, attempt) {
  return [`${t("{name} wins.", { name })} ${consolation(attempt)}`, "bad"];
}

/** @param {Attempt} attempt */
function consolation(attempt) {
  const move = mistakeIn(attempt);
  if (move === SWAP) return t("Undo takes you back to before your swap.");
  if (move) return t("Undo takes you back to before {move}.", { move });
  return attempt.slip === HOPELESS ? t("Nothing could have stopped it.") : t("Have another go.");
}

/** @param {string} move */
function praise(move) {
  return move === SWAP
    ? t("Swapping is a winning move.")
    : t("{move} is a winning move.", { move });
}

/**
 * @param {string} move
 * @param {string} name The opponent's.
 * @param {boolean} spared
 */
function warning(move, name, spared) {
  // Only Robo misses a win, and its games have no swap.
  if (move === SWAP) return t("Swapping gives {name} a way to win.", { name });
  if (spared) return t("{move} gives {name} a way to win, but it misses it.", { move, name });
  return t("{move} gives {name} a way to win.", { move, name });
}
