import type { VisionLanguageModel } from "../../contracts/vision.ts";
import type { ModelSetup } from "../hub.ts";
import { startModel } from "../onnx/model.ts";
import { stretched } from "../onnx/pixels.ts";
import type { Engine, EngineSettings } from "./engine.ts";
import { prepareVlm } from "./files.ts";

/** `model` is a SmolVLM, stored as transformers' `save_pretrained` stores it. */
export async function loadVlm(model: string, setup: ModelSetup): Promise<VisionLanguageModel> {
  const settings: EngineSettings = { ...(await prepareVlm(model, setup)), threads: setup.threads };
  const entry = new URL("./worker.ts", import.meta.url);
  const worker = await startModel<Engine>("vision-language model", entry, settings, {
    ...setup,
    background: true,
  });
  const side = settings.config.vision_config.image_size;
  const square = { width: side, height: side };
  return {
    write: async (picture, { part, ...question }, signal) =>
      worker.request("write", { ...question, tile: await stretched(picture, square, part) }, signal),
    score: async (picture, { part, ...question }, signal) =>
      worker.request("score", { ...question, tile: await stretched(picture, square, part) }, signal),
  };
}
