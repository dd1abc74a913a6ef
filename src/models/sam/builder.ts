import { writeFile } from "node:fs/promises";
import { serve } from "../../io/worker-child.ts";
import { readCheckpoint } from "../onnx/checkpoint.ts";
import { buildDecoder } from "./decoder.ts";
import { type Backbone, buildEncoder } from "./encoder.ts";

export interface Order {
  weights: string;
  part: "encoder" | "decoder";
  backbone: Backbone;
  /** Of the decoder. */
  headCount: number;
  sidePx: number;
}

serve(async () => ({
  async build({ weights, part, backbone, headCount, sidePx, target }: Order & { target: string }) {
    const checkpoint = await readCheckpoint(weights);
    await writeFile(
      target,
      part === "encoder"
        ? buildEncoder(checkpoint, backbone, sidePx)
        : buildDecoder(checkpoint, headCount, sidePx),
    );
  },
}));
