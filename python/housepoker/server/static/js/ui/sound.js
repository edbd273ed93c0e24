// Effects and music are synthesised. No audio context exists until one of them is switched on.

import { options } from "./options.js";

const BEAT = 0.7;
// A bass note and a voicing for each bar, as MIDI numbers.
const BARS = [
  [38, [53, 57, 60, 64]],
  [43, [53, 57, 59, 64]],
  [36, [52, 55, 59, 62]],
  [45, [55, 58, 61, 64]],
  [41, [52, 57, 60, 64]],
  [40, [50, 55, 59, 62]],
  [38, [53, 57, 60, 65]],
  [43, [53, 56, 59, 64]],
];

let context = null;
let hiss = null;
let band = null;

function audio() {
  if (!context) {
    context = new AudioContext();
    hiss = context.createBuffer(1, context.sampleRate / 2, context.sampleRate);
    hiss.getChannelData(0).forEach((_, index, samples) => (samples[index] = Math.random() * 2 - 1));
  }
  if (context.state === "suspended") context.resume();
  return context;
}

function envelope(source, at, seconds, volume, output) {
  const gain = new GainNode(context, { gain: 0 });
  gain.gain.setValueAtTime(0, at);
  gain.gain.linearRampToValueAtTime(volume, at + 0.006);
  gain.gain.exponentialRampToValueAtTime(0.0001, at + seconds);
  source.start(at);
  source.stop(at + seconds);
  gain.connect(output ?? context.destination);
  return gain;
}

function note(midi, at, seconds, volume, type = "sine", output = null) {
  const source = new OscillatorNode(context, { type, frequency: 440 * 2 ** ((midi - 69) / 12) });
  source.connect(envelope(source, at, seconds, volume, output));
}

function brush(frequency, at, seconds, volume, output = null) {
  const source = new AudioBufferSourceNode(context, { buffer: hiss });
  const filter = new BiquadFilterNode(context, { type: "bandpass", frequency });
  source.connect(filter).connect(envelope(source, at, seconds, volume, output));
}

const run = (notes, at, volume) =>
  notes.forEach((midi, index) => note(midi, at + index * 0.09, 0.6, volume, "triangle"));

const EFFECTS = {
  card: (at) => brush(2600, at, 0.11, 0.35),
  chip: (at) =>
    [0, 0.045].forEach(
      (gap) => (brush(5200, at + gap, 0.04, 0.4), note(100, at + gap, 0.04, 0.06)),
    ),
  win: (at) => run([72, 76, 79, 84], at, 0.13),
  push: (at) => run([67, 67], at, 0.08),
  loss: (at) => run([57, 53], at, 0.09),
  notice: (at) => run([81, 88], at, 0.06),
};

export function play(effect, delayMs = 0) {
  if (options.sound && navigator.userActivation?.hasBeenActive !== false) {
    EFFECTS[effect](audio().currentTime + delayMs / 1000);
  }
}

function playBar([bass, chord], at, output) {
  [0, 7, 12, 7].forEach((step, beat) => {
    note(bass + step, at + beat * BEAT, BEAT * 1.4, 0.11, "triangle", output);
    brush(7000, at + (beat + (beat % 2) * 0.66) * BEAT, 0.16, 0.025, output);
  });
  for (const beat of [0, 1.66]) {
    chord.forEach((midi, index) =>
      note(midi, at + beat * BEAT + index * 0.015, 2.2, 0.035, "sine", output),
    );
  }
  for (const beat of [1, 2, 2.66, 3.66].filter(() => Math.random() < 0.5)) {
    note(chord[Math.floor(Math.random() * 4)] + 12, at + beat * BEAT, 1.3, 0.045, "sine", output);
  }
}

function conduct() {
  if (options.music && !band) {
    const output = new GainNode(audio());
    output.connect(context.destination);
    let bar = 0;
    let next = 0;
    const timer = setInterval(() => {
      if (next > context.currentTime + 1.5) return;
      next = Math.max(next, context.currentTime);
      playBar(BARS[bar++ % BARS.length], next, output);
      next += 4 * BEAT;
    }, 250);
    band = { output, timer };
  } else if (!options.music && band) {
    clearInterval(band.timer);
    band.output.disconnect();
    band = null;
  }
}

// Browsers allow sound only after a gesture, so remembered music waits for the first.
for (const event of ["options", "click", "keyup"]) addEventListener(event, conduct);
