// The piezo, and the click of a piece landing. Browsers allow sound only after a first touch.

const VOLUME = 0.035;
const LEAD_S = 0.04; // notes are played this late, so that their lengths survive the journey
const LONGEST_NOTE_S = 1;

export class Sound {
  enabled = true;
  heardMs = Infinity;
  offsetS = -Infinity;

  constructor() {
    // Opening the audio device holds the page up for as long as 150 ms, so no tap may do it.
    this.audio = new AudioContext();
    this.softener = new BiquadFilterNode(this.audio, { frequency: 4500 });
    this.softener.connect(new GainNode(this.audio, { gain: VOLUME })).connect(this.audio.destination);
    for (const type of ["pointerup", "keydown"]) {
      addEventListener(type, () => this.awake || this.audio.resume(), true);
    }
  }

  get awake() {
    return this.audio.state === "running";
  }

  /** `changes` are the piezo's latest [board time in ms, hertz]; 0 is silence. */
  play({ changes }) {
    for (const [ms, hertz] of changes) {
      if (ms > this.heardMs && this.awake) this.change(ms / 1000, hertz);
    }
    this.heardMs = changes.at(-1)[0];
  }

  change(boardS, hertz) {
    const now = this.audio.currentTime;
    const wait = boardS + this.offsetS - now;
    if (wait < 0 || wait > LONGEST_NOTE_S / 2) this.offsetS = now + LEAD_S - boardS;
    const at = boardS + this.offsetS;
    this.note?.stop(at);
    this.note = hertz && this.enabled ? this.start("square", hertz, at, LONGEST_NOTE_S) : null;
  }

  click() {
    if (!this.awake || !this.enabled) return;
    const now = this.audio.currentTime;
    this.start("triangle", 900, now, 0.025).frequency.exponentialRampToValueAtTime(160, now + 0.025);
  }

  start(type, frequency, at, durationS) {
    const note = new OscillatorNode(this.audio, { type, frequency });
    note.connect(this.softener);
    note.start(at);
    note.stop(at + durationS);
    return note;
  }
}
