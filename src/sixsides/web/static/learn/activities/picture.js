/** A still picture: red stones, and the cells that join them. */

import { tc } from "../../shared/language.js";
import { plainly } from "../activity.js";
import { noting } from "../notes.js";

/** @param {import("../activity.js").Activity} activity */
export function start(activity) {
  const { size, red = "", marked = "" } = activity.data;
  /** @type {Record<string, "red">} */
  const stones = Object.fromEntries(red.split(" ").map((cell) => [cell, "red"]));
  const notes = noting(marked.split(" "), { kind: "room", says: tc("of a cell", "marked") });
  activity.run(async () => {
    const { view } = await activity.ask("paint", { size: Number(size), stones });
    activity.board().set({ ...plainly(view), notes });
  });
}
