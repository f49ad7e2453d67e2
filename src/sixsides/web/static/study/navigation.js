/** Walking the tree by button, key and wheel. */

import { isDialogOpen } from "../shared/dialogs.js";
import { action, byId, hasModifier } from "../shared/dom.js";

/** A trackpad sends many small turns of the wheel, and this many pixels make one move. */
const WHEEL_PIXELS = 40;
const SWITCHES = "input:not([type=text]), button"; // Not words.

/** @param {import("./screen.js").Screen} screen */
export function navigate(screen) {
  const back = () => screen.session.goTo(screen.session.node.parent);
  const forward = () => screen.session.goTo(screen.session.node.next);
  const first = () => screen.session.goTo(screen.session.tree.root);
  const last = () => {
    let { node } = screen.session;
    while (node.next) node = node.next;
    screen.session.goTo(node);
  };
  const earlier = [action("first", first), action("back", back)];
  const later = [action("forward", forward), action("last", last)];
  screen.onDraw.push(() => {
    const { parent, next } = screen.session.node;
    for (const button of earlier) button.enable(Boolean(parent));
    for (const button of later) button.enable(Boolean(next));
  });

  /** @type {Record<string, () => void>} */
  const keys = {
    ArrowLeft: back,
    ArrowRight: forward,
    ArrowUp: () => screen.session.switchVariation(-1),
    ArrowDown: () => screen.session.switchVariation(1),
    Home: first,
    End: last,
    Delete: () => screen.moveList.deleteFromHere(),
    " ": () => screen.explore.playBest(),
  };
  document.addEventListener("keydown", (event) => {
    const { key, target, defaultPrevented } = event;
    if (!screen.session || defaultPrevented || hasModifier(event)) return;
    if (isDialogOpen() || !(target instanceof Element)) return;
    if (key === "Escape") screen.enter(screen.explore);
    const act = keys[key];
    if (!act || screen.mode !== screen.explore || usesKey(target, key)) return;
    event.preventDefault();
    if (!(event.repeat && key === "Delete")) act();
  });

  // After a click on a switch, the keys should still walk the game.
  byId("study", HTMLElement).addEventListener("click", ({ target, detail }) => {
    if (detail && target instanceof HTMLElement && target.matches(SWITCHES)) target.blur();
  });

  let turned = 0;
  byId("board", HTMLElement).addEventListener(
    "wheel",
    (event) => {
      const pageScrolls = document.documentElement.scrollHeight > window.innerHeight;
      if (event.ctrlKey || pageScrolls || screen.mode !== screen.explore) return;
      turned +=
        event.deltaMode === WheelEvent.DOM_DELTA_PIXEL
          ? event.deltaY
          : Math.sign(event.deltaY) * WHEEL_PIXELS;
      if (Math.abs(turned) < WHEEL_PIXELS) return;
      (turned > 0 ? forward : back)();
      turned = 0;
    },
    { passive: true },
  );
}

/**
 * Whether the control that has the focus wants this key for itself.
 * @param {Element} control
 * @param {string} key
 */
function usesKey(control, key) {
  if (control.matches("textarea, select, [type=text], [type=radio], [type=range]")) return true;
  return key === " " && control.matches("button, input");
}
