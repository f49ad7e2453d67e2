/** The tree of variations as a list, with the current node's comment and the keys that walk it. */

import { askFirst } from "../shared/dialogs.js";
import { action, byId, html, singleAction } from "../shared/dom.js";
import { t, tn } from "../shared/language.js";
import { outcomeOf } from "./outcomes.js";
import { colourWord, gradeName, MARKS, moveName, nodeText, resultText } from "./wording.js";

/** @typedef {import("./session.js").Session} Session */
/** @typedef {import("./tree.js").Node} Node */

/** A larger tree shows only the line around the reader, and the first move of each way off it. */
const MOST_NODES = 2000;
const NEARBY_NODES = 200;
const DEEPEST_INDENT = 6;

export class MoveList {
  #screen;
  #list = byId("moves", HTMLElement);
  #result = html("p", { id: "result" });
  #comment = byId("comment", HTMLTextAreaElement);
  /** @type {Map<Node, HTMLElement>} */
  #buttons = new Map();
  /** @type {unknown[]} What the list was last built from. */
  #built = [];
  /** @type {Set<Node> | undefined} Where the reader can go without a new list, if it is partial. */
  #reach;
  /** @type {HTMLElement | undefined} */
  #current;
  #promote = action("promote", () => this.#screen.session.makeMainLine());
  #delete = singleAction("delete", () => this.deleteFromHere());

  /** @param {import("./screen.js").Screen} screen */
  constructor(screen) {
    this.#screen = screen;
    this.#comment.addEventListener("input", () => screen.session.comment(this.#comment.value));
    this.#comment.addEventListener("change", () => screen.session.saveTyping());
  }

  deleteFromHere() {
    const { session } = this.#screen;
    const { node } = session;
    if (!node.parent) return;
    const after = node.descendants().filter((lost) => lost !== node && lost.content.move).length;
    const { comment, setup, properties, move = "" } = node.content;
    const isReviewed = session.reviews.cover(node);
    // A move that a tap on the board brings back whole needs no question.
    const isCell = session.view.board.rows.flat().includes(move);
    const holdsMore = node.children.length || comment || setup || properties || isReviewed;
    const isBareMove = isCell && !holdsMore && !session.view.result;
    const review = isReviewed ? [t("The review of earlier moves stays.")] : [];
    const words = {
      question: t("Delete from here?"),
      consequence: [lossText(nodeText(node), after), ...review].join(" "),
      yes: t("Delete"),
    };
    if (isBareMove) session.deleteFromHere();
    else askFirst(words, () => node === session.node && session.deleteFromHere());
  }

  /** @param {Session} session */
  draw(session) {
    const { node, edits } = session;
    const hadFocus = this.#list.contains(document.activeElement);
    const grades = session.reviews.grades(node);
    const sources = [session, edits, [...grades].map(([at, grade]) => at.number + grade).join()];
    const isStale = sources.some((source, index) => source !== this.#built[index]);
    if (isStale || this.#reach?.has(node) === false) this.#build(session, grades);
    this.#built = sources;
    byId("open-first", HTMLElement).hidden = session.tree.root.children.length > 0;
    const button = this.#buttons.get(node);
    if (button === this.#current) return;
    this.#current?.removeAttribute("aria-current");
    this.#current?.setAttribute("tabindex", "-1");
    this.#current = button;
    button?.setAttribute("aria-current", "step");
    button?.setAttribute("tabindex", "0");
    if (hadFocus) button?.focus({ preventScroll: true });
    this.reveal();
    const comment = node.content.comment ?? "";
    if (this.#comment.value !== comment) this.#comment.value = comment;
    this.#promote.enable(!node.isMainLine);
    this.#delete.enable(Boolean(node.parent));
  }

  /** Scroll the list alone, since scrolling the page would take the board out of sight. */
  reveal() {
    const [list, button] = [this.#list, this.#current];
    if (!button) return;
    const isLast = !button.nextSibling && button.parentElement?.nextSibling === this.#result;
    const end = isLast && this.#result.textContent ? this.#result : button;
    const [top, bottom] = [button.offsetTop, end.offsetTop + end.offsetHeight];
    if (top < list.scrollTop || bottom > list.scrollTop + list.clientHeight)
      list.scrollTop = Math.min(top, (top + bottom - list.clientHeight) / 2);
  }

  /** The game's result closes the list, whichever move is on the board. */
  #drawResult() {
    const outcome = outcomeOf(this.#screen.session.study, () => {
      this.#drawResult();
      this.reveal();
    });
    this.#result.textContent = outcome?.result ? resultText(outcome.result, outcome.players) : "";
  }

  /**
   * @param {Session} session
   * @param {Map<Node, keyof typeof MARKS>} grades
   */
  #build(session, grades) {
    const { root } = session.tree;
    const isPartial = root.descendants().length > MOST_NODES;
    const line = session.node.wholeLine();
    const place = line.indexOf(session.node);
    /** @param {number} count */
    const around = (count) => line.slice(Math.max(place - count, 0), place + count);
    const nearby = around(NEARBY_NODES);
    this.#reach = isPartial ? new Set(around(NEARBY_NODES / 2)) : undefined;
    const open = new Set(nearby);
    /** @param {Node} node */
    const childrenOf = (node) => (!isPartial || open.has(node) ? node.children : []);

    this.#buttons.clear();
    const rows = document.createDocumentFragment();
    // A row runs on until a fork. The variations follow it, and then the line resumes.
    const first = (isPartial && nearby[0]) || root;
    /** @type {{node: Node, depth: number, isShown: boolean}[]} */
    const waiting = [{ node: first, depth: 0, isShown: false }];
    for (let next = waiting.pop(); next; next = waiting.pop()) {
      const { depth, isShown } = next;
      const row = html("div", { class: depth ? "variation" : "" });
      row.style.setProperty("--depth", `${Math.min(depth, DEEPEST_INDENT)}`);
      if (!isShown) row.append(this.#button(next.node, grades.get(next.node)));
      for (
        let [main, ...others] = childrenOf(next.node);
        main;
        [main, ...others] = childrenOf(main)
      ) {
        row.append(this.#button(main, grades.get(main)));
        if (!others.length) continue;
        waiting.push({ node: main, depth, isShown: true });
        for (const node of others.reverse())
          waiting.push({ node, depth: depth + 1, isShown: false });
        break;
      }
      if (row.firstChild) rows.append(row);
    }
    this.#list.replaceChildren(rows, this.#result);
    this.#drawResult();
  }

  /**
   * @param {Node} node
   * @param {keyof typeof MARKS} [grade]
   */
  #button(node, grade) {
    const { colour, move, comment } = node.content;
    const name = move ? `${node.number} ${moveName(move)}` : nodeText(node);
    const details = [
      colour && colourWord(colour),
      grade && gradeName(grade),
      comment && t("has a comment"),
    ];
    const label = [name, ...details].filter(Boolean).join(", ");
    const kinds = [colour, grade, comment && "commented"].filter(Boolean).join(" ");
    const button = html(
      "button",
      { type: "button", tabindex: -1, class: kinds, "aria-label": label },
      ...(move ? [html("small", {}, `${node.number}`), ` ${moveName(move)}`] : [name]),
      ...(grade ? [html("i", {}, MARKS[grade])] : []),
    );
    button.addEventListener("click", () => this.#screen.session.goTo(node));
    this.#buttons.set(node, button);
    return button;
  }
}

/**
 * @param {string} move
 * @param {number} after How many moves follow it.
 */
function lossText(move, after) {
  if (!after) return t("“{move}” will go for good, with any comments.", { move });
  return tn(
    "“{move}” and the {count:,} move after it will go for good, with any comments.",
    "“{move}” and the {count:,} moves after it will go for good, with any comments.",
    after,
    { move },
  );
}
