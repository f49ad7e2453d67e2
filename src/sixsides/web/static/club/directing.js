/** Running a tournament: starting it and its rounds, and correcting results. */

import { ask } from "../online/requests.js";
import { addressOf } from "../online/rows.js";
import { parseClock } from "../play/stopwatch.js";
import { askFirst, closeDialogs, listRow, openDialog } from "../shared/dialogs.js";
import { action, byId, html, singleAction } from "../shared/dom.js";
import { readForm } from "../shared/forms.js";
import { t, tn } from "../shared/language.js";
import { showRows } from "../shared/rows.js";
import { submit } from "../shared/submitting.js";
import { boardWords, drawStandings, namesIn } from "./standings.js";

/** @import { BoardView, ClubView, NewTournament, Ruling, TournamentView } from "#api" */

export class Director {
  #office;
  #numbers = byId("shown-tournament", HTMLSelectElement);
  #rounds = byId("shown-round", HTMLSelectElement);
  #next = singleAction("next-round", () => this.#startRound());
  #finish = action("finish", () => this.#offerToFinish());
  /** @type {{id: (string | number)[], round: number, board: number} | undefined} */
  #ruling;

  /** @param {import("./office.js").Office} office */
  constructor(office) {
    this.#office = office;
    office.onChange.push((club) => this.#draw(club));
    const form = byId("tournament-form", HTMLFormElement);
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      submit("tournament-outcome", () => this.#start(readForm(form)));
    });
    this.#numbers.addEventListener("change", () => this.#show(Number(this.#numbers.value), 0));
    this.#rounds.addEventListener("change", () =>
      this.#show(office.wanted.number, Number(this.#rounds.value)),
    );
    for (const outcome of /** @type {Ruling["outcome"][]} */ (["red", "blue", "neither"])) {
      action(`rule-${outcome}`, () => this.#rule(outcome));
    }
  }

  get #ids() {
    return [this.#office.id, this.#office.tournament?.number ?? 0];
  }

  /** @param {ClubView} club */
  #draw(club) {
    const { tournament } = this.#office;
    const isRunning = Boolean(tournament && !tournament.is_finished);
    byId("new-tournament", HTMLElement).hidden = isRunning;
    byId("tournament-part", HTMLElement).hidden = !tournament;
    this.#next.button.hidden = this.#finish.button.hidden = !isRunning;
    if (!tournament) return;
    this.#next.enable(!tournament.undecided);
    this.#next.button.textContent = t("Start round {round}", { round: tournament.rounds + 1 });
    fill(this.#numbers, club.tournaments, tournament.number, (number) =>
      t("Tournament {number}", { number }),
    );
    fill(this.#rounds, tournament.rounds, tournament.round, (round) =>
      t("Round {round}", { round }),
    );
    this.#numbers.hidden = club.tournaments < 2;
    drawStandings(tournament);
    const nameOf = namesIn(tournament);
    showRows(
      byId("boards", HTMLElement),
      tournament.boards.map((board) => this.#row(tournament, board, nameOf)),
    );
  }

  /**
   * @param {TournamentView} tournament
   * @param {BoardView} board
   * @param {(id: string) => string} nameOf
   */
  #row({ round }, board, nameOf) {
    const { title, result } = boardWords(board, nameOf);
    const { game_id: game, red, blue } = board;
    const offerRuling = () => {
      this.#ruling = { id: this.#ids, round, board: board.number };
      byId("rule-red", HTMLElement).textContent = t("{name} wins", { name: nameOf(red) });
      byId("rule-blue", HTMLElement).textContent = t("{name} wins", { name: nameOf(blue ?? "") });
      openDialog("rule-dialog");
    };
    const watch = () => location.assign(addressOf(game ?? ""));
    const row = listRow(
      title,
      result,
      game ? { [t("Watch")]: watch, [t("Result")]: offerRuling } : {},
    );
    row.dataset.key = `${game}`;
    return row;
  }

  /**
   * @param {number} number
   * @param {number} round With 0 for either, the latest.
   */
  #show(number, round) {
    const { club, tournament } = this.#office;
    this.#office.wanted = {
      number: number === club?.tournaments ? 0 : number,
      round: round === tournament?.rounds ? 0 : round,
    };
    return this.#office.refresh();
  }

  /** @param {Record<string, string>} choices */
  async #start({ system, size, swap_rule, clock = "" }) {
    const { seconds, increment } = parseClock(clock);
    const terms = { system, size: Number(size), swap_rule: Boolean(swap_rule) };
    const body = /** @type {NewTournament} */ ({
      ...terms,
      clock: clock ? { seconds, increment } : null,
    });
    const id = [this.#office.id, (this.#office.club?.tournaments ?? 0) + 1];
    await ask("/api/clubs/{club_id}/tournaments/{number}", { id, body });
    closeDialogs();
    await this.#show(0, 0);
  }

  #startRound() {
    const body = { round: (this.#office.tournament?.rounds ?? 0) + 1 };
    this.#office.wanted.round = 0;
    this.#office.after(
      ask("/api/clubs/{club_id}/tournaments/{number}/rounds", { id: this.#ids, body }),
    );
  }

  /** @param {Ruling["outcome"]} outcome */
  #rule(outcome) {
    if (!this.#ruling) return;
    const { id, ...place } = this.#ruling;
    closeDialogs();
    const body = { ...place, outcome };
    this.#office.after(ask("/api/clubs/{club_id}/tournaments/{number}/results", { id, body }));
  }

  #offerToFinish() {
    const [id, running] = [this.#ids, this.#office.tournament?.undecided];
    const consequence = running
      ? tn(
          "{count} game is still running, and will count for nobody.",
          "{count} games are still running, and will count for nobody.",
          running,
        )
      : t("The standings become final, but you can still correct a result.");
    askFirst({ question: t("Finish the tournament?"), consequence, yes: t("Finish it") }, () =>
      this.#office.after(ask("/api/clubs/{club_id}/tournaments/{number}/finish", { id })),
    );
  }
}

/**
 * @param {HTMLSelectElement} select
 * @param {number} count
 * @param {number} chosen
 * @param {(number: number) => string} label
 */
function fill(select, count, chosen, label) {
  const options = Array.from({ length: count }, (_, at) =>
    html("option", { value: at + 1 }, label(at + 1)),
  );
  showRows(select, options);
  if (select.value !== `${chosen}`) select.value = `${chosen}`;
}
