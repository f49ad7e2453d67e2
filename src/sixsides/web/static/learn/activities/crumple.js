/** One map on its twin. The server crumples it, and finds the point that has not moved. */

import { svg } from "../../shared/dom.js";
import { t, tc } from "../../shared/language.js";
import { colourName, listed } from "../../shared/words.js";
import { plainly } from "../activity.js";
import { percent } from "../notes.js";

/** @import { FacetView, MapView } from "#api" */

/** @typedef {[number, number]} Point */

/** The map's side, in the picture's units. */
const SIDE = 600;
/** @type {Record<string, string>} */
const ARROWS = { up: "↑", down: "↓", left: "←", right: "→" };
/** @type {Record<string, string>} */
const WAYS = {
  up: tc("of a dot", "moved up"),
  down: tc("of a dot", "moved down"),
  left: tc("of a dot", "moved left"),
  right: tc("of a dot", "moved right"),
};

/** @param {import("../activity.js").Activity} activity */
export function start(activity) {
  const picture = activity.part("maps", SVGSVGElement);
  const sheet = activity.part("sheet", SVGGElement);
  const board = activity.board();
  /** @param {string} name */
  const slider = (name) => activity.part(name, HTMLInputElement);
  /** @param {string} name */
  const share = (name) => slider(name).valueAsNumber / 100;
  /** @type {Point} */
  let room = [1, 1];

  const update = activity.follower(async () => {
    const asked = {
      size: share("size"),
      crumple: share("crumple"),
      across: share("across"),
      down: share("down"),
    };
    for (const [name, value] of Object.entries(asked)) activity.label(name, percent(value));
    const degrees = slider("degrees").valueAsNumber;
    activity.label("degrees", `${degrees}°`);
    const reply = await activity.ask("crumple", { ...asked, degrees });
    const [x, y] = reply.fixed_point;
    room = reply.room;
    drawSheet(sheet, reply.facets, reply.fixed_facet, degrees);
    activity
      .part("pin", SVGGElement)
      .setAttribute("transform", `translate(${SIDE * x} ${SIDE * y})`);
    drawArrows(reply);
    if (!picture.classList.contains("found"))
      return activity.say(
        t("Drag the small map or use the sliders. Then guess where the point is."),
      );
    const place = { across: percent(x), down: percent(y) };
    activity.say(
      t(
        "The pin goes through the same spot on both maps: {across} of the way across and {down} of the way down.",
        place,
      ),
      "good",
    );
    activity.done();
  });

  /** @param {MapView} reply */
  function drawArrows({ view, ways, turnabout }) {
    const notes = Object.entries(ways).map(([cell, way]) => {
      const isTurn = turnabout.includes(cell);
      const lit = view.winning_chain.includes(cell) ? "lit" : "";
      const kind = `way ${view.stones[cell]} ${lit} ${isTurn ? "turnabout" : ""}`;
      const says = lit ? `${WAYS[way]}, ${t("winning chain")}` : WAYS[way];
      return [cell, { kind, lines: [`${ARROWS[way]}`], says }];
    });
    board.set({ ...plainly(view), stones: {}, notes: Object.fromEntries(notes) });
    activity.part("caption", HTMLElement).textContent = t(
      "This is your map, pushed into a slant. {name} has a chain, and its arrows turn about between {cells}. Crumple the map again to change it.",
      { name: colourName(`${view.winner}`), cells: listed(turnabout) },
    );
  }

  /** @type {Point | null} From the pointer to the sliders' values, while the sheet is held. */
  let grip = null;
  /** @type {(event: PointerEvent) => Point} */
  const pointed = ({ x, y }) => {
    const box = picture.getBoundingClientRect();
    return [(100 * (x - box.x)) / box.width / room[0], (100 * (y - box.y)) / box.height / room[1]];
  };
  picture.addEventListener("pointerdown", (event) => {
    if (!(event.target instanceof Node && sheet.contains(event.target))) return;
    const [x, y] = pointed(event);
    grip = [slider("across").valueAsNumber - x, slider("down").valueAsNumber - y];
    picture.setPointerCapture(event.pointerId);
  });
  picture.addEventListener("pointermove", (event) => {
    if (!grip) return;
    const [x, y] = pointed(event);
    [slider("across").valueAsNumber, slider("down").valueAsNumber] = [x + grip[0], y + grip[1]];
    update();
  });
  picture.addEventListener("lostpointercapture", () => {
    grip = null;
  });
  // Browsers heed `touch-action` only on a whole picture, and the page must still scroll.
  sheet.addEventListener("touchstart", (event) => event.preventDefault(), { passive: false });

  activity.section.addEventListener("input", update);
  activity.button("find", () => {
    picture.classList.add("found");
    update();
  });
  const peek = activity.button("peek", () => {
    peek.button.setAttribute("aria-pressed", `${picture.classList.toggle("peeking")}`);
  });
  peek.button.setAttribute("aria-pressed", "false");
  update();
}

/**
 * Each triangle is the whole map, cut down to size.
 * @param {SVGGElement} sheet
 * @param {FacetView[]} facets
 * @param {number} uppermost The one with the fixed point, which no fold may hide.
 * @param {number} degrees
 */
function drawSheet(sheet, facets, uppermost, degrees) {
  facets.forEach(({ home, matrix: [a, b, c, d, e, f] }, at) => {
    const piece = sheet.querySelector(`[data-facet="${at}"]`) ?? cutFacet(sheet, home, at);
    piece.setAttribute("transform", `matrix(${[a, b, c, d, SIDE * e, SIDE * f]})`);
    // Paper that has twisted one way catches the light, and the other way falls into shade.
    const twist = Math.sin(Math.atan2(b - c, a + d) - (degrees * Math.PI) / 180);
    const isOver = a * d < b * c;
    piece.lastElementChild?.setAttribute("fill", twist > 0 || isOver ? "#000" : "#fff");
    piece.lastElementChild?.setAttribute("opacity", `${isOver ? 0.3 : Math.abs(twist) * 0.55}`);
  });
  const top = sheet.querySelector(`[data-facet="${uppermost}"]`);
  if (top && top !== sheet.lastElementChild) sheet.append(top);
}

/**
 * @param {SVGGElement} sheet
 * @param {Point[]} home
 * @param {number} at
 */
function cutFacet(sheet, home, at) {
  const points = home.map(([x, y]) => `${SIDE * x},${SIDE * y}`).join(" ");
  return sheet.appendChild(
    svg(
      "g",
      { "data-facet": at },
      svg("clipPath", { id: `facet-${at}` }, svg("polygon", { points })),
      svg("use", { href: "#island", "clip-path": `url(#facet-${at})` }),
      svg("polygon", { points }),
    ),
  );
}
