/** The ChemHex page's sentences. */

import { t, tc, tn, translated } from "../shared/language.js";
import { listed } from "../shared/words.js";
import { dailySeed, MOVE_LENGTH } from "./record.js";

/** @import { AtomView, CellView, ChemView, Fit, MoleculeView } from "#api" */
/** @typedef {import("./record.js").GameRecord} GameRecord */

const SIDES = [
  tc("open to the", "east"),
  tc("open to the", "south-east"),
  tc("open to the", "south-west"),
  tc("open to the", "west"),
  tc("open to the", "north-west"),
  tc("open to the", "north-east"),
];
const FITS = {
  now: tc("the atom", "fits"),
  turned: tc("the atom", "fits after turning"),
  never: tc("the atom", "does not fit"),
};

/** @param {AtomView} atom */
export function describeAtom({ name, open_bonds }) {
  const element = translated(name);
  const sides = listed(open_bonds.map((side) => `${SIDES[side]}`));
  return sides ? t("{element}, open to the {sides}", { element, sides }) : element;
}

/**
 * @param {CellView} cell
 * @param {Fit | null} fit
 * @param {boolean} marked
 */
export function describeCell({ name, atom }, fit, marked) {
  const content = atom ? describeAtom(atom) : fit ? FITS[fit] : tc("of a cell", "empty");
  const values = { cell: name, content };
  return marked ? t("{cell}: {content}, marked", values) : t("{cell}: {content}", values);
}

/**
 * @param {AtomView} held
 * @param {Fit | null | undefined} fit
 */
export function refusalText({ name }, fit) {
  const element = translated(name);
  if (fit === "turned") return t("{element} fits there only after turning.", { element });
  if (fit === "never")
    return t(
      "{element} cannot go there: bond must meet bond, blank must meet blank, and no bond may point off the board.",
      { element },
    );
  return t("That cell already holds an atom.");
}

/** @param {string} english */
export function moleculeName(english) {
  // Other languages tell the gas from the element.
  return english === "Hydrogen" ? tc("the molecule H₂", "Hydrogen") : translated(english); // Not words.
}

/** @param {MoleculeView} molecule */
export function moleculeText({ name, formula }) {
  return name ? `${moleculeName(name)}, ${formula}` : formula;
}

/** @param {ChemView} view */
export function reactionText({ last }) {
  if (!last) return t("Join atoms until no bond is open.");
  const { became, molecule, points, removed } = last;
  const count = Object.keys(removed).length;
  const sentences = [];
  if (last.was_mystery)
    sentences.push(
      t("The Mystery Element became {element}.", { element: translated(became.name) }),
    );
  if (molecule) {
    const values = {
      molecule: moleculeText(molecule),
      points,
      element: translated(molecule.favours),
    };
    sentences.push(t("{molecule}: +{points}! {element} grows likelier.", values));
  }
  if (last.is_blast)
    sentences.push(
      count
        ? tn(
            "Helium blasted {count:,} atom: +{points}.",
            "Helium blasted {count:,} atoms: +{points}.",
            count,
            { points },
          )
        : t("Helium floated away."),
    );
  return sentences.join(" ");
}

/** @param {ChemView} view */
export function endingText({ turns, placed }) {
  const element = translated(`${turns[0]?.atom.name}`);
  return [
    t("{element} fits nowhere, however it is turned.", { element }),
    tn("You placed {count:,} atom.", "You placed {count:,} atoms.", placed),
  ].join(" ");
}

/** @param {GameRecord} record */
export function unfinishedText({ seed, moves, score }) {
  const values = { code: `${seed}`, atoms: atomsText(moves), points: pointsText(score) };
  return seed === dailySeed()
    ? t("You left today’s puzzle unfinished, after {atoms} and {points}.", values)
    : t("You left game {code} unfinished, after {atoms} and {points}.", values);
}

/** @param {GameRecord} record */
export function describeSaved({ seed, moves, hinted, linked, score, is_over }) {
  const marks = [
    hinted && tc("of a game", "with hints"),
    linked && tc("of a game", "from a link"),
    !is_over && tc("of a game", "unfinished"),
  ];
  return {
    title: [pointsText(score), ...marks.filter(Boolean)].join(", "),
    details: [`${seed}`, atomsText(moves)],
    action: is_over ? t("View") : t("Resume"),
  };
}

/** @param {string} moves */
function atomsText(moves) {
  return tn("{count:,} atom", "{count:,} atoms", moves.length / MOVE_LENGTH);
}

/** @param {number} score */
function pointsText(score) {
  return tn("{count:,} point", "{count:,} points", score);
}
