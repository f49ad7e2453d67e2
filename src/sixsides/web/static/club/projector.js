/** The projector's page: how to join and, during a tournament, the standings and live boards. */

import { Board } from "../hex/board.js";
import { pictureOf } from "../hex/view.js";
import { ask } from "../online/requests.js";
import { byId, html } from "../shared/dom.js";
import { tn } from "../shared/language.js";
import { drawCode } from "../shared/qr-code.js";
import { showRows } from "../shared/rows.js";
import { Office } from "./office.js";
import { boardWords, drawStandings, namesIn } from "./standings.js";
import { spaced } from "./wording.js";

/** @import { ClubView, TournamentView } from "#api" */

const office = new Office("live=true");
/** @type {{figure: HTMLElement, caption: HTMLElement, board: Board}[]} */
const tables = [];
let shownCode = "";

/** @param {ClubView} club */
async function drawInvitation({ id, name, code, is_open, members }) {
  byId("club-name", HTMLElement).textContent = name;
  byId("invitation", HTMLElement).hidden = !is_open;
  byId("club-code", HTMLElement).textContent = spaced(code);
  byId("member-count", HTMLElement).textContent = tn(
    "{count:,} member",
    "{count:,} members",
    members.length,
  );
  showRows(
    byId("names", HTMLElement),
    members.map(({ name }) => html("li", { dir: "auto" }, name)),
  );
  if (code === shownCode) return;
  shownCode = code;
  const { link, qr_code, is_local } = await ask("GET /api/clubs/{club_id}/link", { id });
  byId("join-address", HTMLElement).textContent = link.replace(/^http:\/\/|#.*/g, "");
  byId("qr-code", HTMLElement).replaceChildren(drawCode(qr_code));
  byId("local-link", HTMLElement).hidden = !is_local;
}

/** @param {TournamentView} tournament */
function drawBoards(tournament) {
  const [live, nameOf] = [tournament.boards.filter(({ view }) => view), namesIn(tournament)];
  while (tables.length < live.length) {
    const [place, caption] = [html("div", { class: "board", inert: "" }), html("figcaption")];
    const figure = html("figure", {}, place, caption);
    byId("live-boards", HTMLElement).append(figure);
    tables.push({ figure, caption, board: new Board(place, () => {}) });
  }
  for (const [at, { figure, caption, board }] of tables.entries()) {
    const game = live[at];
    figure.hidden = !game;
    if (!game?.view || !game.blue) continue;
    board.set(pictureOf(game.view));
    caption.replaceChildren(
      html("b", { class: "red" }, nameOf(game.red)),
      html("b", { class: "blue" }, nameOf(game.blue)),
      html("small", {}, game.outcome ? boardWords(game, nameOf).result : ""),
    );
  }
}

office.onChange.push((club) => {
  const { tournament } = office;
  const showsTournament = Boolean(tournament && !byId("only-joining", HTMLInputElement).checked);
  byId("office", HTMLElement).classList.toggle("with-tournament", showsTournament);
  byId("tournament-part", HTMLElement).hidden = !showsTournament;
  byId("view-choice", HTMLElement).hidden = !tournament;
  drawInvitation(club);
  if (!tournament || !showsTournament) return;
  drawStandings(tournament);
  drawBoards(tournament);
});
office.start();
