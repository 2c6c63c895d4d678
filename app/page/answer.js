// Asks the server, one job at a time, and shows what it says.

import { button, byId, html, part } from "./dom.js";
import { commandLine, jobOf, run } from "./job.js";
import { BLOCKED } from "./problem.js";

/** @typedef {import("./job.js").Line} Line */

const FIRST_SOLUTIONS = 16; // each later job lists four times as many

const randomSeed = () => `${Math.floor(Math.random() * 1e6)}`;

/** @type {Record<string, () => [string, [string, string][]]>} The command and its own options. */
const QUESTIONS = {
  check: () => ["solve", []],
  count: () => ["count", []],
  solutions: () => ["solve", [["limit", `${FIRST_SOLUTIONS}`]]],
  sample: () => ["sample", [["seed", randomSeed()]]],
  odds: () => ["odds", []],
  puzzle: () => ["draw", []],
  unique: () => ["draw", [["make-unique", ""], ["seed", randomSeed()]]],
};

/** @type {Record<string, string | undefined>} */
const CAPTIONS = {
  sample: "One way, drawn at random",
  odds: "The odds",
  puzzle: "The puzzle",
  unique: "With these givens there is one way",
};

/**
 * The command's advice on its options and files is of no use here.
 * @param {string} message
 */
function forPage(message) {
  const [cause, ...advice] = message.replace(/^--given: /, "").split("; ");
  const text = [cause, ...advice.filter((each) => !/--|letter|capital/.test(each))].join("; ");
  return text[0].toUpperCase() + text.slice(1);
}

/** @param {string} text */
function addNote(text) {
  if (!text.includes("--cells")) part("notes").append(html("li", {}, forPage(text)));
}

/**
 * @param {string} text
 * @param {boolean} isError
 */
function setHeadline(text, isError = false) {
  part("headline").textContent = text;
  part("headline").classList.toggle("error", isError);
}

/**
 * @param {string} hexadecimal
 * @param {string} name
 */
function download(hexadecimal, name) {
  const bytes = Uint8Array.from(hexadecimal.match(/../g) || [], (pair) => parseInt(pair, 16));
  const href = URL.createObjectURL(new Blob([bytes]));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

/** @param {import("./problem.js").Problem} problem */
function lackOf({ grid, pieces, marks }) {
  if (marks.flat().every((mark) => mark === BLOCKED)) return "Add a cell.";
  return grid !== "nonogram" && pieces.length === 0 ? "Add a piece." : "";
}

export class Answer {
  /**
   * @param {() => import("./problem.js").Problem} current
   * @param {(cells: [number, number][]) => void} onAmbiguous
   */
  constructor(current, onAmbiguous) {
    this.current = current;
    this.onAmbiguous = onAmbiguous;
    this.question = "count";
    this.job = jobOf(current(), "count", []);
    this.stopper = new AbortController();
    this.isRunning = false;
    this.timer = 0;
    /** @type {Line[]} Those with pictures. */
    this.ways = [];
    this.index = 0;
    this.limit = FIRST_SOLUTIONS;
    this.hasAll = false;

    for (const name of Object.keys(QUESTIONS)) button(`ask-${name}`).onclick = () => this.ask(name);
    for (const format of ["png", "svg", "pdf"]) button(`save-${format}`).onclick = () => this.save(format);
    button("previous").onclick = () => this.step(-1);
    button("next").onclick = () => this.step(1);
    button("stop").onclick = () => {
      this.stop();
      this.ways.length > 0 ? this.step(0) : setHeadline("Stopped.");
      button(`ask-${this.question}`).focus();
    };
  }

  stop() {
    clearTimeout(this.timer);
    this.stopper.abort();
    this.isRunning = false;
    part("running").classList.add("idle");
  }

  /**
   * The old answer goes at once, so that it is never read as that of a new drawing.
   * @param {string} question
   * @param {number} delay In milliseconds, so that a stroke starts one job and not many.
   */
  ask(question, delay = 0) {
    this.stop();
    for (const name of Object.keys(QUESTIONS)) {
      button(`ask-${name}`).setAttribute("aria-pressed", `${name === question}`);
    }
    const problem = this.current();
    Object.assign(this, { question, ways: [], index: 0, limit: FIRST_SOLUTIONS, hasAll: false });
    this.setJob(jobOf(problem, ...QUESTIONS[question]()));
    part("notes").replaceChildren();
    part("shown").hidden = part("steps").hidden = true;
    const lack = lackOf(problem);
    setHeadline(lack);
    if (!lack) this.timer = window.setTimeout(() => this.fetchWays(), delay);
  }

  /** @param {import("./job.js").Job} job */
  setJob(job) {
    this.job = job;
    part("command").textContent = commandLine(job);
  }

  /**
   * @returns {Promise<"done" | "failed" | "stopped">}
   * @param {import("./job.js").Job} job
   * @param {(line: Line) => void} onResult
   */
  async start(job, onResult) {
    this.stop();
    const { signal } = (this.stopper = new AbortController());
    const bar = byId("bar", HTMLProgressElement);
    let hasFailed = false;
    /** @param {Line} line */
    const onLine = (line) => {
      if (line.error) {
        hasFailed = true;
        this.ways.length > 0 ? addNote(line.error) : setHeadline(forPage(line.error), true);
      } else if (line.note) {
        addNote(line.note);
      } else if (line.progress) {
        part("progress").textContent = line.progress;
        line.fraction ? (bar.value = line.fraction) : bar.removeAttribute("value");
      } else {
        onResult(line);
      }
    };
    part("notes").replaceChildren();
    onLine({ progress: "starting" });
    this.isRunning = true;
    part("running").classList.remove("idle");
    await run(job, signal, onLine).catch(() => {
      if (!signal.aborted) onLine({ error: "There is no answer. Is 'tilecount serve' still running?" });
    });
    if (signal.aborted) return "stopped";
    this.stop();
    return hasFailed ? "failed" : "done";
  }

  async fetchWays() {
    let received = 0;
    const outcome = await this.start(this.job, (line) => {
      if (line.count) return setHeadline(`${line.count} ${line.count === "1" ? "way" : "ways"}`);
      if (!line.svg) return setHeadline(line.text || "");
      this.ways[received++] = line;
      if (received === this.index + 1) this.showWay();
    });
    if (outcome !== "done" || received === 0) return;
    this.hasAll = received < this.limit;
    this.step(0);
  }

  /** @param {number} by */
  step(by) {
    const lists = this.question === "solutions" && this.ways[0].way !== undefined;
    if (lists && by > 0 && this.index + by === this.ways.length && !this.hasAll && !this.isRunning) {
      this.index += by;
      this.limit = 4 * this.ways.length;
      this.setJob(jobOf(this.current(), "solve", [["limit", `${this.limit}`]]));
      this.fetchWays();
    } else {
      this.index = Math.max(0, Math.min(this.index + by, this.ways.length - 1));
      this.showWay();
    }
  }

  showWay() {
    const { svg = "", way, text, unique, ambiguous = [], complete } = this.ways[this.index];
    const lists = this.question === "solutions" && way !== undefined;
    if (lists) {
      setHeadline(`Solution ${this.index + 1}${this.hasAll ? ` of ${this.ways.length}` : ""}`);
    } else if (unique !== undefined) {
      setHeadline(unique ? "Unique" : "Not unique");
      part("notes").replaceChildren();
      const more = complete ? "" : ", and perhaps in more";
      addNote(unique ? `${text}` : `Other solutions differ in the cells with a dot${more}.`);
      this.onAmbiguous(ambiguous);
    } else {
      setHeadline(text || CAPTIONS[this.question] || "");
    }
    const picture = byId("picture", HTMLImageElement);
    picture.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
    picture.alt = way || `${part("headline").textContent}`;
    part("shown").hidden = false;
    part("steps").hidden = !lists;
    for (const format of ["png", "svg", "pdf"]) {
      button(`save-${format}`).hidden = way === undefined && text !== undefined;
    }
  }

  /**
   * The server keeps nothing, so it finds the way again.
   * @param {string} format
   */
  save(format) {
    const index = Math.min(this.index, this.ways.length - 1);
    /** @type {[string, string][]} */
    const options = this.job.options.map(([name, text]) =>
      [name, name === "limit" ? `${Math.max(index + 1, 1)}` : text]);
    this.start({ ...this.job, options, save: format }, (line) => {
      if (line.file) return download(line.file, `tilecount.${format}`);
      this.ways[index] = line;
      this.step(0);
    });
  }
}
