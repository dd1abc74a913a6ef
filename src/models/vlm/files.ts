import { InputError } from "../../core/errors.ts";
import type { ModelSetup } from "../hub.ts";
import { builtGraph } from "../onnx/built.ts";
import { readConfig, stampOf } from "../onnx/model.ts";
import { CONFIG, type VlmConfig } from "../onnx/smolvlm/config.ts";
import type { Order } from "./builder.ts";

/** Raise it when a graph changes, so that the cached ones are built again. */
const GRAPH_VERSION = 1;

export interface VlmFiles {
  config: VlmConfig;
  tokenizer: string;
  weights: string;
  encoder: string;
  decoder: string;
}

/** Fetches a checkpoint and, the first time, builds its two ONNX graphs. */
export async function prepareVlm(model: string, setup: ModelSetup): Promise<VlmFiles> {
  const { hub } = setup;
  const unusable = (why: string): Error =>
    new InputError(
      `${model} cannot be used to answer questions about pictures: ${why}. Set models.visionLanguage to a SmolVLM in safetensors, such as HuggingFaceTB/SmolVLM-256M-Instruct.`,
    );
  const config = await readConfig(await hub.file(model, "config.json"), CONFIG);
  if (!config) throw unusable("its config.json is not that of a SmolVLM");
  const tokenizer = await hub.file(model, "tokenizer.json");
  const weights = await hub.file(model, "model.safetensors");
  const stamp = await stampOf(GRAPH_VERSION, [weights]);

  const entry = new URL("./builder.ts", import.meta.url);
  const graphOf = (half: Order["half"]): Promise<string> =>
    builtGraph<Order>(
      `vlm-${stamp}-${half}.onnx`,
      { name: "vision-language model", entry, order: { half, config, weights }, unusable },
      setup,
    );
  return { config, tokenizer, weights, encoder: await graphOf("encoder"), decoder: await graphOf("decoder") };
}
