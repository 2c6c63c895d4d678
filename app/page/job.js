// A problem and a question make a job: the command's own options and files. The server runs it, and
// the command line that is shown is written from the very same.

import { isSheared, linesOf } from "./grid.js";
import { BLOCKED, OPEN, isLaid } from "./problem.js";

/**
 * @typedef {object} Job
 * @property {string} command
 * @property {string} [board] A size, or one of the files.
 * @property {[string, string][]} options A flag's text is empty.
 * @property {Record<string, string>} files
 * @property {string} [save] The format of a picture of the last way.
 */

/**
 * One line of an answer; docs/page.md says which members go together.
 * @typedef {object} Line
 * @property {string} [error]
 * @property {string} [note]
 * @property {string} [progress]
 * @property {number} [fraction]
 * @property {string} [count]
 * @property {string} [text]
 * @property {string} [svg]
 * @property {string} [way]
 * @property {boolean} [unique]
 * @property {[number, number][]} [ambiguous]
 * @property {boolean} [complete]
 * @property {string} [file]
 */

const MOST_BLOCKS = 8; // a picture is shorter than more

/**
 * @param {Job} job
 * @param {string} name
 * @param {string[]} lines
 */
function addFile(job, name, lines) {
  job.files[`<${name}>`] = lines.join("\n") + "\n";
  return `<${name}>`;
}

/**
 * @param {Job} job
 * @param {import("./grid.js").Marks} marks
 */
function addNonogram(job, marks) {
  const colours = [...new Set(marks.flat())].filter((mark) => mark !== OPEN).sort().join("");
  const lines = linesOf("square", marks);
  const inBlack = lines.map((line) => line.replace(/[^.]/g, "#"));
  job.options.push(["from-picture", addFile(job, "picture", colours[1] ? lines : inBlack)]);
  if (colours[1]) job.options.push(["colours", colours]);
}

/**
 * @param {Job} job
 * @param {import("./problem.js").Problem} problem
 */
function addBoard(job, { grid, marks }) {
  const blocks = marks.flatMap((line, row) =>
    line.flatMap((mark, column) => (mark === BLOCKED ? [`${row + 1},${column + 1}`] : [])));
  if (isSheared(grid) || blocks.length > MOST_BLOCKS) {
    const bare = marks.map((line) => line.map((mark) => (isLaid(mark) ? OPEN : mark)));
    job.board = addFile(job, "board", linesOf(grid, bare, OPEN));
  } else {
    job.board = `${marks.length}x${marks[0].length}`;
    for (const block of blocks) job.options.push(["block", block]);
  }
  if (grid !== "square") job.options.push(["grid", grid]);
  if (marks.flat().some(isLaid)) {
    job.options.push(["given", addFile(job, "laid pieces", linesOf(grid, marks))]);
  }
}

/**
 * @param {Job} job
 * @param {import("./problem.js").Problem} problem
 */
function addPieces(job, { grid, pieces, moves, wrap, flags }) {
  const entries = pieces.map(({ name, copies, marks }, index) => {
    const rows = marks ? linesOf(grid, marks, "#") : [];
    const tile = marks ? "@" + addFile(job, `piece ${index + 1}`, [`${name}:`, ...rows]) : name;
    return copies ? `${tile}:${copies}` : tile;
  });
  if (`${entries}` !== "domino") job.options.push(["tiles", entries.join(",")]);
  if (moves !== "free") job.options.push(["moves", moves]);
  if (wrap && !isSheared(grid)) job.options.push(["wrap", wrap]);
  const counts = job.command === "count" || job.command === "solve";
  for (const flag of flags) if (flag !== "up-to-symmetry" || counts) job.options.push([flag, ""]);
}

/**
 * @param {import("./problem.js").Problem} problem
 * @param {string} command
 * @param {[string, string][]} options
 */
export function jobOf(problem, command, options) {
  /** @type {Job} */
  const job = { command, options: [], files: {} };
  if (problem.grid === "nonogram") {
    addNonogram(job, problem.marks);
  } else {
    addBoard(job, problem);
    addPieces(job, problem);
  }
  job.options.push(...options);
  return job;
}

/** @param {string} text */
function quoted(text) {
  return /^[\w@:,./+-]*$/.test(text) ? text : `'${text.replace(/'/g, "'\\''")}'`;
}

/**
 * For bash and zsh, whose `<(...)` stands for a file.
 * @param {Job} job
 */
export function commandLine({ command, board, options, files }) {
  /** @param {string} text */
  const word = (text) =>
    text.split(/(<[\w ]+>)/).map((part) => {
      if (!part.startsWith("<") || !(part in files)) return quoted(part);
      const lines = files[part].slice(0, -1).split("\n");
      return `<(printf '%s\\n' ${lines.map((line) => quoted(line) || "''").join(" ")})`;
    }).join("");
  const words = ["tilecount", command, ...(board ? [word(board)] : [])];
  for (const [name, text] of options) words.push(`--${name}`, ...(text ? [word(text)] : []));
  if (command === "draw") words.push("-o", "puzzle.pdf");
  return words.join(" ");
}

/**
 * Gives each line of the answer as it comes. Aborting the signal ends the job.
 * @param {Job} job
 * @param {AbortSignal} signal
 * @param {(line: Line) => void} onLine
 */
export async function run(job, signal, onLine) {
  const token = location.search.slice(1);
  const reply = await fetch(`/${token}/job`, { method: "POST", body: JSON.stringify(job), signal });
  if (reply.headers.get("Content-Type") !== "application/x-ndjson" || !reply.body) {
    const error = reply.status === 413 ? "the drawing is too large" : await reply.text();
    return signal.aborted ? undefined : onLine({ error });
  }
  const reader = reply.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    const lines = (rest + read.value).split("\n");
    rest = lines.pop() || "";
    // The server cuts a line short only to give an error.
    const whole = lines.filter((line) => line.endsWith("}"));
    if (!signal.aborted) whole.forEach((line) => onLine(JSON.parse(line)));
  }
}
