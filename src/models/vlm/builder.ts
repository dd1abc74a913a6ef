import { writeFile } from "node:fs/promises";
import { serve } from "../../io/worker-child.ts";
import { openCheckpoint } from "../onnx/checkpoint.ts";
import { buildDecoder } from "../onnx/llama/graph.ts";
import { TEXT_MODEL, type VlmConfig } from "../onnx/smolvlm/config.ts";
import { buildEncoder } from "../onnx/smolvlm/encoder-graph.ts";

export interface Order {
  half: "encoder" | "decoder";
  config: VlmConfig;
  weights: string;
}

const methods = {
  async build({ half, config, weights, target }: Order & { target: string }): Promise<void> {
    await using checkpoint = await openCheckpoint(weights);
    await writeFile(
      target,
      half === "encoder"
        ? buildEncoder(config, checkpoint)
        : buildDecoder(config.text_config, checkpoint, { prefix: TEXT_MODEL, bits: 8, hasHead: true }),
    );
  },
};

serve(async () => methods);
