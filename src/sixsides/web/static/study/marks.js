/** What analysis puts on the board: notes in the cells, and drawings over them. */

import { drawStone } from "../hex/drawing.js";
import { pointList } from "../hex/layout.js";
import { opponentOf, SWAP } from "../hex/view.js";
import { svg } from "../shared/dom.js";
import { t, tc } from "../shared/language.js";
import { colourWord, MARKS, percent, percentText, proofWord, shortCount } from "./wording.js";

/** @import { AnalysisReport, InsightReport } from "#api" */
/** @typedef {import("../hex/board.js").Board} Board */
/** @typedef {import("../hex/board.js").Colour} Colour */
/** @typedef {import("../hex/board.js").Note} Note */

const MOST_CANDIDATES = 6;
/** With fewer visits, and a smaller share of the best move's, a win rate means little. */
const [LEAST_VISITS, LEAST_SHARE] = [12, 0.02];
/** A candidate that gives away this much has lost all of its green. */
const WORST_LOSS = 0.15;
const FAINTEST = 0.05;
const CROSS = "×";

export class Notes {
  /** @type {Record<string, Note>} */
  all = {};

  /**
   * Classes and spoken words add up. Later text and heat replace earlier.
   * @param {string} cell
   * @param {Note} note
   */
  add(cell, note) {
    const old = this.all[cell];
    const says = [old?.says, note.says].filter(Boolean).join(", ");
    this.all[cell] = { ...old, ...note, says, kind: `${old?.kind ?? ""} ${note.kind ?? ""}` };
  }
}

/**
 * The moves that the search took seriously, and every proven win.
 * @param {AnalysisReport} analysis
 */
export function leading({ candidates, to_move }) {
  const least = Math.min(LEAST_VISITS, LEAST_SHARE * (candidates[0]?.visits ?? 0));
  return candidates.filter(({ visits, proven }, rank) => {
    if (rank === 0 || proven === to_move) return true;
    return rank < MOST_CANDIDATES && visits >= (proven ? LEAST_VISITS : least);
  });
}

/**
 * @param {Notes} notes
 * @param {AnalysisReport} analysis
 * @param {boolean} isBrief Whether to leave out each second line, so that the first can be larger.
 */
export function noteCandidates(notes, analysis, isBrief) {
  const shown = leading(analysis);
  const [best, mover] = [shown[0], analysis.to_move];
  for (const candidate of shown) {
    const { move, proven, win_rate, visits } = candidate;
    const loses = proven === opponentOf(mover);
    // Where nothing wins, only the best try is of interest.
    if (loses && candidate !== best && best?.proven === proven) continue;
    const lines = proven
      ? [proofWord(!loses), tc("in a cell, very short", "proven")]
      : [`${percent(win_rate)}`, shortCount(visits)];
    const estimate = { percent: percentText(win_rate), visits: shortCount(visits) };
    const proof = loses ? t("loss, proven") : t("win, proven");
    const outlook = proven ? proof : t("{percent}, {visits} visits", estimate);
    const says = `${candidate === best ? t("best move") : tc("a move", "candidate")}, ${outlook}`;
    // In a won position even a dead cell wins, and its cross says more.
    if (notes.all[move]?.lines?.includes(CROSS)) {
      notes.add(move, { says });
      continue;
    }
    const size = isBrief ? sizeOf(proven) : "";
    notes.add(move, {
      says,
      kind: `candidate ${candidate === best ? "best" : ""} ${loses ? "losing" : ""} ${size}`,
      heat: Math.min(Math.max(1 - ((best?.win_rate ?? 0) - win_rate) / WORST_LOSS, 0), 1),
      lines: isBrief ? lines.slice(0, 1) : lines,
    });
  }
}

/**
 * The class that makes a cell's one line as large as fits: a word for a proof, or two figures.
 * @param {Colour | null} proven
 */
export function sizeOf(proven) {
  return proven ? "one-word" : "two-figures";
}

/**
 * Where the network and the search look. Proofs overrule both.
 * @param {Notes} notes
 * @param {AnalysisReport} analysis
 */
export function noteHeat(notes, { candidates, priors, to_move }) {
  const mostLikely = Math.max(...Object.values(priors));
  const mostVisited = Math.max(1, ...candidates.map(({ visits }) => visits));
  const searched = new Map(candidates.map((candidate) => [candidate.move, candidate]));
  for (const [cell, prior] of Object.entries(priors)) {
    const { visits = 0, proven = null } = searched.get(cell) ?? {};
    const share = proven
      ? Number(proven === to_move)
      : (prior / mostLikely + visits / mostVisited) / 2;
    const heat = Math.round(20 * share ** 0.4) / 20;
    if (heat > FAINTEST)
      notes.add(cell, {
        says: heat > 0.6 ? tc("a cell on the heat map", "hot") : "",
        kind: "heat",
        heat,
      });
  }
}

/**
 * @param {Notes} notes
 * @param {InsightReport} insight
 * @param {Record<string, string>} shown
 */
export function noteInsight(notes, { must_play, dead, captured, connections }, shown) {
  for (const cell of (shown.must_play && must_play) || []) {
    notes.add(cell, { says: t("must-play region"), kind: "must-play" });
  }
  if (shown.dead) {
    for (const cell of dead)
      notes.add(cell, { says: tc("a cell", "dead"), kind: "dead", lines: [CROSS] });
    for (const [colour, cells] of Object.entries(captured)) {
      const says = t("captured by {colour}", { colour: colourWord(colour) });
      const note = { says, kind: `captured ${colour}`, lines: [CROSS] };
      for (const cell of cells) notes.add(cell, note);
    }
  }
  for (const { colour, ends, to_edge, cells } of shown.connections ? connections : []) {
    const link = { colour: colourWord(colour), from: `${ends[0]}`, to: `${ends[1]}` };
    const says = to_edge
      ? t("needed by {colour}’s safe link from {from} to the edge", link)
      : t("needed by {colour}’s safe link from {from} to {to}", link);
    for (const cell of cells) notes.add(cell, { says });
  }
}

/**
 * Pointing at a stone or a needed cell singles out its connections.
 * @param {Board} board
 * @param {InsightReport} insight
 * @param {string | undefined} pointed
 */
export function drawConnections(board, { connections }, pointed) {
  const singled = connections.filter(({ ends, cells }) =>
    [...ends, ...cells].includes(pointed ?? ""),
  );
  return (singled.length ? singled : connections).map(({ colour, ends, cells }) =>
    svg(
      "g",
      { class: `connection ${colour}` },
      svg("polyline", { points: pointList(shortened(ends.map((cell) => board.centreOf(cell)))) }),
      ...cells.map((cell) => {
        const [x, y] = board.centreOf(cell);
        // Each colour has its own side of the cell, clear of any text.
        return svg("circle", { cx: x + (colour === "red" ? -0.58 : 0.58), cy: y, r: 0.17 });
      }),
    ),
  );
}

/**
 * A link stops short of its stones' middles, where their marks and numbers are.
 * @param {[number, number][]} ends
 * @returns {[number, number][]}
 */
function shortened(ends) {
  return ends.map(([x, y], index) => {
    const [towardsX, towardsY] = ends[1 - index] ?? [x, y];
    const share = 0.6 / Math.max(Math.hypot(towardsX - x, towardsY - y), 1);
    return [x + share * (towardsX - x), y + share * (towardsY - y)];
  });
}

/**
 * The expected line, as numbered stones. It ends at a swap, which would move one.
 * @param {Board} board
 * @param {string[]} line
 * @param {Colour} mover
 */
export function drawLine(board, line, mover) {
  const stones = line.includes(SWAP) ? line.slice(0, line.indexOf(SWAP)) : line;
  return stones.map((cell, index) =>
    placed(
      board,
      cell,
      "expected",
      drawStone(index % 2 ? opponentOf(mover) : mover),
      svg("text", { transform: "scale(0.04)" }, `${index + 1}`),
    ),
  );
}

/**
 * A move that is pointed at in a list, and more faintly its twin.
 * @param {Board} board
 * @param {{move: string, twin: string | null}} marked
 * @param {Colour} mover
 */
export function drawMarked(board, { move, twin }, mover) {
  const cells = move === SWAP ? [] : [move, ...(twin ? [twin] : [])];
  return cells.map((cell) => {
    const kind = cell === twin ? "marked twin" : "marked"; // Not words.
    return placed(board, cell, kind, drawStone(mover), svg("circle", { r: 0.8 }));
  });
}

/**
 * A ring on each move that the tree already has from here.
 * @param {Board} board
 * @param {import("./tree.js").Node} node
 * @param {string[]} legalMoves
 */
export function drawBranches(board, node, legalMoves) {
  return node.children.flatMap(({ content: { colour, move = "" } }) =>
    move !== SWAP && legalMoves.includes(move)
      ? placed(board, move, `branch ${colour}`, svg("circle", { r: 0.74 })) // Not words.
      : [],
  );
}

/**
 * @param {Board} board
 * @param {string} cell
 * @param {{grade: keyof typeof MARKS}} fault
 */
export function drawGrade(board, cell, { grade }) {
  return placed(
    board,
    cell,
    `grade ${grade}`, // Not words.
    svg("circle", { cx: 0.6, cy: -0.6, r: 0.46 }),
    svg("text", { transform: "translate(0.6 -0.6) scale(0.034)" }, MARKS[grade]),
  );
}

/**
 * @param {Board} board
 * @param {string} cell
 * @param {string} kind
 * @param {SVGElement[]} parts
 */
function placed(board, cell, kind, ...parts) {
  const transform = `translate(${pointList([board.centreOf(cell)])})`;
  return svg("g", { class: kind, transform }, ...parts);
}
