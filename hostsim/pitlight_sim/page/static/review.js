// The controls for stepping through a record and marking its mistakes.

import { byId } from "./dom.js";
import { markWords } from "./moves.js";
import { onShortcut } from "./shortcuts.js";

const KEYS = {
  home: "first", arrowleft: "previous", arrowright: "next", end: "last",
  m: "analyse", n: "next-mistake", p: "previous-mistake", b: "better",
};

function base64Of(blob) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split(",")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(blob);
  });
}

export class Review {
  wanted = 0; // runs ahead of the view while keys repeat
  view = { index: 0, better: false };
  marks = { done: 0, total: 0, running: false, mistakes: {} };

  constructor(moves, send) {
    Object.assign(this, { moves, send });
    const actions = {
      first: () => this.go(0),
      previous: () => this.go(this.wanted - 1),
      next: () => this.go(this.wanted + 1),
      last: () => this.go(moves.rows.length),
      analyse: () => send("analyse", { on: !this.marks.running }),
      "next-mistake": () => this.go(this.faulty.find((index) => index > this.wanted) ?? this.faulty[0]),
      "previous-mistake": () => this.go(this.faulty.findLast((index) => index < this.wanted) ?? this.faulty.at(-1)),
      better: () => this.go(this.wanted, !this.view.better),
    };
    for (const [id, act] of Object.entries(actions)) byId(id)?.addEventListener("click", act);
    onShortcut((key) => {
      if (!(key in KEYS)) return false;
      if (!byId(KEYS[key])?.disabled) actions[KEYS[key]]();
      return true;
    });
    byId("moves").onclick = ({ target }) => this.go(target.closest("li")?.dataset.index);
    this.wireOpening();
  }

  wireOpening() {
    byId("records").onchange = ({ target }) => this.send("open", { index: target.selectedIndex });
    byId("browse").onclick = () => byId("file").click();
    byId("file").onchange = ({ target }) => {
      this.open(target.files[0]);
      target.value = ""; // so that the same file can be opened again, once it is mended
    };
    addEventListener("dragover", (event) => event.preventDefault());
    addEventListener("drop", (event) => {
      event.preventDefault();
      this.open(event.dataTransfer.files[0]);
    });
  }

  async open(file) {
    if (!file) return;
    try {
      // One byte too many is enough for the server to refuse it.
      this.send("file", { name: file.name, base64: await base64Of(file.slice(0, this.mostBytes + 1)) });
    } catch {
      this.refuse(`cannot read ${file.name}`);
    }
  }

  refuse(text) {
    Object.assign(byId("refusal"), { textContent: text, hidden: !text });
    if (text) byId("refusal").scrollIntoView({ block: "nearest" });
  }

  get faulty() {
    return Object.keys(this.marks.mistakes).map(Number);
  }

  go(index, better = false) {
    if (index === undefined || !this.moves.rows.length) return;
    this.wanted = Math.max(0, Math.min(Number(index), this.moves.rows.length));
    this.send("show", { index: this.wanted, better });
  }

  showRecords({ labels, chosen, mostBytes }) {
    this.mostBytes = mostBytes;
    this.wanted = 0;
    this.refuse("");
    const options = labels.map((label, index) => new Option(label, index, false, index === chosen));
    byId("records").replaceChildren(...(labels.length ? options : [new Option("No games yet")]));
    byId("records").disabled = !labels.length;
    if (!labels.length) byId("standing").textContent = "Play a game, or open a record from a file.";
  }

  showMarks(marks) {
    const { done, total, running, mistakes } = (this.marks = marks);
    this.moves.mark(mistakes);
    const poor = Object.values(mistakes).filter((mistake) => mistake.poor).length;
    const found = `${poor} poor, ${this.faulty.length - poor} fair`;
    byId("analysis").hidden = !running && !done;
    Object.assign(byId("analysis").firstElementChild, { max: total || 1, value: done });
    byId("tally").textContent = done < total ? `${done} of ${total} moves: ${found}` : `All ${total} moves: ${found}`;
    Object.assign(byId("analyse"), { textContent: running ? "Stop marking" : "Mark mistakes", disabled: done === total });
    byId("next-mistake").disabled = !this.faulty.length;
    this.showView(this.view);
  }

  showView(view) {
    const mistake = this.marks.mistakes[(this.view = view).index];
    const lead = view.better ? "Shown instead" : `${mistake && markWords(mistake)}. Better`;
    const verdict = mistake ? `${lead}: ${mistake.better}` : "";
    // Screen readers would speak it again at each step of the analysis.
    if (byId("verdict").textContent !== verdict) byId("verdict").textContent = verdict;
    Object.assign(byId("better"), { disabled: !mistake, ariaPressed: String(view.better) });
  }
}
