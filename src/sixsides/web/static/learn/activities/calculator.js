/** Counting the ways that a game can begin. */

import { LANGUAGE, t } from "../../shared/language.js";
import { howLong, howMany } from "../magnitudes.js";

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
    const { factors, ways, exact, time } = await activity.ask("count", asked);
    const shown =
      factors.length > FACTORS_SHOWN
        ? [...factors.slice(0, 4), "…", ...factors.slice(-2)]
        : factors;
    activity.part("product", HTMLElement).textContent = `${shown.join(" × ")} =`;
    const digits = BigInt(ways).toLocaleString(LANGUAGE);
    // A zero-width space lets a long number break between its groups of digits.
    activity.part("ways", HTMLElement).textContent = digits.replace(/\D/g, "$&\u200b");
    activity.part("ways", HTMLElement).classList.toggle("endless", digits.length > 80);
    const sentences = [howMany(ways), howLong(time)];
    if (!exact) sentences.push(t("(The true count is smaller, since some games are won sooner.)"));
    activity.say(sentences.join(" "));
    activity.showMoral(!time);
    if (!time) activity.done();
  });

  activity.section.addEventListener("input", update);
  update();
}
