/** The dialog in which an organiser sets the tasks. */

import { closeDialogs } from "../shared/dialogs.js";
import { action, byId } from "../shared/dom.js";
import { token } from "../shared/storage.js";
import { submit } from "../shared/submitting.js";

const CHEMHEX = "chemhex-";
const NEW_CODE_DIGITS = 6;

/** @param {import("./office.js").Office} office */
export function offerTasks(office) {
  const form = byId("tasks-form", HTMLFormElement);
  const boxes = [...form.querySelectorAll("input")].filter(({ type }) => type === "checkbox");
  const codes = byId("chemhex-codes", HTMLInputElement);

  byId("tasks-dialog", HTMLElement).addEventListener("opening", () => {
    const set = office.club?.tasks.map(({ id }) => id) ?? [];
    for (const box of boxes) box.checked = set.includes(box.value);
    for (const group of form.querySelectorAll("details"))
      group.open = group.querySelector(":checked") !== null;
    codes.value = set.flatMap((id) => id.split(CHEMHEX).slice(1)).join(" ");
    byId("tasks-outcome", HTMLElement).textContent = "";
  });
  action("new-deal", () => {
    codes.value = `${codes.value} ${token().slice(-NEW_CODE_DIGITS)}`.trim();
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const deals = codes.value.split(/[\s,;，、]+/).filter(Boolean);
    const ticked = boxes.filter(({ checked }) => checked).map(({ value }) => value);
    submit("tasks-outcome", async () => {
      await office.amend({ tasks: [...ticked, ...deals.map((code) => CHEMHEX + code)] });
      closeDialogs();
      await office.refresh();
    });
  });
  office.onChange.push(({ tasks }) => {
    const puzzles = tasks.flatMap(({ id }) => /^puzzle-(\d+)$/.exec(id)?.[1] ?? []);
    byId("to-paper", HTMLAnchorElement).href = puzzles.length
      ? `/paper?puzzles=${puzzles}`
      : "/paper";
  });
}
