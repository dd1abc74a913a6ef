import { readFile } from "node:fs/promises";
import type { Audio } from "../../contracts/audio.ts";
import { importRuntime } from "../../io/runtimes.ts";
import { checkpoint, serve } from "../../io/worker-child.ts";
import { joinSamples } from "../../math/numbers.ts";
import { openSession } from "../onnx/session.ts";
import { createPhonemiser } from "./phonemes.ts";
import { speakable } from "./speakable.ts";
import { trimmed } from "./trim.ts";

const { Tensor } = await importRuntime("onnxruntime-node");
type Tensor = import("onnxruntime-node").Tensor;

export interface PiperSettings {
  weights: string;
  config: string;
  speed: number;
  threads: number;
}

interface VoiceConfig {
  audio: { sample_rate: number };
  espeak?: { voice: string };
  inference: { length_scale: number };
  phoneme_id_map: Record<string, number[]>;
}

/** Time and memory grow faster than the text, so a long one is said in runs of words, ending at stops. */
const RUN = /\S.{0,240}(?:$|[.,;:!?](?= ))|\S.{0,240}(?= )|\S.{0,240}/g;

/** Without its random variation a voice says a text the same way every time, and is no harder to follow. */
const SOUND_NOISE = 0;
const PACE_NOISE = 0;

async function load({ weights, speed, threads, ...settings }: PiperSettings) {
  const config: VoiceConfig = JSON.parse(await readFile(settings.config, "utf8"));
  const rate = config.audio.sample_rate;
  const session = await openSession(weights, threads);
  const phonemesOf = createPhonemiser(config.espeak?.voice === "en-us" ? "american" : "british");

  const scales = new Tensor("float32", [SOUND_NOISE, config.inference.length_scale / speed, PACE_NOISE]);
  const speaker: Record<string, Tensor> = session.inputNames.includes("sid")
    ? { sid: new Tensor("int64", [0]) }
    : {};

  async function say(phonemes: string): Promise<Float32Array> {
    const known = [...phonemes].filter((symbol) => symbol in config.phoneme_id_map);
    const symbols = ["^", "_", ...known.flatMap((symbol) => [symbol, "_"]), "$"];
    const ids = symbols.flatMap((symbol) => config.phoneme_id_map[symbol] ?? []);
    const { output } = await session.run({
      input: new Tensor("int64", ids, [1, ids.length]),
      input_lengths: new Tensor("int64", [ids.length]),
      scales,
      ...speaker,
    });
    return output?.data as Float32Array;
  }

  async function pronounce(phonemes: string, signal: AbortSignal): Promise<Audio> {
    const runs: Float32Array[] = [];
    for (const run of phonemes.match(RUN) ?? []) {
      if (runs.length > 0) await checkpoint(signal);
      runs.push(await say(run));
    }
    return trimmed({ samples: joinSamples(runs), rate });
  }

  const synthesise = (text: string, signal: AbortSignal): Promise<Audio> =>
    pronounce(phonemesOf(speakable(text)), signal);

  // The first run loads the dictionary and allocates, which the first reply should not wait for.
  await synthesise("Getting the 2 red cups ready.", new AbortController().signal);
  return { synthesise, pronounce };
}

export type PiperMethods = Awaited<ReturnType<typeof load>>;

serve(load);
