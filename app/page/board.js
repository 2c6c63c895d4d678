// The drawing of the board, or of the nonogram: what a stroke does, and how cells look.

import { button, byId, html, input, part } from "./dom.js";
import { Editor } from "./editor.js";
import { BLOCKED, OPEN, freeLetter, isLaid, lift } from "./problem.js";

/** @type {Record<string, import("./editor.js").Look>} */
const COLOURS = {
  k: { fill: "#222222", says: "black" },
  r: { fill: "#c62828", says: "red" },
  g: { fill: "#2e7d32", says: "green" },
  b: { fill: "#1565c0", says: "blue" },
  y: { fill: "#f2c200", says: "yellow" },
};

export class Board {
  /**
   * @param {() => import("./problem.js").Problem} current
   * @param {() => void} onChange
   */
  constructor(current, onChange) {
    this.current = current;
    this.onChange = onChange;
    this.brush = "k";
    /** @type {Set<string>} The cells of a piece that is not yet laid. */
    this.marked = new Set();
    /** @type {Set<string>} */
    this.ambiguous = new Set();
    this.editor = new Editor(
      byId("board", SVGSVGElement), (row, column) => this.stroke(row, column), () => this.lay());

    for (const [mark, { says }] of Object.entries(COLOURS)) {
      const onchange = () => (this.brush = mark);
      const choice = html("input", { type: "radio", name: "brush", checked: mark === "k", onchange });
      part("brushes").append(html("label", {}, choice, ` ${says}`));
    }
    button("lay").onclick = () => this.lay();
    input("shape-tool").onchange = input("lay-tool").onchange = () => this.forget();
  }

  /**
   * @param {number} firstRow
   * @param {number} firstColumn
   * @returns {import("./editor.js").Paint}
   */
  stroke(firstRow, firstColumn) {
    const problem = this.current();
    const first = problem.marks[firstRow][firstColumn];
    const isPainted = problem.grid === "nonogram";
    if (!isPainted && input("lay-tool").checked) return this.marking(firstRow, firstColumn);
    const own = isPainted ? this.brush : BLOCKED;
    const mark = first === own ? OPEN : own;
    return (row, column) => {
      const old = problem.marks[row][column];
      if (old === mark || (!isPainted && isLaid(old) && mark === OPEN)) return;
      if (!isPainted && isLaid(old)) lift(problem, old);
      problem.marks[row][column] = mark;
      this.onChange();
    };
  }

  /**
   * @param {number} firstRow
   * @param {number} firstColumn
   * @returns {import("./editor.js").Paint}
   */
  marking(firstRow, firstColumn) {
    const problem = this.current();
    const first = problem.marks[firstRow][firstColumn];
    if (isLaid(first)) {
      lift(problem, first);
      this.onChange();
      return () => {};
    }
    const adds = !this.marked.has(`${firstRow},${firstColumn}`);
    return (row, column) => {
      if (problem.marks[row][column] !== OPEN) return;
      this.marked[adds ? "add" : "delete"](`${row},${column}`);
      this.show();
    };
  }

  lay() {
    if (this.marked.size === 0) return;
    const problem = this.current();
    const letter = freeLetter(problem);
    for (const cell of this.marked) {
      const [row, column] = cell.split(",").map(Number);
      problem.marks[row][column] = letter;
    }
    this.onChange();
    this.editor.element.focus();
  }

  /** Drops the marks that belong to an earlier drawing. */
  forget() {
    this.marked.clear();
    this.showAmbiguous([]);
  }

  /** @param {[number, number][]} cells */
  showAmbiguous(cells) {
    this.ambiguous = new Set(cells.map(String));
    this.show();
  }

  show() {
    const { grid, marks } = this.current();
    button("lay").hidden = !input("lay-tool").checked;
    button("lay").disabled = this.marked.size === 0;
    this.editor.element.classList.toggle("large", marks.length > 16);
    this.editor.show(grid, marks, (mark, row, column) => {
      const cell = `${row},${column}`;
      if (grid === "nonogram") {
        const look = COLOURS[mark] || { fill: "white", says: "empty" };
        return this.ambiguous.has(cell) ? { ...look, says: `${look.says}, ambiguous`, letter: "●" } : look;
      }
      if (this.marked.has(cell)) return { fill: "#7cc4ee", says: "marked" };
      if (mark === BLOCKED) return { fill: "white", says: "removed" };
      if (mark === OPEN) return { fill: "#ead9b5", says: "open" };
      const fill = `hsl(${(mark.charCodeAt(0) * 137.5) % 360} 60% 70%)`;
      return { fill, says: `piece ${mark}`, letter: mark };
    });
  }
}
