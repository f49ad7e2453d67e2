/** The row above the board: the players, and the result or else who stands better. */

import { COLOURS } from "../hex/view.js";
import { byId } from "../shared/dom.js";
import { colourName } from "../shared/words.js";
import { LONGEST_NAME } from "./record.js";
import { resultText, standingText, turnText } from "./wording.js";

/** @import { PointReport } from "#api" */
/** @typedef {import("./session.js").Session} Session */

export class Score {
  #status = byId("status", HTMLElement);
  #bar = byId("bar", HTMLElement);
  /** @type {Session | undefined} The study that the status gives an estimate for, if it does. */
  #estimated;

  /**
   * @param {Session} session
   * @param {PointReport | null | undefined} standing
   * @param {boolean} isAnalysing Whether a standing is on its way.
   */
  draw(session, standing, isAnalysing) {
    const { board, players, result } = session.view;
    for (const colour of COLOURS) {
      const name = players[colour].slice(0, LONGEST_NAME) || colourName(colour);
      byId(`${colour}-name`, HTMLElement).textContent = name;
      const seat = byId(`${colour}-seat`, HTMLElement);
      seat.title = name;
      seat.toggleAttribute("data-may-shorten", Boolean(players[colour]));
      seat.classList.toggle("active", colour === (result?.winner ?? board.to_move));
    }
    const isAwaited = isAnalysing && !standing && !result;
    this.#status.dataset.waiting = session.isWaiting ? "view" : isAwaited ? "analysis" : "";
    // The next numbers are a moment away, and until then the old ones stay, dimmed.
    if (session.isWaiting || (isAwaited && this.#estimated === session)) return;
    this.#estimated = standing && !result ? session : undefined;
    const outlook = standing ? standingText(standing) : turnText(board.to_move);
    this.#status.textContent = result ? resultText(result) : outlook;
    const share = result ? Number(result.winner === "red") : standing?.red_win_rate;
    this.#bar.style.setProperty("--red-share", `${share ?? 0.5}`);
    this.#bar.classList.toggle("unknown", share === undefined);
  }
}
