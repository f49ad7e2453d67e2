/** Counting the ways that a game can begin. */

import { capitalised } from "../../shared/words.js";

const FACTORS_SHOWN = 10;

/** @param {import("../activity.js").Activity} activity */
export function start(activity) {
  const size = activity.part("size", HTMLInputElement);
  const depth = activity.part("depth", HTMLInputElement);

  const update = activity.follower(async () => {
    depth.max = `${size.valueAsNumber ** 2}`;
    activity.label("size", `${size.value}×${size.value}`);
    activity.label("depth", depth.value);
    const asked = { size: size.valueAsNumber, depth: depth.valueAsNumber };
    const { factors, ways, exact, words, time, outlasts_universe } = await activity.ask(
      "count",
      asked,
    );
    const shown =
      factors.length > FACTORS_SHOWN
        ? [...factors.slice(0, 4), "…", ...factors.slice(-2)]
        : factors;
    activity.part("product", HTMLElement).textContent = `${shown.join(" × ")} =`;
    // A zero-width space lets a long number break after its commas.
    activity.part("ways", HTMLElement).textContent = ways.replaceAll(",", ",\u200b");
    activity.part("ways", HTMLElement).classList.toggle("endless", ways.length > 80);
    const early = exact ? "" : " (The true count is smaller, since some games are won sooner.)";
    activity.say(`${capitalised(words)}. Looking at them all would take ${time}.${early}`);
    activity.showMoral(outlasts_universe);
    if (outlasts_universe) activity.done();
  });

  activity.section.addEventListener("input", update);
  update();
}
