/** A player's costliest mistakes, from all their collected games, as a course for Retry. */

import { ask } from "../online/requests.js";
import { byId, singleAction } from "../shared/dom.js";
import { t, tn } from "../shared/language.js";
import { causeOf, notify } from "../shared/messages.js";
import { checkStudy, emptyStudy } from "./record.js";
import { COSTLY } from "./reviews.js";
import { sizeIn } from "./sizes.js";
import { collectedGame } from "./visits.js";
import { isolated } from "./wording.js";

/** @import { DeckView, MistakeCard } from "#api" */
/** @typedef {import("./retry.js").Course} Course */

export class Deck {
  #screen;
  #retry;
  #visits;
  #player = "";
  /** @type {MistakeCard | undefined} The one on the board. */
  #card;
  /** @type {Promise<unknown>} The server hears of tries in their order, and before it deals again. */
  #reports = Promise.resolve();
  /** @type {Course | undefined} */
  #course;

  /**
   * @param {import("./screen.js").Screen} screen
   * @param {import("./retry.js").Retry} retry
   * @param {import("./visits.js").Visits} visits
   */
  constructor(screen, retry, visits) {
    this.#screen = screen;
    this.#retry = retry;
    this.#visits = visits;
    const study = singleAction("deck-study", () => {
      const card = this.#card;
      if (card) visits.stepInto(card.game, (signal) => gameAt(card, signal));
    });
    screen.onDraw.push(() => {
      const isRunning = Boolean(this.#course) && retry.course === this.#course;
      const isAnswered = isRunning && retry.isAnswered;
      byId("retry-reveal", HTMLElement).hidden = isAnswered;
      study.button.hidden = !(isAnswered && this.#card);
      byId("deck-way-out", HTMLElement).hidden = !isAnswered || Boolean(this.#card);
    });
  }

  /**
   * @param {string} player
   * @returns {Promise<boolean>} Whether it began. If not, the reader has been told why.
   */
  async run(player) {
    const link = `#${new URLSearchParams({ v: "1", deck: player })}`;
    try {
      const signal = this.#visits.renew();
      const { cards = [] } = await this.#deal(player, signal);
      const { width, height } = sizeIn(byId("open-form", HTMLFormElement));
      // Retry needs a board to stand on, even with no card or one that cannot be opened.
      await this.#visits.showCard(emptyStudy(width, height, false), link, this.#retry, signal);
      this.#player = player;
      const page = `/collection#${new URLSearchParams({ v: "1", player })}`;
      byId("deck-collection", HTMLAnchorElement).href = page;
      this.#course = {
        count: cards.length,
        pose: (index) => this.#pose(/** @type {MistakeCard} */ (cards[index]), link),
        title: (place) => t("Card {number} of {total}", place),
        note: (passed, waived) => this.#note(passed, waived),
        close: (score) => this.#close(cards.length ? score : ""),
      };
      this.#retry.begin(this.#course);
      return true;
    } catch (error) {
      notify(t("The deck cannot be opened: {cause}.", { cause: causeOf(error) }));
      return false;
    }
  }

  /**
   * @param {string} player
   * @param {AbortSignal} signal
   */
  async #deal(player, signal) {
    await this.#reports;
    return ask("/api/collection/deck", { body: { player }, signal });
  }

  /**
   * @param {MistakeCard} card
   * @param {string} link
   * @returns {Promise<import("./retry.js").Puzzle>}
   */
  async #pose(card, link) {
    const signal = this.#visits.renew();
    this.#card = undefined;
    await this.#visits.showCard(await gameAt(card, signal), link, this.#retry, signal);
    this.#card = card;
    const line = this.#screen.session.tree.root.wholeLine();
    const { colour = "red", move = card.move } = line[card.node]?.content ?? {};
    const { node: index, before, after, better, was_failed } = card;
    return {
      mistake: { index, colour, move, before, after, better: { move: better }, grade: COSTLY },
      line,
      preface: was_failed ? t("You missed this one before.") : "",
    };
  }

  /** @param {boolean} passed */
  #note(passed, waived = false) {
    if (!this.#card) return;
    const body = { game: this.#card.game, node: this.#card.node, passed, waived };
    this.#reports = this.#reports
      .then(() => ask("/api/collection/attempts", { body }))
      .catch((error) =>
        notify(t("Your try was not recorded: {cause}.", { cause: causeOf(error) })),
      );
  }

  /** @param {string} score Empty if there was no card to begin with. */
  async #close(score) {
    this.#card = undefined;
    const player = this.#player;
    const rest = await this.#deal(player, this.#visits.renew());
    return {
      title: score ? t("End of the round") : t("No cards"),
      words: `${score} ${restText(rest, player)}`.trim(),
      goOn: rest.cards?.length ? () => this.run(player) : undefined,
    };
  }
}

/**
 * The card's game, just before its move.
 * @param {MistakeCard} card
 * @param {AbortSignal} signal
 */
async function gameAt({ game, node }, signal) {
  return checkStudy({ ...(await collectedGame(game, signal)), at: node - 1 });
}

/**
 * @param {DeckView} deck
 * @param {string} player
 */
function restText({ cards = [], resting = 0, learnt = 0 }, player) {
  if (cards.length) return t("More cards are waiting. Those that you missed come back.");
  if (resting) {
    return tn(
      "That is all for today. {count:,} card comes back on a later day.",
      "That is all for today. {count:,} cards come back on a later day.",
      resting,
    );
  }
  if (learnt) return t("Every card is learnt. Review more games to get new ones.");
  return t("No mistake of {name} is known. Cards come from the collection’s reviewed games.", {
    name: isolated(player),
  });
}
