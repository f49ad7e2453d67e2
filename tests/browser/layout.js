/** Measures a page, or its open dialog, and lists what is covered or cut. `layout.py` calls it. */

const CONTROLS = "a, button, select, textarea, input, summary, .segments label, .chip";
const STATUSES = ".status, .says, .caption, [role=status], [role=alert]";
/** Rounding, in pixels. */
const SLACK = 1;
/** Labels nearer than this, in pixels, read as one. */
const LABEL_GAP = 10;

/** @param {boolean} mayScroll Whether the page may be taller than the window. */
function layoutFaults(mayScroll) {
  const dialog = [...document.querySelectorAll("dialog[open]")].at(-1);
  const pieces = piecesOf(dialog ?? document.body);
  const { scrollWidth, scrollHeight } = document.documentElement;
  const faults = [
    scrollWidth > innerWidth && "the page scrolls sideways",
    scrollHeight > innerHeight && !mayScroll && "the page is taller than the window",
    ...pieces.map((piece) => cutOf(piece, mayScroll)),
    ...pieces.flatMap((piece, at) => pieces.slice(0, at).map((other) => clashOf(piece, other))),
  ];
  return [...new Set(faults.filter(Boolean))];
}

/** All that puts ink on the page: cells, controls, icons, painted boxes and lines of text. */
function piecesOf(root) {
  return [...root.querySelectorAll("*")].flatMap((element) => {
    if (element.closest("[data-cell] *, select *, textarea *") || !isShown(element)) return [];
    const kind = kindOf(element);
    const boxes = kind === "cell" ? [cellBox(element)] : kind ? [...element.getClientRects()] : [];
    const lines = element.matches("textarea") ? [] : linesOf(element);
    return [
      ...boxes.map((box) => ({ kind, box })),
      ...lines.map((box) => ({ kind: "text", box })),
    ].map((piece) => ({ ...piece, element, seen: clipped(piece.box, element, /^(?!visible)/) }));
  });
}

function kindOf(element) {
  if (element.matches("[data-cell]")) return "cell";
  if (element.matches(CONTROLS)) return "control";
  if (element.matches(".icon, .stone-badge, img")) return "icon";
  const { backgroundColor, display } = getComputedStyle(element);
  const isPainted = backgroundColor !== "rgba(0, 0, 0, 0)" && display !== "inline";
  return isPainted ? "box" : null;
}

function isShown(element) {
  if (!element.checkVisibility({ opacityProperty: true, visibilityProperty: true })) return false;
  return !lineage(element).some((it) => getComputedStyle(it).clipPath === "inset(50%)");
}

function lineage(element) {
  return element === document.body ? [] : [element, ...lineage(element.parentElement)];
}

function cellBox(cell) {
  return (cell.querySelector(".target") ?? cell).getBoundingClientRect();
}

/** An element's own lines of text, less the blank that a font keeps above and below its letters. */
function linesOf(element) {
  const range = document.createRange();
  return [...element.childNodes]
    .filter((node) => node instanceof Text && node.data.trim())
    .flatMap((node) => {
      range.selectNodeContents(node);
      return [...range.getClientRects()];
    })
    .map(({ x, y, width, height }) => new DOMRect(x, y + 0.2 * height, width, 0.6 * height));
}

/** What is left of a box inside the element and those round it whose overflow is of this kind. */
function clipped(box, element, overflow) {
  let rest = box;
  for (const frame of lineage(element).filter((it) => it instanceof HTMLElement)) {
    const { overflowX, overflowY } = getComputedStyle(frame);
    if ([overflowX, overflowY].some((kind) => overflow.test(kind))) {
      rest = common(rest, frame.getBoundingClientRect());
    } else if ([overflowX, overflowY].includes("auto")) break; // The rest can be scrolled to.
  }
  return rest;
}

function common(a, b) {
  const [x, y] = [Math.max(a.left, b.left), Math.max(a.top, b.top)];
  const [right, bottom] = [Math.min(a.right, b.right), Math.min(a.bottom, b.bottom)];
  return new DOMRect(x, y, Math.max(0, right - x), Math.max(0, bottom - y));
}

function isSmaller(part, whole) {
  return part.width < whole.width - SLACK || part.height < whole.height - SLACK;
}

function cutOf(piece, mayScroll) {
  const { kind, element, box, seen } = piece;
  if (kind === "box") return null;
  const screen = new DOMRect(0, -scrollY, innerWidth, mayScroll ? 1e9 : innerHeight);
  const isInSight = seen.width > 0 && seen.height > 0;
  if (isInSight && isSmaller(common(seen, screen), seen)) return `${nameOf(piece)} is off screen`;
  // A name that a user typed may be too long for any layout, and an ellipsis says so.
  if (element.closest("[data-may-shorten]")) return null;
  if (isSmaller(clipped(box, element, /hidden|clip/), box)) return `${nameOf(piece)} is cut`;
  if (element.matches("select") && isChoiceCut(element)) return `${nameOf(piece)} is cut`;
  const holder = kind !== "control" && element.closest("button, .segments label, .chip, .seat");
  const spills = holder && isSmaller(common(box, inside(holder)), box);
  return spills ? `${nameOf(piece)} spills from its box` : null;
}

/** A label must stay clear of the border at either side. */
function inside(holder) {
  const { x, y, width, height } = holder.getBoundingClientRect();
  const edge = holder.clientLeft && holder.clientLeft + SLACK;
  return new DOMRect(x + edge, y, width - 2 * edge, height);
}

function isChoiceCut(select) {
  const { fontWeight, fontSize, fontFamily, paddingLeft, paddingRight } = getComputedStyle(select);
  const pen = new OffscreenCanvas(1, 1).getContext("2d");
  pen.font = `${fontWeight} ${fontSize} ${fontFamily}`;
  const room = select.clientWidth - Number.parseFloat(paddingLeft) - Number.parseFloat(paddingRight);
  return pen.measureText(select.selectedOptions[0]?.text ?? "").width > room + SLACK;
}

function clashOf(a, b) {
  if (a.seen.top > b.seen.bottom || b.seen.top > a.seen.bottom) return null;
  if (!overlaps(a, b)) return touches(a, b) ? `${nameOf(b)} touches ${nameOf(a)}` : null;
  if (a.element.contains(b.element) || b.element.contains(a.element)) return null;
  const areWords = a.kind === "text" && b.kind === "text";
  const whole = a.element.closest(`svg, ${CONTROLS}`);
  if (!areWords && whole?.contains(b.element)) return null;
  return areWords || [a, b].some(matters) ? `${nameOf(b)} and ${nameOf(a)} overlap` : null;
}

function matters({ kind, element }) {
  return kind === "cell" || kind === "control" || (kind === "text" && element.closest(STATUSES));
}

/** A cell counts as the circle inside its hexagon. */
function overlaps(a, b) {
  const { width, height } = common(a.seen, b.seen);
  if (width <= SLACK || height <= SLACK) return false;
  const [cell, other] = a.kind === "cell" ? [a, b] : [b, a];
  if (cell.kind !== "cell") return true;
  const [x, y] = [cell.box.x + cell.box.width / 2, cell.box.y + cell.box.height / 2];
  const { left, right, top, bottom } = other.seen;
  const distance = Math.hypot(Math.max(left - x, 0, x - right), Math.max(top - y, 0, y - bottom));
  return distance < Math.min(cell.box.width, cell.box.height) / 2 - SLACK;
}

/** The masthead's links and tools have no borders, so only space tells them apart. */
function touches(a, b) {
  const isLabel = ({ kind, element }) =>
    (kind === "text" || kind === "icon") && element.closest(".masthead :is(a, .quiet)");
  const gap = Math.max(a.box.left - b.box.right, b.box.left - a.box.right);
  return gap < LABEL_GAP - SLACK && [a.kind, b.kind].includes("text") && [a, b].every(isLabel);
}

function nameOf({ kind, element }) {
  const id = element.closest("[id]")?.id;
  if (kind === "cell") return `a cell of #${id}`;
  const labelled = element.closest("[aria-label]:is(button, select, input)");
  const words = labelled?.getAttribute("aria-label") ?? element.innerText ?? element.textContent;
  const short = words.trim().replace(/\s+/g, " ").slice(0, 30);
  return [kind, short && `"${short}"`, id && `(#${id})`].filter(Boolean).join(" ");
}
