/** A study's variations. Nothing here recurses, since a line can be very long. */

/** @typedef {import("./record.js").Content} Content */
/** @typedef {import("./record.js").SavedNode} SavedNode */

export class Node {
  /** @type {Node[]} The first continues the line. */
  children = [];
  /** How many moves have been made, this one included. */
  number = 0;
  /** @type {Node | undefined} The child that the reader last came back from. */
  #followed;

  /**
   * @param {Content} content
   * @param {Node} [parent]
   */
  constructor(content, parent) {
    this.content = content;
    this.parent = parent;
    this.number = (parent?.number ?? 0) + (content.move ? 1 : 0);
    parent?.children.push(this);
  }

  /** From the root down to here. */
  path() {
    /** @type {Node[]} */
    const path = [this];
    for (let node = this.parent; node; node = node.parent) path.push(node);
    return path.reverse();
  }

  /** The path, and on from here by first children. */
  wholeLine() {
    const line = this.path();
    for (let node = this.children[0]; node; node = node.children[0]) line.push(node);
    return line;
  }

  /** @returns {Node | undefined} Where going forward leads. */
  get next() {
    return this.#followed?.parent === this ? this.#followed : this.children[0];
  }

  /** Make going forward from the root lead here. */
  remember() {
    for (const node of this.path()) if (node.parent) node.parent.#followed = node;
  }

  get isMainLine() {
    return this.path().every((node) => !node.parent || node.parent.children[0] === node);
  }

  makeMainLine() {
    for (const node of this.path()) {
      const siblings = node.parent?.children;
      siblings?.unshift(...siblings.splice(siblings.indexOf(node), 1));
    }
  }

  remove() {
    this.parent?.children.splice(this.parent.children.indexOf(this), 1);
    this.parent = undefined;
  }

  /** This node and all below it, each line before its variations. */
  descendants() {
    const found = [];
    /** @type {Node[]} */
    const waiting = [this];
    for (let node = waiting.pop(); node; node = waiting.pop()) {
      found.push(node);
      for (const child of node.children.toReversed()) waiting.push(child);
    }
    return found;
  }
}

export class Tree {
  /** @type {Node[]} */
  #loaded = [];

  /** @param {SavedNode[]} saved */
  constructor(saved) {
    for (const [index, { parent = index - 1, ...content }] of saved.entries()) {
      this.#loaded.push(new Node(content, index ? this.#loaded[parent] : undefined));
    }
    this.root = this.#loaded[0] ?? new Node({});
  }

  /**
   * The node that had this index in the saved list.
   * @param {number} index
   */
  loadedAt(index) {
    return this.#loaded[index] ?? this.root;
  }

  /** The list to save, and each node's index in it. */
  flatten() {
    const all = this.root.descendants();
    /** @type {Map<Node | undefined, number>} */
    const places = new Map(all.map((node, index) => [node, index]));
    /** @type {SavedNode[]} */
    const nodes = all.map(({ content, parent }, index) =>
      parent && parent !== all[index - 1] ? { parent: places.get(parent), ...content } : content,
    );
    return { nodes, places };
  }
}

/**
 * A saved node's whole line, without the cost of building the tree.
 * @param {SavedNode[]} saved
 * @param {number} at
 */
export function lineThrough(saved, at) {
  /** @param {number} index */
  const parentOf = (index) => saved[index]?.parent ?? index - 1;
  const line = [at];
  for (let index = at; index > 0; index = parentOf(index)) line.push(parentOf(index));
  line.reverse();
  for (let index = at + 1; index < saved.length; index++) {
    if (parentOf(index) === line.at(-1)) line.push(index);
  }
  return line.flatMap((index) => saved[index] ?? []);
}
