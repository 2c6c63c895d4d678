// The problem that is drawn, and its form in the address.

import { marksOf } from "./grid.js";

/**
 * @typedef {object} Piece
 * @property {string} name
 * @property {string} copies As `--tiles` takes them; empty for any number.
 * @property {import("./grid.js").Marks} [marks] Of a drawn piece, with '#' on its cells.
 */

/**
 * @typedef {object} Problem
 * @property {string} grid One of GRIDS.
 * @property {import("./grid.js").Marks} marks OPEN, BLOCKED, or the letter of a piece or a colour.
 * @property {Piece[]} pieces
 * @property {string} moves
 * @property {string} wrap
 * @property {string[]} flags Those of FLAGS that are raised.
 */

export const OPEN = ".";
export const BLOCKED = "X";
export const LONGEST_SIDE = 60;
export const GRIDS = ["square", "triangle", "hexagon", "king", "knight", "nonogram"];
export const FLAGS = ["gaps", "up-to-symmetry"];

/**
 * @param {string} text Rows, with '/' between them.
 * @param {RegExp} unwanted
 */
function marksIn(text, unwanted) {
  const rows = text.split("/", LONGEST_SIDE).map((row) => row.replace(unwanted, OPEN));
  const columns = Math.min(Math.max(1, ...rows.map((row) => row.length)), LONGEST_SIDE);
  return marksOf(rows.length, columns, (row, column) => rows[row][column] || OPEN);
}

/** @param {import("./grid.js").Marks} marks */
const textOf = (marks) => marks.map((row) => row.join("")).join("/");

/**
 * Anyone may have typed it, so what makes no sense gets its default.
 * @param {string} hash What follows the '#' of an address.
 * @returns {Problem}
 */
export function problemIn(hash) {
  const fields = new URLSearchParams(hash);
  /** @type {(name: string, choices: string[]) => string} */
  const chosen = (name, choices) => choices.find((each) => each === fields.get(name)) || choices[0];
  const grid = chosen("grid", GRIDS);
  const pieces = fields.getAll("piece").map((text) => {
    const [name, copies = "", drawing] = text.replace(/\p{C}/gu, "").split(":");
    return { name, copies, marks: drawing ? marksIn(drawing, /[^#]/g) : undefined };
  });
  return {
    grid,
    marks: marksIn(fields.get("cells") || "", grid === "nonogram" ? /[^krgby]/g : /[^\p{L}\d]/gu),
    pieces,
    moves: chosen("moves", ["free", "rotate", "fixed"]),
    wrap: chosen("wrap", ["", "cylinder", "torus", "moebius", "klein"]),
    flags: FLAGS.filter((flag) => fields.has(flag)),
  };
}

/** @param {Problem} problem */
export function hashOf({ grid, marks, pieces, moves, wrap, flags }) {
  const fields = new URLSearchParams({ grid, cells: textOf(marks) });
  for (const { name, copies, marks } of pieces) {
    fields.append("piece", [name, copies, ...(marks ? [textOf(marks)] : [])].join(":"));
  }
  if (moves !== "free") fields.set("moves", moves);
  if (wrap) fields.set("wrap", wrap);
  for (const flag of flags) fields.set(flag, "");
  return `${fields}`.replace(/%2F/g, "/").replace(/%3A/g, ":");
}

/**
 * @param {string} grid
 * @param {number} rows
 * @param {number} columns
 * @returns {Problem}
 */
export function blankProblem(grid, rows, columns) {
  return {
    ...problemIn(`grid=${grid}`),
    marks: marksOf(rows, columns, () => OPEN),
    pieces: [{ name: "domino", copies: "" }],
  };
}

/** @param {string} mark */
export const isLaid = (mark) => mark !== OPEN && mark !== BLOCKED;

/**
 * Takes the piece with this letter off the board.
 * @param {Problem} problem
 * @param {string} letter
 */
export function lift(problem, letter) {
  problem.marks = problem.marks.map((row) => row.map((mark) => (mark === letter ? OPEN : mark)));
}

/**
 * A letter that no laid piece has.
 * @param {Problem} problem
 */
export function freeLetter(problem) {
  const taken = new Set(problem.marks.flat());
  for (let code = 97; ; code++) {
    const letter = String.fromCharCode(code);
    if (/\p{L}/u.test(letter) && letter !== "x" && !taken.has(letter)) return letter;
  }
}

/**
 * A copy that keeps what is drawn, but for the pieces that the new edges cut.
 * @param {Problem} problem
 * @param {number} rows
 * @param {number} columns
 */
export function resized({ ...problem }, rows, columns) {
  const old = problem.marks;
  const cut = old.flatMap((line, row) => line.slice(row < rows ? columns : 0));
  problem.marks = marksOf(rows, columns, (row, column) => (old[row] || [])[column] || OPEN);
  if (problem.grid !== "nonogram") cut.filter(isLaid).forEach((letter) => lift(problem, letter));
  return problem;
}
