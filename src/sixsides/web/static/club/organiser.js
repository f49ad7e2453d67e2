/** The organiser's page: the club's code and settings, and its parts. */

import { ask } from "../online/requests.js";
import { isolated } from "../online/wording.js";
import { askFirst, listRow } from "../shared/dialogs.js";
import { action, byId, html, singleAction } from "../shared/dom.js";
import { t } from "../shared/language.js";
import { showRows } from "../shared/rows.js";
import { Director } from "./directing.js";
import { Grid, share } from "./grid.js";
import { Office } from "./office.js";
import { offerTasks } from "./task-choice.js";
import { spaced } from "./wording.js";

const office = new Office();
const { id } = office;
const nameField = byId("club-rename", HTMLInputElement);
const isOpen = byId("is-open", HTMLInputElement);

/** @param {import("#api").Named} organiser */
function organiserRow({ id: player, name }) {
  const words = {
    question: t("Remove {name}?", { name: isolated(name) }),
    consequence: t("They will no longer see or run this club."),
    yes: t("Remove"),
  };
  const dismiss = () =>
    office.after(ask("DELETE /api/clubs/{club_id}/organisers/{player_id}", { id: [id, player] }));
  const isAlone = office.club?.organisers.length === 1;
  const row = listRow(name, "", isAlone ? {} : { [words.yes]: () => askFirst(words, dismiss) });
  row.querySelector("b")?.replaceChildren(html("a", { href: `/players/${player}` }, name));
  row.dataset.key = player;
  return row;
}

office.onChange.push((club) => {
  byId("club-name", HTMLElement).textContent = club.name;
  byId("club-code", HTMLElement).textContent = spaced(club.code);
  nameField.defaultValue = club.name;
  isOpen.checked = club.is_open;
  showRows(byId("organisers", HTMLElement), club.organisers.map(organiserRow));
});
byId("to-projector", HTMLAnchorElement).href = `/club/${id}/projector`;
isOpen.addEventListener("change", () => office.after(office.amend({ is_open: isOpen.checked })));
byId("club-form", HTMLElement).addEventListener("submit", (event) => {
  event.preventDefault();
  office.after(office.amend({ name: nameField.value }));
});
action("invite", () => {
  const link = ask("GET /api/clubs/{club_id}/link", { id });
  office.after(
    share(link, t("Pupils open this link, or scan the code, and type their first name.")),
  );
});
action("new-code", () => {
  const consequence = t("The old one stops working. Members stay in the club.");
  askFirst({ question: t("Give the club a new code?"), consequence, yes: t("New code") }, () =>
    office.after(office.amend({ new_code: true })),
  );
});
singleAction("export-progress", () =>
  html("a", { href: `/api/clubs/${id}/progress.csv`, download: "" }).click(),
);
singleAction("add-organiser", () => {
  const link = ask("/api/clubs/{club_id}/organisers", { id });
  office.after(
    share(
      link,
      t(
        "Whoever opens this link becomes an organiser. It works once, and replaces any earlier link.",
      ),
    ),
  );
});
action("erase", () => {
  const consequence = t("Every member’s name, progress and games are deleted for good.");
  askFirst({ question: t("Delete this club?"), consequence, yes: t("Delete") }, () =>
    office.after(ask("DELETE /api/clubs/{club_id}", { id }).then(() => location.replace("/club"))),
  );
});
new Grid(office);
new Director(office);
offerTasks(office);
office.start();
