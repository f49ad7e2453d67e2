/** The walk along the boundary between the colours. */

import { pointList } from "../../hex/layout.js";
import { svg } from "../../shared/dom.js";
import { t, tc } from "../../shared/language.js";
import { plainly } from "../activity.js";
import { noting } from "../notes.js";

/** @import { FilledView } from "#api" */

/** @typedef {[number, number]} Point */

const SIZE = 6;
const STEP_MILLISECONDS = 220;

/** @param {import("../activity.js").Activity} activity */
export function start(activity) {
  const board = activity.board();
  /** @type {FilledView | undefined} */
  let filled;
  let taken = 1;

  /**
   * From columns and rows to the picture.
   * @param {Point} point
   * @returns {Point}
   */
  function place([column, row]) {
    const [origin, right, below] = [
      board.centreOf("a1"),
      board.centreOf("b1"),
      board.centreOf("a2"),
    ];
    /** @param {0 | 1} axis */
    const along = (axis) =>
      origin[axis] + column * (right[axis] - origin[axis]) + row * (below[axis] - origin[axis]);
    return [along(0), along(1)];
  }

  function draw() {
    if (!filled) return;
    const steps = filled.walk.slice(0, taken);
    const isOut = taken === filled.walk.length;
    const passed = steps.flatMap(({ hands }) => hands);
    board.set({
      notes: noting(passed, { kind: "room", says: tc("of a cell", "beside the walk") }),
      chain: isOut ? filled.chain : [],
    });
    const trail = [filled.start, ...steps.map(({ to }) => to)].map(place);
    const [[fromX, fromY] = [0, 0], [x, y] = [0, 0]] = trail.slice(-2);
    const degrees = (Math.atan2(y - fromY, x - fromX) * 180) / Math.PI;
    board.overlay.replaceChildren(
      svg("polyline", { class: "trail", points: pointList(trail) }),
      svg("path", {
        class: "walker",
        d: "M.5 0-.3.38-.12 0-.3-.38z",
        transform: `translate(${x} ${y}) rotate(${degrees})`,
      }),
    );
    for (const button of [step, walk]) button.enable(!isOut);
  }

  function narrate() {
    if (!filled) return;
    if (taken < filled.walk.length) {
      const isRed = filled.walk[taken - 1]?.ahead === "red";
      return activity.say(
        isRed
          ? t("Step {number}. Red is ahead, so turn right.", { number: taken })
          : t("Step {number}. Blue is ahead, so turn left.", { number: taken }),
      );
    }
    const words =
      filled.view.winner === "red"
        ? t("Out at the bottom left! Your left hand followed red from top to bottom, so Red wins.")
        : t(
            "Out at the top right! Your right hand followed blue from left to right, so Blue wins.",
          );
    activity.say(words, "good");
    activity.done();
  }

  /** @param {number} count */
  async function advance(count) {
    for (let left = count; left > 0 && filled && taken < filled.walk.length; left--) {
      if (left < count) await activity.pause(STEP_MILLISECONDS);
      taken++;
      draw();
    }
    narrate();
  }

  async function fill() {
    const reply = await activity.ask("fill", { size: SIZE });
    [filled, taken] = [reply, 1];
    board.set(plainly(reply.view));
    draw();
    narrate();
  }

  const step = activity.button("step", () => activity.run(() => advance(1)));
  const walk = activity.button("walk", () => {
    activity.say(t("Red on your left hand, blue on your right…"));
    activity.run(() => advance(filled?.walk.length ?? 0));
  });
  activity.button("fill", () => activity.run(fill));
  activity.run(fill);
}
