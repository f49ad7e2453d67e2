/** A study on the shelf and in a link. */

import { t } from "../shared/language.js";
import { find } from "./recognition.js";
import { checkStudy, headerOf, withHeader, withSource } from "./record.js";
import { lineThrough } from "./tree.js";

/** @typedef {import("../hex/board.js").Colour} Colour */
/** @typedef {import("./record.js").Content} Content */
/** @typedef {import("./record.js").Study} Study */

/** @type {import("../shared/format.js").Format<Study>} */
export const FORMAT = {
  name: "study",
  check: checkStudy,
  toLink,
  fromLink,
  isFinished: () => false,
  extent: ({ nodes }) => Number(nodes.length > 1 || Object.keys(nodes[0] ?? {}).length > 0),
  essence,
  find,
};

/**
 * Neither the reader's place nor the pin that opening gives a result is a change.
 * @param {Study} study
 */
function essence({ nodes: [root, ...nodes], swap_rule, review, more_reviews }) {
  const { XE: _pin, ...properties } = root?.properties ?? {};
  return [swap_rule, { ...root, properties }, nodes, review, more_reviews];
}

/*
 * A link holds the line through the board's node. Dots part the nodes, and underscores the words
 * of one: R or B and a move; r, b or x and a cell that is set up or emptied; t and whose turn it is.
 */

/** @param {Study} study */
function toLink(study) {
  const { nodes, at } = study;
  const size = study.width === study.height ? study.width : `${study.width}x${study.height}`;
  const fields = new URLSearchParams({ size: `${size}` });
  if (study.swap_rule) fields.set("swap", "1");
  for (const [field, value] of Object.entries(headerOf(study))) fields.set(field, value);
  const whole = lineThrough(nodes, at);
  const [start = "", ...line] = whole.map(wordsOf);
  if (start) fields.set("start", start);
  if (line.length) fields.set("line", line.join("."));
  const place = whole.indexOf(nodes[at] ?? {});
  if (place < line.length) fields.set("at", `${place}`);
  return fields;
}

/** @param {Content} content */
function wordsOf({ setup = {}, turn, colour, move }) {
  return [
    ...Object.entries(setup).map(([cell, stone]) => `${stone?.charAt(0) ?? "x"}${cell}`),
    ...(turn ? [`t${turn}`] : []),
    ...(move ? [`${colour?.charAt(0).toUpperCase()}${move}`] : []),
  ].join("_");
}

/** @param {URLSearchParams} fields */
function fromLink(fields) {
  const sides = /^(\d+)(?:x(\d+))?$/.exec(fields.get("size") ?? "");
  const nodes = [
    { ...contentOf(fields.get("start") ?? ""), ...withHeader(Object.fromEntries(fields)) },
    ...(fields.get("line")?.split(".") ?? []).map(contentOf),
  ];
  const study = checkStudy({
    width: Number(sides?.[1]),
    height: Number(sides?.[2] ?? sides?.[1]),
    swap_rule: { 0: false, 1: true }[fields.get("swap") ?? 0] ?? null,
    nodes,
    at: Number(fields.get("at") ?? nodes.length - 1),
  });
  return withSource(study);
}

/** @param {string} words */
function contentOf(words) {
  /** @type {Record<string, Colour | null>} */
  const stones = { r: "red", b: "blue", x: null };
  /** @type {Content} */
  const content = {};
  for (const word of words ? words.split("_") : []) {
    const [kind, rest] = [word.charAt(0), word.slice(1)];
    const stone = stones[kind];
    if (rest && (kind === "R" || kind === "B") && !content.move) {
      Object.assign(content, { colour: stones[kind.toLowerCase()], move: rest });
    } else if (kind === "t" && (rest === "red" || rest === "blue")) content.turn = rest;
    else if (stone !== undefined && /^[a-z]\d+$/.test(rest)) {
      content.setup ??= {};
      content.setup[rest] = stone;
    } else throw new Error(t("“{text}” is not a move, such as Rc7", { text: word.slice(0, 20) }));
  }
  return content;
}
