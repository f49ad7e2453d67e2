/** Retrying one colour's mistakes, with the engine's thoughts hidden. */

import { COLOURS, withStone } from "../hex/view.js";
import { Latest, post } from "../shared/api.js";
import { action, byId, singleAction } from "../shared/dom.js";
import { causeOf, notify } from "../shared/messages.js";
import { capitalised, counted } from "../shared/words.js";
import { drawGrade } from "./marks.js";
import { requestFor } from "./session.js";
import { costText } from "./wording.js";

/** @typedef {import("./review.js").Mistake} Mistake */
/** @typedef {import("./screen.js").Scene} Scene */

const JUDGING_SECONDS = 1.2;

export class Retry {
  name = "retry";
  #screen;
  #requests = new Latest();
  /** @type {Mistake[]} */
  #mistakes = [];
  #reached = 0;
  #mended = 0;
  /** @type {"asking" | "judging" | "answered"} */
  #stage = "asking";
  /** The cell that is being judged, and how the last try went. */
  #tried = "";
  #words = "";
  #next = singleAction("retry-next", () => this.#ask(this.#reached + 1));
  #reveal = action("retry-reveal", () => this.#giveUp());

  /** @param {import("./screen.js").Screen} screen */
  constructor(screen) {
    this.#screen = screen;
    for (const colour of COLOURS) {
      action(`retry-${colour}`, () => {
        const all = screen.session.review?.report.mistakes ?? [];
        this.#mistakes = all.filter((mistake) => mistake.colour === colour);
        this.#mended = 0;
        this.#ask(0);
        screen.enter(this);
      });
    }
  }

  leave() {
    this.#requests.renew();
  }

  /** @param {string} move */
  async choose(move) {
    const { session } = this.#screen;
    const mistake = this.#mistakes[this.#reached];
    if (!mistake || this.#stage !== "asking" || !session.view.board.legal_moves.includes(move))
      return;
    if (move === mistake.better.move) return this.#accept(move, "is the best move.");
    if (mistake.move.startsWith("swap") ? move === "swap" : move === mistake.move) {
      return this.#say("asking", `${move} is what was played. Try another.`);
    }
    this.#tried = move;
    this.#say("judging", `Checking ${move}`);
    const line = [
      ...session.node.path().map((node) => node.content),
      { colour: mistake.colour, move },
    ];
    const request = { study: requestFor(session.board, line), seconds: JUDGING_SECONDS };
    try {
      const verdict = await post("/api/study/judge", request, this.#requests.renew(), 0, () => {});
      if (verdict.mistake)
        this.#say("asking", `Not ${move}: ${costText(verdict.mistake)}. Try another.`);
      else this.#accept(move, `is good too. The review chose ${mistake.better.move}.`);
    } catch (error) {
      notify(`The move cannot be judged: ${causeOf(error)}.`);
      this.#say("asking", "Try again.");
    }
  }

  /** @returns {Scene} */
  draw() {
    const { view, isWaiting } = this.#screen.session;
    const [mistake, count] = [this.#mistakes[this.#reached], this.#mistakes.length];
    const isOpen = mistake && this.#stage !== "answered";
    byId("retry-title", HTMLElement).textContent = mistake
      ? `Mistake ${this.#reached + 1} of ${count}`
      : "All done";
    const words = byId("retry-words", HTMLElement);
    if (words.textContent !== this.#words) words.textContent = this.#words;
    this.#reveal.enable(Boolean(isOpen));
    this.#next.enable(Boolean(mistake));
    this.#next.button.textContent = isOpen ? "Skip" : "Next";
    this.#next.button.classList.toggle("primary", Boolean(mistake && !isOpen));

    const { board } = view;
    const isTrying = mistake && this.#stage === "judging";
    const played = isOpen && !isWaiting && board.rows.flat().includes(mistake.move) && mistake.move;
    return {
      view: isTrying ? withStone(board, this.#tried) : board,
      notes: played ? { [played]: { says: "played in the game", kind: "played" } } : {},
      ghost: mistake && this.#stage === "asking" ? mistake.colour : null,
      drawings: (widget) => (played ? [drawGrade(widget, played, mistake)] : []),
    };
  }

  /** @param {number} reached */
  #ask(reached) {
    const { session } = this.#screen;
    const mistake = this.#mistakes[reached];
    this.#requests.renew();
    this.#reached = reached;
    if (!mistake) {
      return this.#say("answered", `You mended ${this.#mended} of ${counted(reached, "mistake")}.`);
    }
    session.goTo(session.review?.line[mistake.index - 1]);
    const name = capitalised(mistake.colour);
    this.#say("asking", `${name} played ${mistake.move} here. Find a better move.`);
  }

  /**
   * @param {string} move
   * @param {string} praise
   */
  #accept(move, praise) {
    this.#mended++;
    this.#screen.session.play(move);
    this.#say("answered", `Yes, ${move} ${praise}`);
  }

  #giveUp() {
    const { session } = this.#screen;
    const move = this.#mistakes[this.#reached]?.better.move;
    if (!move || !session.view.board.legal_moves.includes(move)) return;
    this.#requests.renew();
    session.play(move);
    this.#say("answered", `The best move is ${move}.`);
  }

  /**
   * @param {"asking" | "judging" | "answered"} stage
   * @param {string} words
   */
  #say(stage, words) {
    this.#stage = stage;
    this.#words = words;
    this.#screen.draw();
  }
}
