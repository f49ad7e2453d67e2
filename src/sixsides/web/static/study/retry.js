/** Retrying mistakes and costly moves, one after another, with the engine's thoughts hidden. */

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

/**
 * @typedef {object} Puzzle
 * @property {Pick<Fault, "index" | "colour" | "move" | "before" | "after" | "grade"> & {better: {move: string}}} mistake
 * @property {import("./tree.js").Node[]} line The game's, which a try leads away from.
 * @property {string} [preface]
 */

/** @typedef {{title: string, words: string, goOn?: () => unknown}} Ending */

/**
 * @typedef {object} Course
 * @property {number} count
 * @property {(index: number) => Puzzle | Promise<Puzzle>} pose Its game is then the open one.
 * @property {(place: {number: number, total: number}) => string} title
 * @property {(passed: boolean, waived?: boolean) => void} [note] Hears of each first try, and of a
 *   puzzle that turns out to be none, as waived.
 * @property {(score: string) => Ending | Promise<Ending>} close
 */

const JUDGING_SECONDS = 2;

export class Retry {
  name = "retry";
  /** @type {Course | undefined} */
  course;
  #screen;
  #requests = new Latest();
  /** @type {Puzzle | undefined} */
  #puzzle;
  /** @type {Ending | undefined} */
  #ending;
  #reached = 0;
  /** How many of the puzzles have turned out to leave nothing to mend. */
  #waived = 0;
  /** The review's choice, until a closer look has made its own. */
  #best = "";
  #mended = 0;
  #hasCostly = false;
  #isFirstTry = true;
  /** @type {"asking" | "judging" | "answered"} */
  #stage = "asking";
  /** The cell that is being judged, and how the last try went. */
  #tried = "";
  #words = "";
  #next = singleAction("retry-next", () =>
    this.#ending ? this.#ending.goOn?.() : this.#ask(this.#reached + 1),
  );
  #reveal = action("retry-reveal", () => this.#giveUp());

  /** @param {import("./screen.js").Screen} screen */
  constructor(screen) {
    this.#screen = screen;
    for (const colour of COLOURS) {
      action(`retry-${colour}`, () => {
        this.begin(courseOf(screen.session.review, colour));
        screen.enter(this);
      });
    }
  }

  get isAnswered() {
    return this.#stage === "answered";
  }

  /** @param {Course} course */
  begin(course) {
    this.course = course;
    this.#mended = this.#waived = 0;
    this.#hasCostly = false;
    this.#ask(0);
  }

  leave() {
    this.#requests.renew();
    this.course = this.#puzzle = this.#ending = undefined;
  }

  /** @param {string} move */
  async choose(move) {
    const { session } = this.#screen;
    const isLegal = session.view.board.legal_moves.includes(move);
    if (!this.#puzzle || this.#stage !== "asking" || !isLegal) return;
    const { mistake, line } = this.#puzzle;
    this.#tried = move;
    this.#say("judging", t("Checking {move}", { move: moveName(move) }));
    const study = session.request(line.slice(0, mistake.index + 1));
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
    const [mistake, ending, total] = [this.#puzzle?.mistake, this.#ending, this.course?.count ?? 0];
    const isOpen = mistake && !this.isAnswered;
    const place = { number: Math.min(this.#reached + 1, total), total };
    const title = ending?.title ?? (total ? this.course?.title(place) : undefined);
    byId("retry-title", HTMLElement).textContent = title ?? t("Retry");
    const words = byId("retry-words", HTMLElement);
    if (words.textContent !== this.#words) words.textContent = this.#words;
    const mayGoOn = !ending || Boolean(ending.goOn);
    this.#reveal.enable(Boolean(isOpen));
    this.#next.enable(mayGoOn);
    this.#next.button.textContent = ending?.goOn ? t("Go on") : isOpen ? t("Skip") : t("Next");
    this.#next.button.classList.toggle("primary", mayGoOn && this.isAnswered);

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
  async #ask(reached) {
    const [{ course }, signal] = [this, this.#requests.renew()];
    if (!course) return;
    this.#reached = Math.min(reached, course.count);
    this.#puzzle = this.#ending = undefined;
    this.#say("asking", "");
    try {
      const isOver = reached >= course.count;
      const next = await (isOver ? course.close(this.#scoreText()) : course.pose(reached));
      if (signal.aborted) return;
      if ("mistake" in next) return this.#pose(next);
      this.#ending = next;
      this.#say("answered", next.words);
    } catch (error) {
      if (reached < course.count) this.#waived++;
      this.#say("answered", t("That cannot be opened: {cause}.", { cause: causeOf(error) }));
    }
  }

  /** @param {Puzzle} puzzle */
  #pose(puzzle) {
    const { mistake, line, preface = "" } = puzzle;
    this.#puzzle = puzzle;
    this.#isFirstTry = true;
    this.#hasCostly ||= mistake.grade === COSTLY;
    this.#best = mistake.better.move;
    this.#screen.session.goTo(line[mistake.index - 1]);
    this.#say("asking", `${preface} ${deedText(mistake)} ${t("Find a better move.")}`.trim());
  }

  #scoreText() {
    const [count, values] = [this.#reached - this.#waived, { mended: this.#mended }];
    if (!count) return t("There was nothing to mend.");
    return this.#hasCostly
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
    if (this.#isFirstTry || isWaived) this.course?.note?.(passes, isWaived);
    this.#isFirstTry = false;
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
    if (this.#isFirstTry) this.course?.note?.(false);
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

/**
 * One player's faults in the open study's review.
 * @param {import("./session.js").Session["review"]} review
 * @param {import("../hex/board.js").Colour} player
 * @returns {Course}
 */
function courseOf(review, player) {
  const mistakes = mistakesOf(review, player);
  return {
    count: mistakes.length,
    pose: (index) => ({
      mistake: /** @type {Fault} */ (mistakes[index]),
      line: review?.line ?? [],
    }),
    title: (place) =>
      mistakes[place.number - 1]?.grade === COSTLY
        ? t("Costly move {number} of {total}", place)
        : t("Mistake {number} of {total}", place),
    close: (words) => ({ title: t("All done"), words }),
  };
}

/** @param {Puzzle["mistake"]} mistake */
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
