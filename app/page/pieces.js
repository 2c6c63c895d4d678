// The list of pieces, and the drawing of a new one.

import { button, byId, html, input, part, select, svg } from "./dom.js";
import { Editor } from "./editor.js";
import { boxAround, cornersOf, marksOf } from "./grid.js";

/** @type {Record<string, string | undefined>} Beside the monomino and the domino. */
const KNOWN = {
  square: "trominoes tetrominoes pentominoes hexominoes squares rectangles bars I3 L3 I4 O4 T4 S4 Z4 " +
    "L4 J4 F5 I5 L5 N5 P5 T5 U5 V5 W5 X5 Y5 Z5",
  triangle: "triamonds tetriamonds pentiamonds hexiamonds heptiamonds",
  hexagon: "trihexes tetrahexes pentahexes hexahexes",
};

/**
 * @param {string} grid
 * @param {import("./grid.js").Marks} marks
 */
function thumbnail(grid, marks) {
  const cells = marks.flatMap((line, row) =>
    line.flatMap((mark, column) => (mark === "#" ? [cornersOf(grid, row, column)] : [])));
  const picture = svg("svg", { viewBox: boxAround(cells.flat()), "aria-hidden": "true" });
  picture.append(...cells.map((points) => svg("polygon", { points: points.join(" ") })));
  return picture;
}

/**
 * Without empty margins. Rows and columns go in pairs, which keeps the cells of any grid in step.
 * @param {import("./grid.js").Marks} marks
 */
function trimmed(marks) {
  /** @param {boolean[]} used */
  const span = (used) => [used.indexOf(true) & ~1, used.lastIndexOf(true) + 1];
  const rows = span(marks.map((line) => line.includes("#")));
  const columns = span(marks[0].map((_, column) => marks.some((line) => line[column] === "#")));
  return marks.slice(...rows).map((line) => line.slice(...columns));
}

export class Pieces {
  /**
   * @param {() => import("./problem.js").Problem} current
   * @param {() => void} onChange
   */
  constructor(current, onChange) {
    this.current = current;
    this.onChange = onChange;
    /** @type {import("./grid.js").Marks} */
    this.marks = [];
    this.editor = new Editor(
      byId("piece", SVGSVGElement), (row, column) => this.stroke(row, column), () => this.addDrawn());
    button("add-drawn").onclick = () => this.addDrawn();
    button("add-known").onclick = () => this.add({ name: select("known").value, copies: "" });
    // A colon ends a name, in a tile file and in the address.
    input("piece-name").oninput = () => {
      input("piece-name").value = input("piece-name").value.replace(/:/g, "");
    };
  }

  /**
   * @param {number} firstRow
   * @param {number} firstColumn
   * @returns {import("./editor.js").Paint}
   */
  stroke(firstRow, firstColumn) {
    const mark = this.marks[firstRow][firstColumn] === "#" ? "." : "#";
    return (row, column) => {
      this.marks[row][column] = mark;
      this.showDrawing();
    };
  }

  /** @param {import("./problem.js").Piece} piece */
  add(piece) {
    this.current().pieces.push(piece);
    this.showList();
    this.onChange();
  }

  addDrawn() {
    if (!this.marks.flat().includes("#")) return;
    this.add({ name: input("piece-name").value.trim() || "piece", copies: "", marks: trimmed(this.marks) });
    this.clearDrawing();
  }

  clearDrawing() {
    const { grid, pieces } = this.current();
    this.marks = marksOf(7, grid === "triangle" ? 13 : 7, () => ".");
    let number = 1;
    while (pieces.some(({ name }) => name === `piece${number}`)) number++;
    input("piece-name").value = `piece${number}`;
    this.showDrawing();
  }

  showDrawing() {
    button("add-drawn").disabled = !this.marks.flat().includes("#");
    this.editor.show(this.current().grid, this.marks, (mark) =>
      (mark === "#" ? { fill: "#0068a3", says: "solid" } : { fill: "white", says: "empty" }));
  }

  showList() {
    const { grid, pieces } = this.current();
    part("pieces").replaceChildren(...pieces.map((piece, index) => {
      const title = "A number, a range like 0-2, or nothing for any number";
      const copies = html("input", { value: piece.copies, placeholder: "any", title });
      copies.oninput = () => {
        piece.copies = copies.value = copies.value.replace(/[^\d-]/g, "");
        this.onChange();
      };
      const remove = html("button", { ariaLabel: `Remove ${piece.name}` }, "Remove");
      remove.onclick = () => {
        pieces.splice(index, 1);
        this.showList();
        this.onChange();
        select("known").focus();
      };
      const picture = piece.marks && piece.marks.flat().includes("#") ? thumbnail(grid, piece.marks) : "";
      const label = html("label", {}, /[a-z]s$/.test(piece.name) ? "copies of each " : "copies ", copies);
      return html("li", {}, html("span", {}, piece.name), picture, label, remove);
    }));
  }

  /** For a new problem. */
  show() {
    const more = KNOWN[this.current().grid];
    const names = ["monomino", "domino", ...(more ? more.split(" ") : [])];
    select("known").replaceChildren(...names.map((name) => html("option", {}, name)));
    part("drawing").hidden = !more;
    this.showList();
    this.clearDrawing();
  }
}
