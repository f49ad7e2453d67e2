/** The ChemHex page's sentences. */

import { counted, listed } from "../shared/words.js";
import { dailySeed, MOVE_LENGTH } from "./record.js";

/** @import { AtomView, CellView, ChemView, Fit, MoleculeView } from "#api" */
/** @typedef {import("./record.js").GameRecord} GameRecord */

const SIDES = ["east", "south-east", "south-west", "west", "north-west", "north-east"];
const FITS = { now: "fits", turned: "fits after turning", never: "does not fit" };

/** @param {AtomView} atom */
export function describeAtom({ name, open_bonds }) {
  const sides = listed(open_bonds.map((side) => `${SIDES[side]}`));
  return sides ? `${name}, open to the ${sides}` : name;
}

/**
 * @param {CellView} cell
 * @param {Fit | null} fit
 * @param {boolean} marked
 */
export function describeCell({ name, atom }, fit, marked) {
  const content = atom ? describeAtom(atom) : fit ? FITS[fit] : "empty";
  return `${name}: ${content}${marked ? ", marked" : ""}`;
}

/**
 * @param {AtomView} held
 * @param {Fit | null | undefined} fit
 */
export function refusalText({ name }, fit) {
  if (fit === "turned") return `${name} fits there only after turning.`;
  if (fit === "never")
    return `${name} cannot go there: bond must meet bond, blank must meet blank, and no bond may point off the board.`;
  return "That cell already holds an atom.";
}

/** @param {MoleculeView} molecule */
export function moleculeText({ name, formula }) {
  return name ? `${name}, ${formula}` : formula;
}

/** @param {ChemView} view */
export function reactionText({ last }) {
  if (!last) return "Join atoms until no bond is open.";
  const { became, molecule, points, removed } = last;
  const count = Object.keys(removed).length;
  const sentences = last.was_mystery ? [`The Mystery Element became ${became.name}.`] : [];
  if (molecule)
    sentences.push(`${moleculeText(molecule)}: +${points}! ${molecule.favours} grows likelier.`);
  if (last.is_blast)
    sentences.push(
      count ? `Helium blasted ${counted(count, "atom")}: +${points}.` : "Helium floated away.",
    );
  return sentences.join(" ");
}

/** @param {ChemView} view */
export function endingText({ turns, placed }) {
  return `${turns[0]?.atom.name} fits nowhere, however it is turned. You placed ${counted(placed, "atom")}.`;
}

/** @param {GameRecord} record */
export function unfinishedText({ seed, moves, score }) {
  const game = seed === dailySeed() ? "today’s puzzle" : `game ${seed}`;
  const progress = `${counted(moves.length / MOVE_LENGTH, "atom")} and ${counted(score, "point")}`;
  return `You left ${game} unfinished, after ${progress}.`;
}

/** @param {GameRecord} record */
export function describeSaved({ seed, moves, hinted, linked, score, is_over }) {
  const marks = [hinted && "with hints", linked && "from a link", !is_over && "unfinished"];
  return {
    title: [counted(score, "point"), ...marks.filter(Boolean)].join(", "),
    details: [`${seed}`, counted(moves.length / MOVE_LENGTH, "atom")],
    action: is_over ? "View" : "Resume",
  };
}
