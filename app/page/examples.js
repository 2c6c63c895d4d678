// Each is a title and what follows the '#' of its address.

/** @type {(rows: number, columns: number) => string} */
const rectangle = (rows, columns) => Array(rows).fill(".".repeat(columns)).join("/");

/** @param {string[]} upperRows Mirrored below. */
const mirrored = (...upperRows) => [...upperRows, ...upperRows.slice().reverse()].join("/");

export const EXAMPLES = [
  ["Chessboard", `cells=${rectangle(8, 8)}&piece=domino`],
  ["Two corners off", `cells=X......./${rectangle(6, 8)}/.......X&piece=domino`],
  ["Pentominoes", `cells=${rectangle(6, 10)}&piece=pentominoes:1&up-to-symmetry`],
  ["Lozenges", `grid=triangle&piece=domino&cells=${mirrored(
    "XXXX.........XXX", "XXX...........XX", "XX.............X", "X...............")}`],
  ["Honeycomb", "grid=hexagon&piece=trihexes&cells=X...X/....X/..X../....X/X...X"],
  ["Nonogram", "grid=nonogram&cells=.rr...rr./rrrr.rrrr/rrrrrrrrr/rrrrrrrrr/.rrrrrrr./" +
    "..rrrrr../g..rrr..g/gg..r..gg/ggggggggg"],
];
