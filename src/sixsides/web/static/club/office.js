/** One club as its organiser sees it, kept up to date. */

import { ask, oneAtATime } from "../online/requests.js";
import { byId } from "../shared/dom.js";
import { t } from "../shared/language.js";
import { causeOf, notify } from "../shared/messages.js";
import { capitalised } from "../shared/words.js";
import { keepFetching } from "./standings.js";

/** @import { ClubView, TournamentView } from "#api" */

const FRESH_MILLISECONDS = 700;

export class Office {
  id = location.pathname.split("/")[2] ?? "";
  /** @type {ClubView | undefined} */
  club;
  /** @type {TournamentView | undefined} */
  tournament;
  /** Which tournament and round to show, if not the latest. */
  wanted = { number: 0, round: 0 };
  /** @type {((club: ClubView) => void)[]} */
  onChange = [];
  #query;

  /** @param {string} query For the tournament. */
  constructor(query = "") {
    this.#query = query;
  }

  start() {
    keepFetching(this.refresh, FRESH_MILLISECONDS);
  }

  refresh = oneAtATime(async () => {
    const page = byId("office", HTMLElement);
    try {
      const club = await ask("GET /api/clubs/{club_id}", { id: this.id });
      const { number, round } = this.wanted;
      const id = [this.id, number || club.tournaments];
      const query = round ? `round=${round}` : this.#query;
      this.tournament = club.tournaments
        ? await ask("GET /api/clubs/{club_id}/tournaments/{number}", { id, query })
        : undefined;
      this.club = club;
      for (const listener of this.onChange) listener(club);
    } catch (error) {
      this.club = undefined;
      byId("refusal-cause", HTMLElement).textContent = capitalised(causeOf(error));
    }
    page.hidden = !this.club;
    byId("refusal", HTMLElement).hidden = Boolean(this.club);
  });

  /**
   * Make a change, say why if it is refused, and show what follows.
   * @param {Promise<unknown>} change
   */
  async after(change) {
    try {
      await change;
    } catch (error) {
      notify(t("That did not go through: {cause}.", { cause: causeOf(error) }));
    }
    await this.refresh();
  }

  /** @param {import("#api").ClubChanges} body */
  amend(body) {
    return ask("/api/clubs/{club_id}/changes", { id: this.id, body });
  }
}
