/** The Study page's words and numbers. */

import { opponentOf, SWAP } from "../hex/view.js";
import { LANGUAGE, t, tc, tn } from "../shared/language.js";
import { capitalised, colourName } from "../shared/words.js";
import { headerOf, LONGEST_NAME } from "./record.js";
import { lineThrough } from "./tree.js";

/** @import { CandidateReport, InsightReport, PointReport } from "#api" */
/** @import { Players, ResultView, WholeRecord } from "#api" */
/** @typedef {import("../hex/board.js").Colour} Colour */
/** @typedef {import("./reviews.js").Fault} Fault */

export const MARKS = { costly: "↓", inaccuracy: "?!", mistake: "?", blunder: "??" };

const compact = new Intl.NumberFormat(LANGUAGE, { notation: "compact" });
const percentage = new Intl.NumberFormat(LANGUAGE, { style: "percent" });
const fall = new Intl.NumberFormat(LANGUAGE, { style: "percent", minimumFractionDigits: 1 });

/** @type {Record<string, string>} */
const MOVE_NAMES = {
  swap: tc("move in a list", "swap"),
  "swap-sides": tc("move in a list", "swap-sides"),
  pass: tc("move in a list", "pass"),
  resign: tc("move in a list", "resign"),
  forfeit: tc("move in a list", "forfeit"),
};

/** @type {Record<string, string>} */
const GRADE_NAMES = {
  inaccuracy: tc("grade of a move", "inaccuracy"),
  mistake: tc("grade of a move", "mistake"),
  blunder: tc("grade of a move", "blunder"),
};

/** @param {string} move */
export function moveName(move) {
  return Object.hasOwn(MOVE_NAMES, move) ? `${MOVE_NAMES[move]}` : move;
}

/** @param {string} grade */
export function gradeName(grade) {
  return GRADE_NAMES[grade] ?? grade;
}

/** @param {string} colour For the middle of a label. */
export function colourWord(colour) {
  return colour === "red" ? t("red") : t("blue");
}

/** @param {boolean} isWin A proof's outcome, in a word that fits a cell. */
export function proofWord(isWin) {
  return isWin ? tc("in a cell, very short", "win") : tc("in a cell, very short", "loss");
}

/**
 * Only a proof may claim certainty.
 * @param {number} rate
 */
export function percent(rate) {
  return Math.min(Math.max(Math.round(100 * rate), 1), 99);
}

/** @param {number} rate */
export function percentText(rate) {
  return percentage.format(percent(rate) / 100);
}

/** @param {number} visits */
export function shortCount(visits) {
  const count = compact.format(visits);
  return LANGUAGE === "en" ? count.toLowerCase() : count;
}

/** @param {number} count */
export function movesText(count) {
  return tn("{count:,} move", "{count:,} moves", count);
}

/** @param {Colour} mover */
export function turnText(mover) {
  return t("{colour} to move", { colour: colourName(mover) });
}

/**
 * @param {ResultView} result
 * @param {Partial<Players>} players To name the winner.
 */
export function resultText({ winner, reason }, players = {}) {
  const [player, colour] = [players[winner], colourName(winner)];
  const name = player ? t("{name} ({colour})", { name: isolated(player), colour }) : colour;
  if (reason === "resignation") return t("{name} won by resignation", { name });
  if (reason === "time") return t("{name} won on time", { name });
  if (reason === "forfeit") return t("{name} won by forfeit", { name });
  if (reason === "connection" && !player) return t("{colour} has won", { colour });
  return t("{name} won", { name });
}

/** @param {PointReport} standing */
export function standingText({ red_win_rate: rate, proven, result }) {
  if (result) return resultText(result);
  if (proven) return t("{colour} wins, proven", { colour: colourName(proven) });
  const colour = colourName(rate >= 0.5 ? "red" : "blue");
  return t("{colour} {percent}", { colour, percent: percentText(Math.max(rate, 1 - rate)) });
}

/**
 * @param {Pick<CandidateReport, "win_rate" | "proven">} candidate
 * @param {Colour} mover
 */
export function outlookText({ win_rate, proven }, mover) {
  if (!proven) return percentText(win_rate);
  return proven === mover ? t("proven win") : t("proven loss");
}

/** @param {import("./tree.js").Node} node */
export function nodeText({ content: { colour, move, setup, turn }, number, parent }) {
  if (move) return `${number}. ${colour ? colourName(colour) : ""} ${moveName(move)}`;
  if (!parent) return tc("entry in a list of moves", "Start");
  if (setup || turn) return tc("entry in a list of moves", "Setup");
  return tc("entry in a list of moves", "Note");
}

/** @param {Fault} fault Without a grade, it goes by what it cost. */
export function faultName({ grade, better, after }) {
  return grade in GRADE_NAMES
    ? capitalised(gradeName(grade))
    : fall.format(after - better.win_rate);
}

/** @param {Fault} fault */
function costText({ after, better }) {
  const from = better.proven ? t("a proven win") : percentText(better.win_rate);
  return `${from} → ${after ? percentText(after) : tc("a position", "lost")}`;
}

/** @param {Fault} fault Whether the chance fell though the engine would have played the same. */
export function isAdvised({ move, better }) {
  return move === better.move;
}

/** @param {Fault} fault */
export function adviceText(fault) {
  const values = { cost: costText(fault), move: moveName(fault.better.move) };
  return isAdvised(fault)
    ? t("{cost}, the engine’s choice too", values)
    : t("{cost}, better {move}", values);
}

/** @param {Fault} mistake */
export function mistakeText(mistake) {
  if (isAdvised(mistake)) return adviceText(mistake);
  return t("{grade}: {cost}. Better was {move}.", {
    grade: mistake.grade in GRADE_NAMES ? faultName(mistake) : t("Costly"),
    cost: costText(mistake),
    move: moveName(mistake.better.move),
  });
}

/**
 * What the overlays that are on show, in words.
 * @param {InsightReport} insight
 * @param {Record<string, string>} shown
 * @param {Colour} mover
 */
export function insightText({ connections, must_play, dead, captured }, shown, mover) {
  const other = colourName(opponentOf(mover));
  const parts = [];
  if (shown.connections) {
    parts.push(
      connections.length
        ? t("A dashed link cannot be cut while its dotted cells stay empty.")
        : t("No safe connections yet."),
    );
  }
  if (shown.must_play) {
    if (!must_play) parts.push(t("{colour} has no known threat.", { colour: other }));
    else if (!must_play.length) parts.push(t("No move stops {colour}.", { colour: other }));
    else parts.push(mustPlayText(colourName(mover), must_play));
  }
  if (shown.dead) {
    const any = dead.length + captured.red.length + captured.blue.length;
    parts.push(
      any ? t("A grey × helps no one. A coloured × is as good as taken.") : t("No dead cells."),
    );
  }
  return parts.join(" ");
}

/**
 * @param {string} colour
 * @param {string[]} moves
 */
function mustPlayText(colour, moves) {
  const count = moves.filter((move) => move !== SWAP).length;
  if (!moves.includes(SWAP)) {
    return tn(
      "{colour} loses anywhere but in the gold cell.",
      "{colour} loses anywhere but in the {count:,} gold cells.",
      count,
      { colour },
    );
  }
  if (!count) return t("{colour} must swap.", { colour });
  return tn(
    "{colour} must swap, or play in the gold cell.",
    "{colour} must swap, or play in the {count:,} gold cells.",
    count,
    { colour },
  );
}

/**
 * So that a name written from right to left cannot reorder the words round it.
 * @param {string} name
 */
export function isolated(name) {
  return `\u2068${name.slice(0, LONGEST_NAME)}\u2069`;
}

/**
 * @param {string} red
 * @param {string} blue
 */
export function pairingText(red, blue) {
  if (!red && !blue) return "";
  return t("{red} against {blue}", {
    red: isolated(red || colourName("red")),
    blue: isolated(blue || colourName("blue")),
  });
}

/**
 * A study's row in the list of saved ones.
 * @param {import("./record.js").Study} study
 * @param {WholeRecord | undefined} outcome
 */
export function describeSaved(study, outcome) {
  const moves = lineThrough(study.nodes, 0).flatMap((node) => node.move ?? []);
  const { red = "", blue = "" } = outcome?.players ?? headerOf(study);
  const result = outcome?.result ? [resultText(outcome.result, outcome.players)] : [];
  return {
    title: pairingText(red, blue) || moves.slice(0, 4).map(moveName).join(" ") || t("A position"),
    details: [`${study.width}×${study.height}`, movesText(moves.length), ...result],
    action: tc("verb", "Resume"),
  };
}
