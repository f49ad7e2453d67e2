/** The study in this tab: its tree, where the reader stands, and the server's view of that. */

import { withStone } from "../hex/view.js";
import { Latest, post } from "../shared/api.js";
import { t } from "../shared/language.js";
import { causeOf, notify } from "../shared/messages.js";
import { requestFor, reviewsOf, withReviews } from "./record.js";
import { Reviews } from "./reviews.js";
import { Node, Tree } from "./tree.js";

/** @import { StudyView } from "#api" */
/** @typedef {import("./record.js").Content} Content */
/** @typedef {import("./record.js").Study} Study */

/**
 * Keys are not saved one by one. Browsers limit how often a page may rewrite its address, and a
 * large study takes longer to save than a letter to type.
 */
const SAVING_MILLISECONDS = 400;

export class Session {
  /** Whether `view` is only what to show until the server answers. */
  isWaiting = false;
  /** Counts the changes that the list of moves shows. */
  edits = 0;
  /** @type {WeakMap<Node, object>} */
  #positions = new WeakMap();
  /** @type {WeakMap<object, StudyView>} */
  #views = new WeakMap();
  #requests = new Latest();
  #savingTimer = 0;
  #hasUnsavedTyping = false;
  #source;
  #listener;

  /**
   * @param {Study} study
   * @param {{save: (study: Study) => void, draw: () => void}} listener
   */
  constructor(study, listener) {
    const { width, height, swap_rule, nodes, at, source } = study;
    this.board = { width, height, swap_rule };
    this.tree = new Tree(nodes);
    this.node = this.tree.loadedAt(at);
    this.reviews = new Reviews(reviewsOf(study), this.tree);
    this.#source = source;
    /** @type {StudyView} Set by `check`, before anything is drawn. */
    this.view = /** @type {any} */ (undefined);
    this.#listener = listener;
  }

  /**
   * Have the server check the line. Rejects with the cause if it breaks the rules.
   * @param {AbortSignal} signal
   */
  async check(signal) {
    await this.#pinResult(signal);
    const request = { ...this.request(this.node.wholeLine()), at: this.node.path().length - 1 };
    this.view = await post("/api/study/view", request, signal);
    this.#views.set(this.position, this.view);
    this.node.remember();
  }

  stop() {
    this.#requests.renew();
    clearTimeout(this.#savingTimer);
  }

  /** Stands for the position on the board, as a key to what is known of it. */
  get position() {
    const position = this.#positions.get(this.node) ?? {};
    this.#positions.set(this.node, position);
    return position;
  }

  get review() {
    return this.reviews.shownAt(this.node);
  }

  /** @returns {Study} */
  get study() {
    const { nodes, places } = this.tree.flatten();
    const study = { ...this.board, nodes, at: places.get(this.node) ?? 0, source: this.#source };
    return withReviews(study, this.reviews.toSaved(places));
  }

  request(line = this.node.path()) {
    return requestFor(
      this.board,
      line.map((node) => node.content),
    );
  }

  /** @param {Node | undefined} node */
  goTo(node) {
    if (!node || node === this.node) return;
    this.#standAt(node);
    this.#saveSoon();
  }

  /**
   * Go to the next or the previous variation, at the latest fork.
   * @param {number} step
   */
  switchVariation(step) {
    const branch = this.node.path().findLast(({ parent }) => (parent?.children.length ?? 0) > 1);
    const siblings = branch?.parent?.children ?? [];
    this.goTo(branch && siblings[siblings.indexOf(branch) + step]);
  }

  /** @param {string} move One of the view's legal moves. */
  play(move) {
    const { board } = this.view;
    this.view = { ...this.view, board: withStone(board, move) };
    this.#standAt(this.branch(this.node, [{ colour: board.to_move, move }]));
    this.save();
  }

  /**
   * Add moves below a node, as far as they are not there yet. Gives the first of them.
   * @param {Node} from
   * @param {Content[]} moves
   */
  branch(from, moves) {
    let last = from;
    const nodes = moves.map((content) => {
      /** @param {Node} child */
      const isSame = ({ content: { colour, move, setup } }) =>
        colour === content.colour && move === content.move && !setup;
      last = last.children.find(isSame) ?? new Node(content, last);
      return last;
    });
    this.edits++;
    return nodes[0] ?? from;
  }

  /** If not, the node stays as it is for the moves that hang on it, and gets a new child. */
  get isSetUpInPlace() {
    return !this.node.content.move && !this.node.children.length;
  }

  /**
   * Change stones or the turn.
   * @param {Pick<Content, "setup" | "turn">} changes
   */
  setUp({ setup = {}, turn }) {
    const node = this.isSetUpInPlace ? this.node : new Node({}, this.node);
    const cells = Object.entries({ ...node.content.setup, ...setup });
    // The root starts from an empty board, and has no need to empty a cell.
    const kept = cells.filter(([, stone]) => stone || node.parent);
    const { setup: _, ...rest } = node.content;
    node.content = {
      ...rest,
      ...(kept.length ? { setup: Object.fromEntries(kept) } : {}),
      ...(turn ? { turn } : {}),
    };
    this.#positions.delete(node);
    this.reviews.cutAt(node);
    this.#edited(node);
  }

  /** @param {string} comment */
  comment(comment) {
    const { comment: old, ...rest } = this.node.content;
    this.node.content = comment ? { ...rest, comment } : rest;
    this.#hasUnsavedTyping = true;
    if (!old || !comment) this.#edited(this.node);
    else this.#saveSoon();
  }

  makeMainLine() {
    this.node.makeMainLine();
    this.#edited(this.node);
  }

  deleteFromHere() {
    const { parent } = this.node;
    if (!parent) return;
    this.reviews.cutAt(this.node);
    this.node.remove();
    this.#edited(parent);
  }

  /** @param {boolean} swapRule */
  setSwapRule(swapRule) {
    this.board.swap_rule = swapRule;
    this.#positions = new WeakMap();
    this.reviews.changeRule();
    this.#edited(this.node);
  }

  save() {
    clearTimeout(this.#savingTimer);
    this.#hasUnsavedTyping = false;
    this.#listener.save(this.study);
  }

  saveTyping() {
    if (this.#hasUnsavedTyping) this.save();
  }

  #saveSoon() {
    clearTimeout(this.#savingTimer);
    this.#savingTimer = setTimeout(() => this.save(), SAVING_MILLISECONDS);
  }

  /**
   * Tie a recorded result to the end of the main line, or it would follow every step and edit.
   * @param {AbortSignal} signal
   */
  async #pinResult(signal) {
    const { root } = this.tree;
    const { properties } = root.content;
    if (!properties?.RE || properties.XE) return;
    const { pin } = (await post("/api/study/view", this.request(root.wholeLine()), signal)).record;
    if (pin) root.content = { ...root.content, properties: { ...properties, XE: [pin] } };
  }

  /** @param {Node} node */
  #edited(node) {
    this.edits++;
    this.#standAt(node);
    this.save();
  }

  /** @param {Node} node */
  #standAt(node) {
    this.node = node;
    node.remember();
    const [position, signal] = [this.position, this.#requests.renew()];
    const known = this.#views.get(position);
    this.isWaiting = !known;
    this.view = known ?? { ...this.view, board: { ...this.view.board, legal_moves: [] } };
    this.#listener.draw();
    if (known) return;
    post("/api/study/view", this.request(), signal).then(
      (view) => {
        this.#views.set(position, view);
        this.#standAt(node);
      },
      (error) => notify(t("This position cannot be shown: {cause}.", { cause: causeOf(error) })),
    );
  }
}
