/** The buttons and keys that step through a game. */

import { cellOf } from "../shared/cells.js";
import { isDialogOpen } from "../shared/dialogs.js";
import { hasModifier } from "../shared/dom.js";

/** @typedef {import("./screen.js").Sitting} Sitting */

/** @type {Record<string, (session: Sitting) => number>} The count of moves that each key shows. */
const PLACES = {
  Home: () => 0,
  ArrowLeft: (session) => placeOf(session) - 1,
  ArrowRight: (session) => placeOf(session) + 1,
  End: ({ view }) => view.history.length,
};

/**
 * How many of the moves are on show.
 * @param {Sitting} session
 */
export function placeOf({ past, view }) {
  return past?.count ?? view.history.length;
}

/** @param {() => Sitting | undefined} openGame */
export function stepByKeys(openGame) {
  document.addEventListener("keydown", (event) => {
    if (!hasModifier(event) && !isDialogOpen() && !cellOf(event.target)) go(openGame(), event.key);
  });
}

/**
 * @param {Sitting} session
 * @returns {import("./screen.js").Scene["buttons"]}
 */
export function stepButtons(session) {
  const { view, past, canStep } = session;
  if (!canStep) return {};
  return {
    jump: {
      act: () => go(session, past ? "End" : "Home"),
      isOff: !view.history.length,
      hasOtherFace: past !== null,
    },
    back: { act: () => go(session, "ArrowLeft"), isOff: !placeOf(session) },
    forward: { act: () => go(session, "ArrowRight"), isOff: !past },
  };
}

/**
 * @param {Sitting | undefined} session
 * @param {string} key
 */
function go(session, key) {
  const count = session?.canStep ? PLACES[key]?.(session) : undefined;
  if (session && count !== undefined && count >= 0 && count <= session.view.history.length) {
    session.lookAt(count);
  }
}
