/** The types of what the server says about a game. */

/** @typedef {{symbol: string, name: string, bonds: number[], open_bonds: number[]}} Atom */
/** @typedef {{q: number, r: number, name: string, atom: Atom | null}} Cell */
/** @typedef {"now" | "turned" | "never"} Fit */
/** @typedef {{atom: Atom, fits: (Fit | null)[], moves: (string | null)[]}} Turn */
/** @typedef {{formula: string, name: string | null, points: number, favours: string}} Molecule */
/** @typedef {{symbol: string, name: string, share: number}} Chance */

/**
 * @typedef {object} Reaction
 * @property {number} cell
 * @property {Atom} became
 * @property {boolean} was_mystery
 * @property {boolean} is_blast
 * @property {Record<string, Atom>} removed By cell.
 * @property {number} points
 * @property {Molecule | null} molecule
 */

/**
 * @typedef {object} View
 * @property {string} seed
 * @property {number} placed
 * @property {number} score
 * @property {boolean} is_over
 * @property {Cell[]} cells
 * @property {Turn[]} turns
 * @property {Chance[]} chances
 * @property {Reaction | null} last
 * @property {Molecule | null} largest
 * @property {{text: string, cells: number[]} | null} lesson
 */

export {};
