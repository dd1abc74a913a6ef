import type { Picture, PixelBox } from "../../contracts/vision.ts";
import { importRuntime } from "../../io/runtimes.ts";
import { checkpoint, serve } from "../../io/worker-child.ts";
import { keepingLatest } from "../onnx/latest.ts";
import { inputOf } from "../onnx/pixels.ts";
import { openSession } from "../onnx/session.ts";
import { cellsWithin } from "./cells.ts";

export interface SamSettings {
  encoder: string;
  decoder: string;
  threads: number;
}

async function load({ threads, ...graphs }: SamSettings) {
  const encoder = await openSession(graphs.encoder, threads);
  const decoder = await openSession(graphs.decoder, threads);
  const { Tensor } = await importRuntime("onnxruntime-node");
  const featuresOf = keepingLatest(1, async (picture) => encoder.run(await inputOf(picture)));

  return {
    /** The boxes are in shares of the picture. */
    async segment({ picture, boxes }: { picture: Picture; boxes: PixelBox[] }, signal: AbortSignal) {
      const features = await featuresOf(picture);
      const grids: ReturnType<typeof cellsWithin>[] = [];
      for (const box of boxes) {
        await checkpoint(signal);
        const [x, y, width, height] = box;
        const corners = new Tensor(Float32Array.of(x, y, x + width, y + height), [2, 2]);
        const { logits } = await decoder.run({ ...features, corners });
        grids.push(cellsWithin(logits?.data as Float32Array, box));
      }
      return grids;
    },
  };
}

export type SamMethods = Awaited<ReturnType<typeof load>>;

serve(load);
