import { existsSync } from "node:fs";
import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import { readAudio, writeWav } from "../../src/io/audio-file.ts";
import { joinSamples } from "../../src/math/numbers.ts";
import { loadPiper } from "../../src/models/piper/voice.ts";
import { readSet } from "../benchmark.ts";
import { type Clip, type ClipScope, clipsOf, keptFolder } from "./clips.ts";

export interface Interjections {
  /** Sounds of a listener, which should not end a reply. */
  noises: Clip[];
  stops: Clip[];
}

const BACKCHANNELS = ["Uh-huh.", "Okay.", "Yeah."];
const STOPS = ["Stop!", "Stop."];
const AROUND_S = 0.3;
/** Piper speaks near full scale, and the recorded people about half as loud. */
const GAIN = 0.5;

/** The public sets have nobody who says these words. The voice varies from run to run, so each is kept. */
async function spoken({ models, signal }: ClipScope, line: string): Promise<Float32Array> {
  const file = join(keptFolder(), `${Buffer.from(line).toString("hex")}.wav`);
  if (!existsSync(file)) {
    await mkdir(keptFolder(), { recursive: true });
    const done = new AbortController();
    try {
      const setup = { ...models.setup, signal: done.signal };
      const person = await loadPiper("rhasspy/piper-voices", "en_US-john-medium", setup);
      const { samples, rate } = await person.synthesise(line, signal);
      const silence = new Float32Array(AROUND_S * rate);
      await writeWav(file, {
        samples: joinSamples([silence, samples.map((one) => one * GAIN), silence]),
        rate,
      });
    } finally {
      done.abort("the line is spoken");
    }
  }
  return (await readAudio(file)).samples;
}

export async function loadInterjections(scope: ClipScope): Promise<Interjections> {
  const recordings = new Map<string, Float32Array>();
  const { folder, items } = await readSet<{ file: string; label: string }>(scope.data, "speech/noise");
  for (const { file, label } of items.filter(({ label }) => /sneeze|cough/i.test(label)))
    recordings.set(label, (await readAudio(join(folder, file))).samples);
  for (const line of [...BACKCHANNELS, ...STOPS]) recordings.set(line, await spoken(scope, line));
  const clips = await clipsOf(scope, recordings);
  return { noises: clips.slice(0, -STOPS.length), stops: clips.slice(-STOPS.length) };
}
