/** Master's opinion of any move, even one that its search of the position has passed over. */

import { opponentOf, SWAP } from "../hex/view.js";
import { post } from "../shared/api.js";
import { Inquiry } from "./engine.js";
import { leading } from "./marks.js";
import { requestFor } from "./record.js";

/** @import { AnalysisReport, CandidateReport } from "#api" */
/** @typedef {import("./session.js").Session} Session */
/** @typedef {Pick<CandidateReport, "win_rate" | "proven"> & {isRough?: boolean}} Opinion */
/** @typedef {{move: string, twin?: string | null}} Wanted */

/** With fewer visits, a short search of the position after the move knows more. */
const ENOUGH_VISITS = 100;
const GLANCE_SECONDS = 0.2;

export class Opinions {
  /** @type {Inquiry<Opinion>} */
  #glances = new Inquiry();
  /** @type {WeakMap<object, Map<string, object>>} For each position, a key to each move's glance. */
  #keys = new WeakMap();
  #draw;

  /** @param {() => void} draw */
  constructor(draw) {
    this.#draw = draw;
  }

  stop() {
    this.#glances.stop();
  }

  /**
   * Give what is known of each move so far, and glance at the first that needs it.
   * @param {Session} session
   * @param {AnalysisReport} analysis
   * @param {Wanted[]} moves
   * @returns {(Opinion | undefined)[]}
   */
  follow(session, analysis, moves) {
    const keys = this.#keys.get(session.position) ?? new Map();
    this.#keys.set(session.position, keys);
    const known = moves.map((wanted) => {
      const key = keys.get(wanted.move) ?? {};
      keys.set(wanted.move, key);
      return { ...wanted, key, searched: searchedIn(analysis, wanted) };
    });
    const next = known.find(
      ({ key, searched }) => (!searched || searched.isRough) && !this.#glances.isComplete(key),
    );
    const { board, node } = session;
    /** @param {AbortSignal} signal */
    const glance = async (signal) => {
      if (!next) return;
      const { move, key } = next;
      const line = [...node.path().map((it) => it.content), { colour: analysis.to_move, move }];
      const study = requestFor({ ...board, swap_rule: board.swap_rule || move === SWAP }, line);
      const request = { study, seconds: GLANCE_SECONDS };
      // A move that cannot be made here has no opinion, and that is no news to the reader.
      const after = await post("/api/study/analysis", request, signal, 0, () => {}).catch(() => {});
      if (after) this.#glances.answers.set(key, opinionBefore(after));
    };
    this.#glances.turnTo(next?.key, glance, this.#draw);
    return known.map(({ key, searched }) =>
      searched && !searched.isRough ? searched : (this.#glances.answers.get(key) ?? searched),
    );
  }
}

/**
 * @param {AnalysisReport} analysis
 * @param {Wanted} wanted
 * @returns {Opinion | undefined}
 */
function searchedIn(analysis, { move, twin }) {
  const both = analysis.candidates.filter((it) => it.move === move || it.move === twin);
  const found = both.find(({ proven }) => proven) ?? both.sort((a, b) => b.visits - a.visits)[0];
  if (!found) return undefined;
  // A figure that the board shows must be the same here.
  const isFirm = found.proven || found.visits >= ENOUGH_VISITS || leading(analysis).includes(found);
  return { ...found, isRough: !isFirm };
}

/**
 * What a move was worth to its maker.
 * @param {AnalysisReport} after Of the position that it led to.
 * @returns {Opinion}
 */
function opinionBefore({ standing: { red_win_rate, proven }, to_move }) {
  const win_rate = opponentOf(to_move) === "red" ? red_win_rate : 1 - red_win_rate;
  return { win_rate, proven, isRough: !proven };
}
