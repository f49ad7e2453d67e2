/** An exercise to play out. Its form, if it has one, chooses Robo's strength or the exercise. */

import { readForm, writeForm } from "../../shared/forms.js";
import { loadOrEmpty, saveForTab } from "../../shared/storage.js";
import { Duel } from "../duel.js";

/** @param {import("../activity.js").Activity} activity */
export function start(activity) {
  const duel = new Duel(activity, () => activity.done());
  const form = activity.has("choices") ? activity.part("choices", HTMLFormElement) : null;
  // The choices belong to the tab, as the games do that they lead to.
  const key = `learn.choices.${activity.section.id}`;
  let opened = "";

  function follow() {
    const choices = form ? readForm(form) : {};
    const formerRobo = duel.robo;
    const robo = Number(choices.robo ?? activity.data.robo) || undefined;
    duel.robo = /** @type {Duel["robo"]} */ (robo);
    duel.showsRates = Boolean(choices.rates);
    const pattern = activity.data.exercise ?? activity.section.id;
    const exercise = pattern.replace(/{(\w+)}/g, (_, name) => `${choices[name]}`);
    if (exercise !== opened) duel.open(exercise);
    else if (duel.robo !== formerRobo && duel.isOver) duel.restart();
    else duel.draw();
    opened = exercise;
  }

  if (form) {
    writeForm(form, loadOrEmpty(key, "sessionStorage"));
    form.addEventListener("change", () => {
      saveForTab(key, readForm(form));
      follow();
    });
  }
  follow();
}
