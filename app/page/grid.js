// Where a cell lies, on the screen and in a picture that the command reads. Triangles point up where
// row + column is even, and odd rows of hexagons stand half a cell to the right.

/** @typedef {string[][]} Marks A character for each cell, row by row. */
/** @typedef {[number, number]} Point */

const HEIGHT = Math.sqrt(3) / 2;

/** @param {string} grid */
export const isSheared = (grid) => grid === "triangle" || grid === "hexagon";

/**
 * @param {number} rows
 * @param {number} columns
 * @param {(row: number, column: number) => string} markAt
 * @returns {Marks}
 */
export function marksOf(rows, columns, markAt) {
  return Array.from({ length: rows }, (_, row) =>
    Array.from({ length: columns }, (_, column) => markAt(row, column)));
}

/**
 * @param {string} grid
 * @param {number} row
 * @param {number} column
 * @returns {Point[]}
 */
export function cornersOf(grid, row, column) {
  if (grid === "triangle") {
    const [base, apex] = (row + column) % 2 === 0 ? [row + 1, row] : [row, row + 1];
    const left = column / 2;
    return [[left, base * HEIGHT], [left + 1, base * HEIGHT], [left + 0.5, apex * HEIGHT]];
  }
  if (grid === "hexagon") {
    const radius = 0.5 / HEIGHT;
    return [0, 1, 2, 3, 4, 5].map((corner) => [
      column + (row % 2) / 2 + radius * Math.sin((corner * Math.PI) / 3),
      row * HEIGHT + radius * Math.cos((corner * Math.PI) / 3),
    ]);
  }
  return [[column, row], [column + 1, row], [column + 1, row + 1], [column, row + 1]];
}

/**
 * The `viewBox` of an SVG that shows these points.
 * @param {Point[]} points
 */
export function boxAround(points) {
  const margin = 0.08;
  const [[left, right], [top, bottom]] = [0, 1].map((axis) => {
    const places = points.map((point) => point[axis]);
    return [Math.min(...places) - margin, Math.max(...places) + margin];
  });
  return `${left} ${top} ${right - left} ${bottom - top}`;
}

/**
 * The lines of a picture.
 * @param {string} grid
 * @param {Marks} marks
 * @param {string} [cell] On triangles, this mark becomes '^' or 'v'.
 */
export function linesOf(grid, marks, cell) {
  return marks.map((line, row) => {
    if (grid === "hexagon") return " ".repeat(row % 2) + line.join(" ");
    if (grid !== "triangle") return line.join("");
    return line.map((mark, column) => (mark === cell ? "^v"[(row + column) % 2] : mark)).join("");
  });
}
