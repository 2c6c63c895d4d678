// Joins the parts of the page. Every change of the problem goes to the address, and asks anew.

import { Answer } from "./answer.js";
import { Board } from "./board.js";
import { button, html, input, part, select } from "./dom.js";
import { EXAMPLES } from "./examples.js";
import { isSheared } from "./grid.js";
import { Pieces } from "./pieces.js";
import { FLAGS, LONGEST_SIDE, blankProblem, hashOf, problemIn, resized } from "./problem.js";

const PAUSE = 120; // milliseconds without a change, before a job starts

/** @param {string} address */
const problemAt = (address) => problemIn(address.split("#")[1] || EXAMPLES[0][1]);

let problem = problemAt(location.href);
let addressTimer = 0;
const board = new Board(() => problem, onChange);
const pieces = new Pieces(() => problem, onChange);
const answer = new Answer(() => problem, (cells) => board.showAmbiguous(cells));

function onChange() {
  board.forget();
  answer.ask(problem.grid === "nonogram" ? "check" : "count", PAUSE);
  clearTimeout(addressTimer);
  addressTimer = window.setTimeout(() => history.replaceState(null, "", `#${hashOf(problem)}`), PAUSE);
}

/** @param {import("./problem.js").Problem} another */
function open(another) {
  problem = another;
  document.body.classList.toggle("clues", problem.grid === "nonogram");
  select("grid").value = problem.grid;
  input("rows").value = `${problem.marks.length}`;
  input("columns").value = `${problem.marks[0].length}`;
  select("moves").value = problem.moves;
  select("wrap").disabled = isSheared(problem.grid);
  select("wrap").value = isSheared(problem.grid) ? "" : problem.wrap;
  for (const flag of FLAGS) input(flag).checked = problem.flags.includes(flag);
  pieces.show();
  onChange();
}

/**
 * As a new step in the history, so that Back undoes it.
 * @param {import("./problem.js").Problem} another
 */
function goTo(another) {
  history.replaceState(null, "", `#${hashOf(problem)}`);
  history.pushState(null, "", `#${hashOf(another)}`);
  open(another);
}

/** @returns {[number, number]} */
function typedSides() {
  /** @type {(id: string, old: number) => number} */
  const side = (id, old) => Math.max(1, Math.min(Math.round(Number(input(id).value)) || old, LONGEST_SIDE));
  return [side("rows", problem.marks.length), side("columns", problem.marks[0].length)];
}

select("grid").onchange = button("reset").onclick = () => {
  goTo(blankProblem(select("grid").value, ...typedSides()));
};
input("rows").onchange = input("columns").onchange = () => goTo(resized(problem, ...typedSides()));
for (const id of ["moves", "wrap", ...FLAGS]) {
  part(id).onchange = () => {
    problem.moves = select("moves").value;
    problem.wrap = select("wrap").value;
    problem.flags = FLAGS.filter((flag) => input(flag).checked);
    onChange();
  };
}
input("kept").onchange = () => {
  const [, hash] = input("kept").value.trim().split("#");
  input("kept").setCustomValidity(hash ? "" : "An address that holds a problem has a '#' in it.");
  if (!input("kept").reportValidity()) return;
  input("kept").value = "";
  goTo(problemIn(hash));
};
part("examples").append("Try:", ...EXAMPLES.map(([title, hash]) => html("a", { href: `#${hash}` }, title)));
window.onhashchange = (event) => open(problemAt(event.newURL));
open(problem);
