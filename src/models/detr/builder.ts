import { writeFile } from "node:fs/promises";
import { serve } from "../../io/worker-child.ts";
import { readCheckpoint } from "../onnx/checkpoint.ts";
import { measureRanges } from "./calibrate.ts";
import { buildDetr } from "./graph.ts";

export interface Order {
  weights: string;
  headCount: number;
  bits: 8 | 32;
  threads: number;
}

const methods = {
  async build({ weights, headCount, bits, threads, target }: Order & { target: string }): Promise<void> {
    const checkpoint = await readCheckpoint(weights);
    const ranges = bits === 8 ? await measureRanges(checkpoint, threads) : undefined;
    await writeFile(target, buildDetr(checkpoint, headCount, ranges));
  },
};

serve(async () => methods);
