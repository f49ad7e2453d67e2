/** Retrying one colour's mistakes and costliest moves, with the engine's thoughts hidden. */

import { COLOURS, withStone } from "../hex/view.js";
import { Latest, post } from "../shared/api.js";
import { action, byId, singleAction } from "../shared/dom.js";
import { t, tn } from "../shared/language.js";
import { causeOf, notify } from "../shared/messages.js";
import { colourName } from "../shared/words.js";
import { drawGrade } from "./marks.js";
import { mistakesOf } from "./review.js";
import { COSTLY } from "./reviews.js";
import { moveName, percentText } from "./wording.js";

/** @import { RetryReport } from "#api" */
/** @typedef {import("./reviews.js").Fault} Fault */
/** @typedef {import("./screen.js").Scene} Scene */

const JUDGING_SECONDS = 2;

export class Retry {
  name = "retry";
  #screen;
  #requests = new Latest();
  /** @type {Fault[]} */
  #mistakes = [];
  /** @type {import("./tree.js").Node[]} The reviewed line, which a try leads away from. */
  #line = [];
  #reached = 0;
  /** How many of the mistakes have turned out to leave nothing to mend. */
  #waived = 0;
  /** The review's choice, until a closer look has made its own. */
  #best = "";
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
        const { review } = screen.session;
        this.#mistakes = mistakesOf(review, colour);
        this.#line = review?.line ?? [];
        this.#mended = this.#waived = 0;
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
    this.#tried = move;
    this.#say("judging", t("Checking {move}", { move: moveName(move) }));
    const study = session.request(this.#line.slice(0, mistake.index + 1));
    const [better, loss] = [mistake.better.move, mistake.before - mistake.after];
    const request = { study, move, better, loss, seconds: JUDGING_SECONDS };
    try {
      this.#answer(await post("/api/study/retry", request, this.#requests.renew(), 0, () => {}));
    } catch (error) {
      notify(t("The move cannot be judged: {cause}.", { cause: causeOf(error) }));
      this.#say("asking", t("Try again."));
    }
  }

  /** @returns {Scene} */
  draw() {
    const { view, isWaiting } = this.#screen.session;
    const [mistake, count] = [this.#mistakes[this.#reached], this.#mistakes.length];
    const isOpen = mistake && this.#stage !== "answered";
    const place = { number: this.#reached + 1, total: count };
    const title =
      mistake?.grade === COSTLY
        ? t("Costly move {number} of {total}", place)
        : t("Mistake {number} of {total}", place);
    byId("retry-title", HTMLElement).textContent = mistake ? title : t("All done");
    const words = byId("retry-words", HTMLElement);
    if (words.textContent !== this.#words) words.textContent = this.#words;
    this.#reveal.enable(Boolean(isOpen));
    this.#next.enable(Boolean(mistake));
    this.#next.button.textContent = isOpen ? t("Skip") : t("Next");
    this.#next.button.classList.toggle("primary", Boolean(mistake && !isOpen));

    const { board } = view;
    const isTrying = mistake && this.#stage === "judging";
    const played = isOpen && !isWaiting && board.rows.flat().includes(mistake.move) && mistake.move;
    return {
      view: isTrying ? withStone(board, this.#tried) : board,
      notes: played ? { [played]: { says: t("played in the game"), kind: "played" } } : {},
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
    if (!mistake) return this.#say("answered", this.#scoreText());
    session.goTo(this.#line[mistake.index - 1]);
    this.#best = mistake.better.move;
    this.#say("asking", `${deedText(mistake)} ${t("Find a better move.")}`);
  }

  #scoreText() {
    const [count, values] = [this.#reached - this.#waived, { mended: this.#mended }];
    if (!count) return t("There was nothing to mend.");
    return this.#mistakes.some(({ grade }) => grade === COSTLY)
      ? tn(
          "You improved on {mended} of {count:,} move.",
          "You improved on {mended} of {count:,} moves.",
          count,
          values,
        )
      : tn(
          "You mended {mended} of {count:,} mistake.",
          "You mended {mended} of {count:,} mistakes.",
          count,
          values,
        );
  }

  /** @param {RetryReport} judgement */
  #answer(judgement) {
    const { passes, verdict, best } = judgement;
    const isWaived = ["hopeless", "no_mistake"].includes(verdict);
    this.#best = best.move;
    if (passes) {
      this.#mended++;
      this.#screen.session.play(this.#tried);
    } else if (isWaived) this.#waived++;
    const stage = passes || isWaived ? "answered" : "asking";
    this.#say(stage, judgementText(moveName(this.#tried), judgement));
  }

  #giveUp() {
    const { session } = this.#screen;
    const move = this.#best;
    if (!session.view.board.legal_moves.includes(move)) return;
    this.#requests.renew();
    session.play(move);
    this.#say("answered", t("The best move is {move}.", { move: moveName(move) }));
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

/** @param {Fault} mistake */
function deedText({ colour: side, move }) {
  const colour = colourName(side);
  if (move === "resign") return t("{colour} resigned here.", { colour });
  if (move === "pass") return t("{colour} passed here.", { colour });
  if (move === "swap" || move === "swap-sides") return t("{colour} swapped here.", { colour });
  return t("{colour} played {move} here.", { colour, move });
}

/**
 * @param {string} move
 * @param {RetryReport} judgement
 */
function judgementText(move, { verdict, tried, played, best }) {
  const values = {
    move,
    best: moveName(best.move),
    percent: percentText(tried.win_rate),
    played: percentText(played.win_rate),
  };
  /** @type {Record<string, string>} */
  const texts = {
    best: t("Yes, {move} is the best move.", values),
    good: t("Yes, {move} is good too. The engine chose {best}.", values),
    played: t("{move} is what was played. Try another.", values),
    loses: t("Not {move}: it is proven to lose. Try another.", values),
    no_better: played.proven
      ? t("Not {move}: it is no better than the game’s move ({percent}). Try another.", values)
      : t(
          "Not {move}: it is no better than the game’s move ({percent}, against {played}). Try another.",
          values,
        ),
    not_enough: t(
      "Not {move}: it is a gain ({percent}), but there is much better. Try another.",
      values,
    ),
    hopeless: t("A closer look proves that every move loses here, so this one does not count."),
    no_mistake: t(
      "A closer look finds nothing better than the game’s move, so this does not count.",
    ),
  };
  return texts[verdict] ?? "";
}
