import type { Picture } from "../../contracts/vision.ts";
import { importRuntime } from "../../io/runtimes.ts";
import { serve } from "../../io/worker-child.ts";
import { dot, sigmoid } from "../../math/numbers.ts";
import { keepingLatest } from "../onnx/latest.ts";
import { type Channels, inputOf } from "../onnx/pixels.ts";
import { openSession } from "../onnx/session.ts";
import { loadTokeniser } from "./tokens.ts";

export interface OwlSettings {
  pictureGraph: string;
  nameGraph: string;
  vocab: string;
  merges: string;
  mostTokens: number;
  channels: Channels;
  threads: number;
}

/** A search asks each camera in turn. A picture and its features take 3 MB. */
const KEPT_PICTURES = 4;

async function load(settings: OwlSettings) {
  const tokensOf = await loadTokeniser(settings.vocab, settings.merges, settings.mostTokens);
  const pictures = await openSession(settings.pictureGraph, settings.threads);
  const names = await openSession(settings.nameGraph, 1);
  const { Tensor } = await importRuntime("onnxruntime-node");
  const featuresOf = keepingLatest(KEPT_PICTURES, async (picture) =>
    pictures.run(await inputOf(picture, settings.channels)),
  );

  return {
    /** For each patch, its mean score for the texts, and a box's centre and size as shares of the picture. */
    async run({ picture, texts }: { picture: Picture; texts: string[] }) {
      const features = await featuresOf(picture);
      const weights = features.weights?.data as Float32Array;
      const shifts = features.shifts?.data as Float32Array;
      let scores = new Float32Array(shifts.length);
      for (const text of texts) {
        const vector = (await names.run({ tokens: new Tensor(tokensOf(text)) })).vector?.data as Float32Array;
        const logitAt = (patch: number): number =>
          (shifts[patch] as number) + dot(vector, weights.subarray(patch * vector.length));
        scores = scores.map((sum, patch) => sum + sigmoid(logitAt(patch)) / texts.length);
      }
      return { scores, boxes: features.boxes?.data as Float32Array };
    },
  };
}

export type OwlMethods = Awaited<ReturnType<typeof load>>;

serve(load);
