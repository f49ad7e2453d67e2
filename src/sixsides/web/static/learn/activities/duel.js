/** An exercise to play out. Its form, if it has one, chooses Robo's strength or the exercise. */

import { readForm } from "../../shared/forms.js";
import { Duel } from "../duel.js";

/** @param {import("../activity.js").Activity} activity */
export function start(activity) {
  const duel = new Duel(activity, () => activity.done());
  const form = activity.has("choices") ? activity.part("choices", HTMLFormElement) : null;
  let opened = "";

  function follow() {
    const choices = form ? readForm(form) : {};
    duel.robo = Number(choices.robo ?? activity.data.robo) || undefined;
    const pattern = activity.data.exercise ?? activity.section.id;
    const exercise = pattern.replace(/{(\w+)}/g, (_, name) => `${choices[name]}`);
    if (exercise !== opened) duel.open(exercise);
    opened = exercise;
  }

  if (activity.has("rates")) {
    const box = activity.part("rates", HTMLInputElement);
    duel.showsRates = box.checked;
    box.addEventListener("change", () => {
      duel.showsRates = box.checked;
      duel.draw();
    });
  }
  form?.addEventListener("change", follow);
  follow();
}
