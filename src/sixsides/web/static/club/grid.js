/** The organiser's grid of members and tasks, and what can be done for one member. */

import { ask } from "../online/requests.js";
import { showLink } from "../online/sharing.js";
import { isolated } from "../online/wording.js";
import { askFirst, closeDialogs, openDialog } from "../shared/dialogs.js";
import { action, byId, html } from "../shared/dom.js";
import { LANGUAGE, t, tn } from "../shared/language.js";
import { showRows } from "../shared/rows.js";
import { submit } from "../shared/submitting.js";
import { spaced, standingWords } from "./wording.js";

/** @import { ClubView, MemberChanges, MemberRow } from "#api" */

const alphabet = new Intl.Collator(LANGUAGE, { numeric: true });

export class Grid {
  #office;
  #chosen = "";
  #name = byId("member-rename", HTMLInputElement);
  #absent = byId("member-absent", HTMLInputElement);

  /** @param {import("./office.js").Office} office */
  constructor(office) {
    this.#office = office;
    office.onChange.push((club) => this.#draw(club));
    byId("member-form", HTMLElement).addEventListener("submit", (event) => {
      event.preventDefault();
      this.#amend({ name: this.#name.value }, closeDialogs);
    });
    this.#absent.addEventListener("change", () => this.#amend({ is_absent: this.#absent.checked }));
    action("give-back", () => this.#giveBack());
    action("new-member-code", () => {
      const words = {
        question: t("Give this member a new code?"),
        consequence: t("The old one stops working, and they are signed out of every device."),
        yes: t("New code"),
      };
      askFirst(words, () => this.#amend({ new_code: true }, () => this.#giveBack()));
    });
    action("remove-member", () => {
      const words = {
        question: t("Remove {name}?", { name: isolated(this.#member?.name ?? "") }),
        consequence: t(
          "Their name and progress are deleted. A game that they are playing is lost.",
        ),
        yes: t("Remove"),
      };
      askFirst(words, () => {
        closeDialogs();
        office.after(ask("DELETE /api/clubs/{club_id}/members/{member_id}", { id: this.#ids }));
      });
    });
  }

  get #member() {
    return this.#office.club?.members.find(({ id }) => id === this.#chosen);
  }

  get #ids() {
    return [this.#office.id, this.#chosen];
  }

  /** @param {ClubView} club */
  #draw(club) {
    const { members, tasks } = club;
    const counted = tn("{count:,} member", "{count:,} members", members.length);
    const headings = tasks.map(({ id, title, address }, at) =>
      html(
        "th",
        { scope: "col", "data-key": id },
        html("a", { href: address }, title),
        ...summaryOf(club, at),
      ),
    );
    showRows(byId("grid-head", HTMLElement), [html("th", { scope: "col" }, counted), ...headings]);
    const sorted = members.toSorted((a, b) => alphabet.compare(a.name, b.name));
    showRows(
      byId("grid", HTMLElement),
      sorted.map((member) => this.#row(club, member)),
    );
    byId("no-members", HTMLElement).hidden = members.length > 0;
  }

  /**
   * @param {ClubView} club
   * @param {MemberRow} member
   */
  #row({ tasks }, member) {
    const button = html("button", { type: "button", class: "small", dir: "auto" }, member.name);
    button.addEventListener("click", () => this.#open(member.id));
    const absent = member.is_absent ? [html("small", {}, t("Absent"))] : [];
    const cells = member.standings.map((standing, at) => {
      const task = tasks[at];
      const [state = "", ...rest] = task ? standingWords(task, standing) : [];
      return html("td", { class: standing.state }, state, html("small", {}, rest.join(" · ")));
    });
    return html(
      "tr",
      { "data-key": member.id },
      html("th", { scope: "row" }, button, ...absent),
      ...cells,
    );
  }

  /** @param {string} id */
  #open(id) {
    this.#chosen = id;
    const member = this.#member;
    if (!member) return;
    byId("member-dialog-title", HTMLElement).textContent = member.name;
    byId("member-outcome", HTMLElement).textContent = "";
    this.#name.value = member.name;
    this.#absent.checked = member.is_absent;
    openDialog("member-dialog");
  }

  /** @param {MemberChanges} body */
  #amend(body, then = () => {}) {
    submit("member-outcome", async () => {
      await ask("/api/clubs/{club_id}/members/{member_id}", { id: this.#ids, body });
      await this.#office.refresh();
      then();
    });
  }

  #giveBack() {
    const name = isolated(this.#member?.name ?? "");
    const asking = ask("GET /api/clubs/{club_id}/members/{member_id}/link", { id: this.#ids });
    const showing = asking.then(({ link }) => {
      const values = { name, code: spaced(link.slice(link.lastIndexOf("=") + 1)) };
      return share(
        asking,
        t(
          "On the club page, {name} types the code {code}, or scans this. Show it to nobody else.",
          values,
        ),
      );
    });
    this.#office.after(showing);
  }
}

/**
 * @param {Promise<import("#api").SharedLink>} link
 * @param {string} purpose
 */
export async function share(link, purpose) {
  showLink(await link);
  byId("share-purpose", HTMLElement).textContent = purpose;
  openDialog("share-dialog");
}

/**
 * How many have finished a task, and the wrong move that most have made.
 * @param {ClubView} club
 * @param {number} at
 */
function summaryOf({ members, tasks, commonest_slips }, at) {
  const done = members.filter(({ standings }) => standings[at]?.state === "done").length;
  const lines = [html("small", {}, t("{done} of {all} done", { done, all: members.length }))];
  const [slip, task] = [commonest_slips[at], tasks[at]];
  if (!slip || !task) return lines;
  const values = { move: slip.move, number: slip.ply + 1 };
  const words = tn(
    "Commonest mistake: {move} at move {number}, by {count} member",
    "Commonest mistake: {move} at move {number}, by {count} members",
    slip.members,
    values,
  );
  const href = task.parts > 1 ? `${task.address}#${slip.part}` : task.address;
  return [...lines, html("small", {}, html("a", { href }, words))];
}
