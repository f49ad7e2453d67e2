/** The opening explorer: what the collection's games did in the position on the board. */

import { SWAP } from "../hex/view.js";
import { Latest, post } from "../shared/api.js";
import { isRepeatedClick } from "../shared/clicks.js";
import { action, byId } from "../shared/dom.js";
import { t, tn } from "../shared/language.js";
import { remark } from "../shared/messages.js";
import { colourName } from "../shared/words.js";
import { Inquiry } from "./engine.js";
import { ExplorerFilter } from "./explorer-filter.js";
import { findingsOf } from "./explorer-findings.js";
import { gameRow, MoveRow, write } from "./explorer-rows.js";
import { Opinions } from "./opinions.js";
import { emptyStudy } from "./record.js";
import { collectedGame } from "./visits.js";

/** @import { ExploredMove } from "#api" */
/** @typedef {import("./explorer-findings.js").Findings} Findings */

/** More would push the games out of reach. */
const FIRST_MOVES = 8;
const SWAPS = [SWAP, "swap-sides"];
const UNPLAYED = { twin: null, games: 0, wins: 0, losses: 0, rate: null };

export class Explorer {
  #screen;
  #visits;
  #pane = byId("explorer", HTMLElement);
  #filter = new ExplorerFilter(() => this.refresh());
  /** @type {Inquiry<Findings>} */
  #inquiry = new Inquiry();
  #opinions = new Opinions(() => this.#screen.draw());
  #swapping = new Latest();
  /** @type {Findings} What the pane shows. It stays, dimmed, until the next has come. */
  #findings = {};
  /** @type {object | undefined} The position that it is of. */
  #position;
  /** @type {ExploredMove[]} */
  #moves = [];
  /** @type {MoveRow[]} */
  #rows = [];
  #showsAll = false;
  #more = action("explorer-more", () => {
    this.#showsAll = !this.#showsAll;
    this.#screen.draw();
  });

  /**
   * @param {import("./screen.js").Screen} screen
   * @param {import("./visits.js").Visits} visits
   * @param {(study: import("./record.js").Study) => unknown} open
   */
  constructor(screen, visits, open) {
    this.#screen = screen;
    this.#visits = visits;
    screen.onDraw.push(() => this.#draw());
    action("explorer-ask", () => byId("engine-switch", HTMLElement).click());
    action("explorer-size", () => {
      const [width = 0, height = 0] = this.#findings.otherSize?.split("×").map(Number) ?? [];
      open(emptyStudy(width, height, false));
    });
    // Another tab, or a command, may have changed the collection meanwhile.
    document.addEventListener("visibilitychange", () => document.hidden || this.refresh());
    addEventListener("focus", () => this.refresh());
  }

  refresh() {
    this.#inquiry.stop();
    this.#inquiry = new Inquiry();
    this.#screen.draw();
  }

  get #isCurrent() {
    const { session } = this.#screen;
    return this.#position === session.position && !session.isWaiting;
  }

  #draw() {
    const { session, mode, explore } = this.#screen;
    const isShown = byId("study", HTMLElement).dataset.tab === "explorer" && mode === explore;
    if (!isShown || document.hidden) {
      this.#inquiry.stop();
      return this.#opinions.stop();
    }
    const [{ position, node }, inquiry] = [session, this.#inquiry];
    /** @param {AbortSignal} signal */
    const find = async (signal) => {
      const study = session.request(node.path());
      inquiry.answers.set(position, await findingsOf(study, this.#filter.chosen, signal));
    };
    inquiry.turnTo(position, find, () => this.#screen.draw());
    const findings = session.isWaiting ? undefined : inquiry.answers.get(position);
    this.#pane.ariaBusy = `${!findings}`;
    if (findings && findings !== this.#findings) this.#take(findings, position);
    if (this.#isCurrent) this.#drawMoves();
    else this.#opinions.stop();
  }

  /**
   * @param {Findings} findings
   * @param {object} position
   */
  #take(findings, position) {
    const { explored, words = "", otherSize } = findings;
    const { games = 0, latest = [] } = explored ?? {};
    const isSameList = JSON.stringify(latest) === JSON.stringify(this.#findings.explored?.latest);
    if (position !== this.#position) {
      this.#showsAll = false;
      this.#pane.scrollTop = 0;
    }
    this.#findings = findings;
    this.#position = position;
    write(byId("explorer-words", HTMLElement), words);
    byId("explorer-form", HTMLElement).hidden = !explored;
    byId("explorer-size", HTMLElement).hidden = !otherSize;
    write(byId("explorer-size", HTMLElement), t("Explore {size}", { size: otherSize ?? "" }));
    const all = byId("explorer-all", HTMLAnchorElement);
    const search = { v: "1", position: explored?.position ?? "", ...this.#filter.chosen };
    all.href = `/collection#${new URLSearchParams(search)}`;
    all.hidden = !games;
    write(all, tn("See the game", "See all {count:,} games", games));
    if (isSameList) return;
    byId("explorer-games", HTMLElement).replaceChildren(
      ...latest.map((game) => gameRow(game, (e) => isRepeatedClick(e) || this.#open(game.number))),
    );
  }

  #drawMoves() {
    const { session, explore, shown } = this.#screen;
    const { explored, otherSize } = this.#findings;
    const [all, mover] = [explored?.moves ?? [], session.view.board.to_move];
    const analysis = explored && !otherSize ? explore.analysis : undefined;
    const choice = analysis?.candidates[0]?.move;
    const best =
      choice &&
      (all.find(({ move, twin }) => move === choice || twin === choice) ?? {
        ...UNPLAYED,
        move: choice,
      });
    const moves = all.slice(0, this.#showsAll ? undefined : FIRST_MOVES);
    // It comes last, so that no row moves under a finger when Master changes its mind.
    if (best && !moves.includes(best)) moves.push(best);
    this.#moves = moves;
    if (!analysis) this.#opinions.stop();
    const opinions = analysis ? this.#opinions.follow(session, analysis, moves) : [];

    for (const row of this.#rows.splice(moves.length)) row.item.remove();
    for (const [rank, move] of moves.entries()) {
      this.#rows[rank] ??= this.#makeRow(rank);
      this.#rows[rank].fill(move, mover, opinions[rank], move === best);
    }
    byId("explorer-table", HTMLElement).hidden = !moves.length;
    write(
      byId("explorer-score", HTMLElement),
      t("{colour}’s score", { colour: colourName(mover) }),
    );
    byId("explorer-ask", HTMLElement).hidden = Boolean(shown.engine) || !moves.length;
    this.#more.button.hidden = all.length <= FIRST_MOVES;
    const offer = tn("Show {count:,} move", "Show all {count:,} moves", all.length);
    write(this.#more.button, this.#showsAll ? t("Show fewer") : offer);
  }

  /** @param {number} rank */
  #makeRow(rank) {
    const row = new MoveRow();
    const { button } = row;
    const current = () => (this.#isCurrent ? this.#moves[rank] : undefined);
    const point = () => this.#screen.explore.mark(current());
    for (const type of ["pointerenter", "pointermove"]) button.addEventListener(type, point);
    button.addEventListener("focus", () => button.matches(":focus-visible") && point());
    for (const type of ["pointerleave", "blur"]) {
      button.addEventListener(type, () => this.#screen.explore.mark(undefined));
    }
    button.addEventListener("click", (event) => {
      const move = current();
      if (move && !isRepeatedClick(event)) this.#play(move);
    });
    byId("explorer-moves", HTMLElement).append(row.item);
    return row;
  }

  /** @param {ExploredMove} explored */
  async #play({ move, twin }) {
    const { session, explore } = this.#screen;
    const names = move === SWAP ? SWAPS : [move, twin];
    const known = session.node.children.find(({ content }) => names.includes(content.move ?? ""));
    if (known) return session.goTo(known);
    if (move !== SWAP || session.view.board.legal_moves.includes(SWAP))
      return this.#visits.browse(() => explore.choose(move));
    const { position } = session;
    const ruled = { ...session.request(), swap_rule: true };
    const { board } = await post("/api/study/view", ruled, this.#swapping.renew());
    if (position !== this.#screen.session.position) return;
    if (!board.legal_moves.includes(SWAP)) return remark(t("No swap can be made in this study."));
    this.#visits.browse(() => {
      session.setSwapRule(true);
      session.play(SWAP);
    });
    remark(t("The swap rule is now on in this study."));
  }

  /** @param {number} number */
  async #open(number) {
    if (!this.#isCurrent) return;
    const { stones = 0 } = this.#findings.explored ?? {};
    const { node, view } = this.#screen.session;
    const hasJustSwapped = SWAPS.includes(node.content.move ?? "");
    const isOpen = await this.#visits.stepInto(number, async (signal) => {
      const study = await collectedGame(number, signal, `stones=${stones}`);
      // A swap adds no stone, so the count stops short of it.
      const isShort = hasJustSwapped && SWAPS.includes(study.nodes[study.at + 1]?.move ?? "");
      return { ...study, at: study.at + Number(isShort) };
    });
    const shown = this.#screen.session.view.board.stones;
    if (isOpen && Object.entries(view.board.stones).some(([cell, stone]) => shown[cell] !== stone))
      remark(t("It is the same position, turned or mirrored."));
  }
}
