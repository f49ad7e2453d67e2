/** The page's usual mode: play through the tree, with the engine's thoughts on and beside the board. */

import { isRepeatedClick } from "../shared/clicks.js";
import { action, byId, html } from "../shared/dom.js";
import { t, tc, tn } from "../shared/language.js";
import { remark } from "../shared/messages.js";
import { colourName } from "../shared/words.js";
import * as marks from "./marks.js";
import { mistakeAt, pointAt } from "./review.js";
import { insightText, moveName, outlookText, shortCount } from "./wording.js";

/** @import { AnalysisReport } from "#api" */
/** @typedef {import("./screen.js").Screen} Screen */
/** @typedef {import("./screen.js").Scene} Scene */

const LISTED = 4;

export class Explore {
  name = "explore";
  #screen;
  /** @type {AnalysisReport | undefined} */
  analysis;
  /** Which row of the list the pointer or the focus is on. */
  #pointedRow = -1;
  /** @type {{move: string, twin: string | null, position: object} | undefined} */
  #marked;
  #rows = Array.from({ length: LISTED }, (_, rank) => this.#makeRow(rank));
  #deeper = action("deeper", () => this.#screen.engine.goDeeper(this.#screen.session));

  /** @param {Screen} screen */
  constructor(screen) {
    this.#screen = screen;
    byId("candidates", HTMLElement).append(...this.#rows.map((row) => html("li", {}, row)));
  }

  /** @param {string} move */
  choose(move) {
    const { session } = this.#screen;
    const { legal_moves, winner } = session.view.board;
    const placed = session.view.numbers[move];
    if (legal_moves.includes(move)) session.play(move);
    else if (placed) session.goTo(session.node.path().find(({ number }) => number === placed));
    else if (winner)
      remark(t("{colour} has won. Go back to try something else.", { colour: colourName(winner) }));
  }

  /** @param {{move: string, twin: string | null} | undefined} move The explorer's row that is pointed at. */
  mark(move) {
    const { position } = this.#screen.session;
    if (move?.move === this.#marked?.move && position === this.#marked?.position) return;
    this.#marked = move && { ...move, position };
    this.#screen.draw();
  }

  playBest() {
    const best = this.analysis?.candidates[0];
    if (best) this.choose(best.move);
  }

  /** @returns {Scene} */
  draw() {
    const { session, engine, shown, pointedCell, hasSmallCells } = this.#screen;
    const { board } = session.view;
    const known = engine.follow(session, {
      analysis: Boolean(shown.engine),
      insight: Boolean(shown.connections || shown.must_play || shown.dead),
    });
    // Until the view has come, the board still shows the position before.
    const { analysis, insight } = session.isWaiting ? {} : known;
    this.analysis = analysis;
    this.#drawPanel(analysis);
    const words = insight && !board.winner ? insightText(insight, shown, board.to_move) : "";
    byId("insight", HTMLElement).textContent = words;

    const leading = analysis ? marks.leading(analysis) : [];
    const pointed =
      analysis?.candidates[this.#pointedRow] ??
      (shown.candidates ? leading.find(({ move }) => move === pointedCell) : undefined);
    const mistake = session.isWaiting ? undefined : mistakeAt(session, session.node);
    const better =
      mistake && board.legal_moves.includes(mistake.better.move) && mistake.better.move;
    if (this.#marked?.position !== session.position) this.#marked = undefined;
    const marked = this.#marked;
    const notes = new marks.Notes();
    if (!pointed) {
      if (insight) marks.noteInsight(notes, insight, shown);
      if (analysis && shown.candidates) marks.noteCandidates(notes, analysis, hasSmallCells);
      if (analysis && shown.heat) marks.noteHeat(notes, analysis);
      if (better) notes.add(better, { says: t("the better move"), lines: [] });
    }
    for (const [cell, number] of Object.entries(shown.numbers ? session.view.numbers : {})) {
      notes.add(cell, { says: t("move {number}", { number }), lines: [`${number}`] });
    }
    return {
      view: board,
      standing: analysis?.standing ?? pointAt(session, session.node),
      notes: notes.all,
      hint: (!pointed && better) || null,
      ghost: board.legal_moves.length ? board.to_move : null,
      drawings(widget) {
        if (pointed) return marks.drawLine(widget, pointed.line, board.to_move);
        // After a resignation or a pass, the last stone is the other player's.
        const last = board.last_stone;
        const stone = mistake && last && board.stones[last] === mistake.colour && last;
        return [
          ...(insight && shown.connections
            ? marks.drawConnections(widget, insight, pointedCell)
            : []),
          ...marks.drawBranches(widget, session.node, board.legal_moves),
          ...(marked ? marks.drawMarked(widget, marked, board.to_move) : []),
          ...(stone ? [marks.drawGrade(widget, stone, mistake)] : []),
        ];
      },
    };
  }

  /** @param {AnalysisReport | undefined} analysis */
  #drawPanel(analysis) {
    const { engine, shown } = this.#screen;
    for (const [rank, row] of this.#rows.entries()) {
      const candidate = analysis?.candidates[rank];
      // The rows stay put, so that the focus survives each update.
      const texts =
        candidate && analysis
          ? [
              moveName(candidate.move),
              outlookText(candidate, analysis.to_move),
              shortCount(candidate.visits),
              candidate.line.length > 1
                ? tc("after a number", "visits, then")
                : tc("after a number", "visits"),
              candidate.line.slice(1).map(moveName).join(" "),
            ]
          : ["", "", "", t("No candidate"), ""];
      for (const [index, part] of [...row.children].entries()) {
        if (part.textContent !== texts[index]) part.textContent = texts[index] ?? "";
      }
      row.setAttribute("aria-disabled", `${!candidate}`);
      row.tabIndex = candidate ? 0 : -1;
    }
    const progress = byId("progress", HTMLElement);
    const visits = analysis
      ? tn("{count:,} visit", "{count:,} visits", analysis.visits)
      : tc("the engine", "Starting");
    const effort =
      analysis?.solver_is_compiling && engine.isThinking ? tc("the engine", "Compiling") : visits;
    progress.textContent = !shown.engine
      ? ""
      : analysis?.finished
        ? tc("a position", "Solved")
        : effort;
    progress.dataset.thinking = `${engine.isThinking}`;
    this.#deeper.enable(Boolean(analysis && !analysis.finished && !engine.isThinking));
  }

  /** @param {number} rank */
  #makeRow(rank) {
    const row = html(
      "button",
      { type: "button" },
      html("b"),
      html("span"),
      html("small"),
      html("span", { class: "unseen" }),
      html("small", { "data-may-shorten": "" }),
    );
    /** @param {number} pointed */
    const point = (pointed) => {
      this.#pointedRow = pointed;
      this.#screen.draw();
    };
    row.addEventListener("pointerenter", () => point(rank));
    row.addEventListener("focus", () => row.matches(":focus-visible") && point(rank));
    for (const type of ["pointerleave", "blur"]) row.addEventListener(type, () => point(-1));
    row.addEventListener("click", (event) => {
      if (isRepeatedClick(event)) return;
      const candidate = this.analysis?.candidates[rank];
      this.#pointedRow = -1;
      if (candidate) this.choose(candidate.move);
    });
    return row;
  }
}
