/** The Study page's words and numbers. */

import { opponentOf } from "../hex/view.js";
import { capitalised, counted } from "../shared/words.js";
import { playerOf } from "./record.js";
import { lineThrough } from "./tree.js";

/** @typedef {import("../hex/board.js").Colour} Colour */
/** @typedef {import("./review.js").Mistake} Mistake */

export const MARKS = { inaccuracy: "?!", mistake: "?", blunder: "??" };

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

/** @param {import("./engine.js").Standing} standing */
export function standingText({ red_win_rate: rate, proven }) {
  if (proven) return `${capitalised(proven)} wins, proven`;
  return rate >= 0.5 ? `Red ${percent(rate)}%` : `Blue ${percent(1 - rate)}%`;
}

/**
 * @param {import("./engine.js").Candidate} candidate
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

/** @param {Mistake} mistake */
export function costText({ before, after, better }) {
  return `${better.proven ? "a proven win" : `${percent(before)}%`} → ${after ? `${percent(after)}%` : "lost"}`;
}

/** @param {Mistake} mistake */
export function mistakeText(mistake) {
  return `${capitalised(mistake.grade)}: ${costText(mistake)}. Better was ${mistake.better.move}.`;
}

/**
 * What the overlays that are on show, in words.
 * @param {import("./engine.js").Insight} insight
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
    else parts.push(`${name} loses anywhere but in the ${counted(must_play.length, "gold cell")}.`);
  }
  if (shown.dead) {
    const any = dead.length + captured.red.length + captured.blue.length;
    parts.push(any ? "A grey × helps no one. A coloured × is as good as taken." : "No dead cells.");
  }
  return parts.join(" ");
}

/**
 * @param {string} red
 * @param {string} blue
 */
export function pairingText(red, blue) {
  // Each name is isolated, so that one written from right to left cannot reorder the rest.
  return red || blue ? `\u2068${red || "Red"}\u2069 against \u2068${blue || "Blue"}\u2069` : "";
}

/**
 * A study's row in the list of saved ones.
 * @param {import("./record.js").Study} study
 */
export function describeSaved({ width, height, nodes }) {
  const moves = lineThrough(nodes, 0).flatMap((node) => node.move ?? []);
  const pairing = pairingText(playerOf(nodes[0], "red"), playerOf(nodes[0], "blue"));
  return {
    title: pairing || moves.slice(0, 4).join(" ") || "A position",
    details: [`${width}×${height}`, counted(moves.length, "move")],
    action: "Resume",
  };
}
