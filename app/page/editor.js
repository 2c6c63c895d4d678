// A grid of cells in an SVG, which a pointer or the keyboard paints in strokes.

import { setAttributes, svg } from "./dom.js";
import { boxAround, cornersOf } from "./grid.js";

/** @typedef {{fill: string, says: string, letter?: string}} Look */
/** @typedef {(row: number, column: number) => void} Paint */

/** @type {Record<string, [number, number] | undefined>} */
const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

export class Editor {
  /**
   * @param {SVGSVGElement} element
   * @param {(row: number, column: number) => Paint} beginStroke The first cell settles what it does.
   * @param {() => void} onEnter
   */
  constructor(element, beginStroke, onEnter) {
    this.element = element;
    this.beginStroke = beginStroke;
    this.layout = "";
    /** @type {{shape: SVGElement, text: SVGElement}[][]} */
    this.cells = [];
    this.cursor = svg("polygon", { class: "cursor" });
    this.row = 0;
    this.column = 0;
    this.pointer = [0, 0];
    /** @type {Paint | undefined} */
    this.paint = undefined;

    setAttributes(element, { role: "grid", tabindex: 0 });
    element.addEventListener("pointerdown", (event) => {
      this.pointer = [event.clientX, event.clientY];
      if (event.button === 0 && this.moveUnder(event.clientX, event.clientY)) this.begin();
    });
    element.addEventListener("pointermove", (event) => {
      if (event.buttons !== 1) this.paint = undefined;
      if (this.paint) this.dragTo(event.clientX, event.clientY, this.paint);
    });
    element.addEventListener("keydown", (event) => {
      const step = STEPS[event.key];
      if (step) this.moveTo(this.row + step[0], this.column + step[1]);
      else if (event.key === " ") this.begin();
      else if (event.key === "Enter") onEnter();
      else return;
      if (step && event.shiftKey && this.paint) this.paint(this.row, this.column);
      event.preventDefault();
    });
  }

  begin() {
    this.paint = this.beginStroke(this.row, this.column);
    this.paint(this.row, this.column);
  }

  /**
   * A quick pointer leaps over cells, so its whole way is painted.
   * @param {number} x
   * @param {number} y
   * @param {Paint} paint
   */
  dragTo(x, y, paint) {
    const [oldX, oldY] = this.pointer;
    const stride = this.cells[0][0].shape.getBoundingClientRect().width / 3;
    const steps = Math.ceil(Math.hypot(x - oldX, y - oldY) / stride);
    for (let step = 1; step <= steps; step++) {
      const share = step / steps;
      if (this.moveUnder(oldX + share * (x - oldX), oldY + share * (y - oldY))) paint(this.row, this.column);
    }
    this.pointer = [x, y];
  }

  /**
   * Returns whether there is a cell at that place in the window.
   * @param {number} x
   * @param {number} y
   */
  moveUnder(x, y) {
    const under = document.elementFromPoint(x, y);
    const [owner, row, column] = under ? under.id.split("-") : [];
    const isCell = owner === this.element.id && column !== undefined;
    if (isCell) this.moveTo(Number(row), Number(column));
    return isCell;
  }

  /** @type {Paint} */
  moveTo(row, column) {
    this.row = Math.max(0, Math.min(row, this.cells.length - 1));
    this.column = Math.max(0, Math.min(column, this.cells[0].length - 1));
    const { shape } = this.cells[this.row][this.column];
    this.cursor.setAttribute("points", shape.getAttribute("points") || "");
    this.element.setAttribute("aria-activedescendant", shape.id);
  }

  /**
   * @param {string} grid
   * @param {import("./grid.js").Marks} marks
   */
  layOut(grid, marks) {
    const corners = marks.map((line, row) => line.map((_, column) => cornersOf(grid, row, column)));
    const rows = marks.map(() => svg("g", { role: "row" }));
    this.cells = corners.map((line, row) => line.map((points, column) => {
      const id = `${this.element.id}-${row}-${column}`;
      const [x, y] = [0, 1].map((axis) => points.reduce((sum, p) => sum + p[axis], 0) / points.length);
      const shape = svg("polygon", { id, role: "gridcell", points: points.join(" ") });
      const text = svg("text", { x, y, "aria-hidden": "true" });
      rows[row].append(shape, text);
      return { shape, text };
    }));
    this.element.replaceChildren(...rows, this.cursor);
    this.element.setAttribute("viewBox", boxAround(corners.flat(2)));
    this.paint = undefined;
    this.moveTo(this.row, this.column);
  }

  /**
   * @param {string} grid
   * @param {import("./grid.js").Marks} marks
   * @param {(mark: string, row: number, column: number) => Look} lookOf
   */
  show(grid, marks, lookOf) {
    const layout = `${grid} ${marks.length} ${marks[0].length}`;
    if (layout !== this.layout) this.layOut(grid, marks);
    this.layout = layout;
    this.cells.forEach((line, row) => line.forEach(({ shape, text }, column) => {
      const { fill, says, letter = "" } = lookOf(marks[row][column], row, column);
      const label = `row ${row + 1}, column ${column + 1}, ${says}`;
      if (shape.getAttribute("aria-label") === label) return;
      setAttributes(shape, { fill, "aria-label": label });
      text.textContent = letter;
    }));
  }
}
