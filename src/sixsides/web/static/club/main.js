/** The club page: joining, a member's tasks and tournament, and making a club. */

import { ask, oneAtATime } from "../online/requests.js";
import { addressOf } from "../online/rows.js";
import { isolated } from "../online/wording.js";
import { askFirst, listRow, openDialog } from "../shared/dialogs.js";
import { action, byId, html } from "../shared/dom.js";
import { t } from "../shared/language.js";
import { showRows } from "../shared/rows.js";
import { MEMBER, setMember, token } from "../shared/storage.js";
import { askForName, submit } from "../shared/submitting.js";
import { listeners, refresh } from "./belonging.js";
import { boardWords, drawStandings, keepFetching, namesIn } from "./standings.js";
import { spaced, standingWords } from "./wording.js";

/** @import { Belonging, Membership } from "#api" */

const STANDINGS_MILLISECONDS = 5000;

const codeField = byId("code", HTMLInputElement);
const secret = token() + token();
/** @type {Belonging} */
let belonging = {};
/** An organiser's link, if that is what led here. */
let key = "";

const refreshTournament = oneAtATime(async () => {
  const { membership } = belonging;
  byId("tournament-part", HTMLElement).hidden = !membership?.tournaments;
  if (!membership?.tournaments) return;
  const id = [membership.club.id, membership.tournaments];
  const tournament = await ask("GET /api/clubs/{club_id}/tournaments/{number}", { id }).catch(
    () => {},
  );
  if (!tournament) return;
  const [own, nameOf] = [membership.member.id, namesIn(tournament)];
  drawStandings(tournament, own);
  const rows = tournament.boards.map((board) => {
    const { title, result } = boardWords(board, nameOf);
    const { game_id: game } = board;
    const label = [board.red, board.blue].includes(own) ? t("Your game") : t("Watch");
    const row = listRow(
      title,
      result,
      game ? { [label]: () => location.assign(addressOf(game)) } : {},
    );
    row.dataset.key = `${game}`;
    return row;
  });
  showRows(byId("boards", HTMLElement), rows);
});

/** @param {Belonging} found */
function draw(found) {
  belonging = found;
  const { membership, organises = [], has_player } = found;
  const isJoining = !membership || codeField.value !== "";
  byId("member-part", HTMLElement).hidden = isJoining;
  byId("stranger-part", HTMLElement).hidden = !isJoining;
  byId("own-clubs-part", HTMLElement).hidden = !organises.length;
  byId("organisers-device", HTMLElement).hidden = !organises.length;
  const links = organises.map(({ id, name }) =>
    html("li", {}, html("a", { href: `/club/${id}` }, name)),
  );
  showRows(byId("own-clubs", HTMLElement), links);
  askForName("organiser", !has_player);
  askForName("new-organiser", !has_player);
  if (membership) drawMembership(membership);
  byId("club", HTMLElement).removeAttribute("data-busy");
  refreshTournament();
}

/** @param {Membership} membership */
function drawMembership({ club, member, code, tasks }) {
  byId("club-name", HTMLElement).textContent = club.name;
  byId("greeting", HTMLElement).textContent = t("Hello, {name}", { name: isolated(member.name) });
  byId("own-code", HTMLElement).textContent = spaced(code);
  byId("own-page", HTMLAnchorElement).href = `/players/${member.id}`;
  const rows = tasks.flatMap((task, at) => {
    const standing = member.standings[at];
    if (!standing) return [];
    // "Stuck" is for the organiser, who can help.
    const state = standing.state === "stuck" ? "begun" : standing.state;
    const words = html("small", {}, standingWords(task, { ...standing, state }).join(" · "));
    const link = html("a", { href: task.address }, html("b", {}, task.title), words);
    return html("li", { class: state }, link);
  });
  showRows(byId("tasks", HTMLElement), rows);
}

/** A member's own code is longer than a club's, and needs no name. */
function showNameField() {
  const length = codeField.value.replace(/[\s-]/g, "").length;
  askForName("name", length !== Number(codeField.dataset.memberLength));
}

function followAddress() {
  const fields = new URLSearchParams(location.hash.slice(1));
  codeField.value = fields.get("code") ?? "";
  key = fields.get("key") ?? "";
  showNameField();
  if (key) openDialog("accept-dialog");
  return refresh();
}

/** @param {import("#api").MemberRow} [member] */
function become(member) {
  setMember(member);
  history.replaceState(null, "", "/club");
  location.reload();
}

/**
 * @param {string} name Of the form NAME-form, whose faults go to NAME-outcome.
 * @param {() => Promise<unknown>} act
 */
function onSubmit(name, act) {
  byId(`${name}-form`, HTMLElement).addEventListener("submit", (event) => {
    event.preventDefault();
    submit(`${name}-outcome`, act);
  });
}

/** @param {string} id */
const typedIn = (id) => byId(id, HTMLInputElement).value;

onSubmit("enter", async () => {
  const body = { code: codeField.value, name: typedIn("name"), key: secret };
  become((await ask("/api/clubs/enter", { body })).member);
});
onSubmit("found", async () => {
  const body = { name: typedIn("new-club"), organiser: typedIn("organiser"), key: secret };
  location.assign(`/club/${(await ask("/api/clubs", { body })).id}`);
});
onSubmit("accept", async () => {
  const body = { key, organiser: typedIn("new-organiser"), secret };
  location.replace(`/club/${(await ask("/api/clubs/organise", { body })).id}`);
});
action("hand-on", () => {
  const words = {
    question: t("Leave this device to someone else?"),
    consequence: t("Your own code brings you back, and your organiser has it too."),
    yes: t("Sign out"),
  };
  askFirst(words, () => ask("DELETE /api/clubs/mine/device").then(() => become()));
});
codeField.addEventListener("input", showNameField);
addEventListener("hashchange", followAddress);
addEventListener("pageshow", ({ persisted }) => persisted && refresh());
listeners.push(draw);
followAddress();
if (MEMBER) keepFetching(refreshTournament, STANDINGS_MILLISECONDS);
