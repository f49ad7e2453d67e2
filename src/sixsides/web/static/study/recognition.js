/** Knowing a link or a file as a study that is already saved, so that one game is one entry. */

import { headerOf, reviewsOf, withReviews } from "./record.js";
import { Node, Tree } from "./tree.js";

/** @typedef {import("./record.js").Content} Content */
/** @typedef {import("./record.js").Study} Study */
/** @typedef {import("../shared/shelf.js").Saved<Study>} Saved */

/** Games with no names can begin alike by chance, but seldom for this long. */
const TELLING_MOVES = 6;
/** The names, which a link shortens, the result's pin, and where a record asks to be opened. */
const UNCOMPARED = ["PB", "PW", "XE", "IP"];

/**
 * The saved study that an opened one is, standing where that one does.
 * @param {Saved[]} shelved The latest first.
 * @param {Study} opened
 */
export function find(shelved, opened) {
  const tree = new Tree(opened.nodes);
  const found = shelved.flatMap((saved) => {
    const game = hasSameStart(saved.game, opened) && merged(saved.game, tree, opened.at);
    return game ? [{ saved, game }] : [];
  });
  // One that need not grow comes first. Then one with work in it comes before a bare copy.
  /** @param {(typeof found)[number]} match */
  const growth = ({ saved, game }) => game.nodes.length - saved.game.nodes.length;
  /** @param {(typeof found)[number]} match */
  const work = ({ saved }) => JSON.stringify(saved.game).length;
  return found.sort((a, b) => growth(a) - growth(b) || work(b) - work(a))[0];
}

/**
 * @param {Study} saved
 * @param {Study} opened
 */
function hasSameStart(saved, opened) {
  const [kept, given] = [headerOf(saved), headerOf(opened)];
  return (
    saved.width === opened.width &&
    saved.height === opened.height &&
    [saved.swap_rule, saved.source?.swap_rule].includes(opened.swap_rule) &&
    kept.red === given.red &&
    kept.blue === given.blue &&
    isHeldBy(saved.nodes[0] ?? {}, opened.nodes[0] ?? {})
  );
}

/**
 * The saved study, if it holds all of the opened one. Or else with the moves that it lacks, if it
 * was opened from a game that has gone on since.
 * @param {Study} saved
 * @param {Tree} opened
 * @param {number} at
 * @returns {Study | undefined}
 */
function merged(saved, opened, at) {
  const { source = { swap_rule: saved.swap_rule, lengths: [] } } = saved;
  const known = Math.max(0, ...source.lengths);
  const line = opened.root.wholeLine();
  const later = new Set(mayGoOn(saved, known) ? line.slice(known + 1) : []);
  const tree = new Tree(saved.nodes);
  /** @type {Map<Node | undefined, Node>} */
  const twins = new Map([[opened.root, tree.root]]);
  let hasGrown = false;
  for (const node of opened.root.descendants().slice(1)) {
    const parent = twins.get(node.parent);
    const twin = parent?.children.find(({ content }) => isHeldBy(content, node.content));
    if (!twin && !later.has(node)) return undefined;
    hasGrown ||= !twin;
    twins.set(node, twin ?? new Node(node.content, parent));
  }
  const [end = tree.root, length] = [twins.get(line.at(-1)), line.length - 1];
  // An empty board, or another game that only begins as this one does, was never its address.
  const stopsShort = length < known && end.isMainLine && !source.lengths.includes(length);
  if (end.children.length && (stopsShort || !(length || end.content.setup))) return undefined;
  if (hasGrown) end.makeMainLine();

  const { nodes, places } = tree.flatten();
  const reviews = reviewsOf(saved).map((review) => ({
    ...review,
    end: places.get(tree.loadedAt(review.end)) ?? 0,
  }));
  return {
    ...withReviews(saved, reviews),
    nodes,
    at: places.get(twins.get(opened.loadedAt(at))) ?? 0,
    source: hasGrown ? { ...source, lengths: [...source.lengths, length] } : saved.source,
  };
}

/**
 * Whether a longer game that begins with a study's first moves can be taken for the same game.
 * @param {Study} saved
 * @param {number} moves
 */
function mayGoOn(saved, moves) {
  const { red, blue, result } = headerOf(saved);
  return !result && moves >= (red || blue ? 1 : TELLING_MOVES);
}

/**
 * Whether a saved node has the same move and stones as an opened one, and all that it says.
 * @param {Content} saved
 * @param {Content} opened
 */
function isHeldBy(saved, opened) {
  /** @param {Content} content */
  const play = ({ colour, move, turn, setup = {} }) =>
    JSON.stringify([colour, move, turn, Object.entries(setup).sort()]);
  const properties = Object.entries(opened.properties ?? {});
  return (
    play(saved) === play(opened) &&
    (saved.comment ?? "").includes(opened.comment ?? "") &&
    properties.every(
      ([name, values]) =>
        UNCOMPARED.includes(name) || `${saved.properties?.[name]}` === `${values}`,
    )
  );
}
