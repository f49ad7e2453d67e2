/** The Study page's words and numbers. */

import { opponentOf, SWAP } from "../hex/view.js";
import { capitalised, counted } from "../shared/words.js";
import { headerOf, LONGEST_NAME } from "./record.js";
import { lineThrough } from "./tree.js";

/** @import { CandidateReport, InsightReport, MistakeReport, PointReport } from "#api" */
/** @import { Players, ResultView, WholeRecord } from "#api" */
/** @typedef {import("../hex/board.js").Colour} Colour */

export const MARKS = { inaccuracy: "?!", mistake: "?", blunder: "??" };

/** @type {Record<string, string>} */
const REASONS = { resignation: " by resignation", time: " on time", forfeit: " by forfeit" };

const compact = new Intl.NumberFormat("en", { notation: "compact" });

/**
 * Only a proof may claim certainty.
 * @param {number} rate
 */
export function percent(rate) {
  return Math.min(Math.max(Math.round(100 * rate), 1), 99);
}

/** @param {number} visits */
export function shortCount(visits) {
  return compact.format(visits).toLowerCase();
}

/**
 * @param {ResultView} result
 * @param {Partial<Players>} players To name the winner.
 */
export function resultText({ winner, reason }, players = {}) {
  const [name, colour] = [players[winner], capitalised(winner)];
  if (name) return `${isolated(name)} (${colour}) won${REASONS[reason] ?? ""}`;
  return reason === "connection" ? `${colour} has won` : `${colour} won${REASONS[reason] ?? ""}`;
}

/** @param {PointReport} standing */
export function standingText({ red_win_rate: rate, proven, result }) {
  if (result) return resultText(result);
  if (proven) return `${capitalised(proven)} wins, proven`;
  return rate >= 0.5 ? `Red ${percent(rate)}%` : `Blue ${percent(1 - rate)}%`;
}

/**
 * @param {CandidateReport} candidate
 * @param {Colour} mover
 */
export function outlookText({ win_rate, proven }, mover) {
  if (!proven) return `${percent(win_rate)}%`;
  return proven === mover ? "proven win" : "proven loss";
}

/** @param {import("./tree.js").Node} node */
export function nodeText({ content, number, parent }) {
  if (content.move) return `${number}. ${capitalised(content.colour ?? "")} ${content.move}`;
  return parent ? (content.setup || content.turn ? "Setup" : "Note") : "Start";
}

/** @param {MistakeReport} mistake */
export function costText({ before, after, better }) {
  return `${better.proven ? "a proven win" : `${percent(before)}%`} → ${after ? `${percent(after)}%` : "lost"}`;
}

/** @param {MistakeReport} mistake */
export function mistakeText(mistake) {
  return `${capitalised(mistake.grade)}: ${costText(mistake)}. Better was ${mistake.better.move}.`;
}

/**
 * What the overlays that are on show, in words.
 * @param {InsightReport} insight
 * @param {Record<string, string>} shown
 * @param {Colour} mover
 */
export function insightText({ connections, must_play, dead, captured }, shown, mover) {
  const [name, other] = [capitalised(mover), capitalised(opponentOf(mover))];
  const parts = [];
  if (shown.connections) {
    parts.push(
      connections.length
        ? "A dashed link cannot be cut while its dotted cells stay empty."
        : "No safe connections yet.",
    );
  }
  if (shown.must_play) {
    if (!must_play) parts.push(`${other} has no known threat.`);
    else if (!must_play.length) parts.push(`No move stops ${other}.`);
    else parts.push(mustPlayText(name, must_play));
  }
  if (shown.dead) {
    const any = dead.length + captured.red.length + captured.blue.length;
    parts.push(any ? "A grey × helps no one. A coloured × is as good as taken." : "No dead cells.");
  }
  return parts.join(" ");
}

/**
 * @param {string} name
 * @param {string[]} moves
 */
function mustPlayText(name, moves) {
  const count = moves.filter((move) => move !== SWAP).length;
  const cells = count === 1 ? "the gold cell" : `the ${counted(count, "gold cell")}`;
  if (!moves.includes(SWAP)) return `${name} loses anywhere but in ${cells}.`;
  return `${name} must swap${count ? `, or play in ${cells}` : ""}.`;
}

/**
 * So that a name written from right to left cannot reorder the words round it.
 * @param {string} name
 */
function isolated(name) {
  return `\u2068${name.slice(0, LONGEST_NAME)}\u2069`;
}

/**
 * @param {string} red
 * @param {string} blue
 */
export function pairingText(red, blue) {
  return red || blue ? `${isolated(red || "Red")} against ${isolated(blue || "Blue")}` : "";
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
    title: pairingText(red, blue) || moves.slice(0, 4).join(" ") || "A position",
    details: [`${study.width}×${study.height}`, counted(moves.length, "move"), ...result],
    action: "Resume",
  };
}
