import { z } from "zod";
import type { Picture, PixelBox } from "../../contracts/vision.ts";
import { InputError } from "../../core/errors.ts";
import { clipped } from "../../world/boxes.ts";
import type { ModelSetup } from "../hub.ts";
import { builtGraph } from "../onnx/built.ts";
import { readConfig, stampOf, startModel } from "../onnx/model.ts";
import { stretched } from "../onnx/pixels.ts";
import type { Order } from "./builder.ts";
import type { OwlMethods, OwlSettings } from "./worker.ts";

/** Raise it when a graph changes, so that the cached one is built again. */
const GRAPH_VERSION = 1;

/** transformers may leave out a setting that has its default. */
const count = (usual: number) => z.int().positive().max(4096).default(usual);
const hidden_act = z.literal("quick_gelu").optional();
const CONFIG = z.object({
  model_type: z.literal("owlvit"),
  text_config: z.object({ hidden_act, num_attention_heads: count(8), max_position_embeddings: count(16) }),
  vision_config: z.object({ hidden_act, num_attention_heads: count(12), image_size: count(768) }),
});
const triple = z.array(z.number()).length(3);
const PREPROCESSOR = z.object({ image_mean: triple, image_std: triple });

export interface Patch {
  score: number;
  box: PixelBox;
}

/** The box of every patch of a picture, with the mean of OWL-ViT's own scores for the texts. */
export type OwlNetwork = (picture: Picture, texts: string[], signal: AbortSignal) => Promise<Patch[]>;

/** `model` is an OWL-ViT, stored as google/owlvit-base-patch32 is. */
export async function loadOwlNetwork(model: string, setup: ModelSetup): Promise<OwlNetwork> {
  const { hub, threads } = setup;
  const unusable = (why: string): Error =>
    new InputError(
      `${model} cannot be used to search: ${why}. Set models.finder to an OWL-ViT in safetensors, such as google/owlvit-base-patch32, or to none.`,
    );
  const config = await readConfig(await hub.file(model, "config.json"), CONFIG);
  if (!config) throw unusable("its config.json is not that of an OWL-ViT");
  const pixels = await readConfig(await hub.file(model, "preprocessor_config.json"), PREPROCESSOR);
  if (!pixels) throw unusable("its preprocessor_config.json has no image_mean and image_std");
  const { text_config: text, vision_config: vision } = config;
  const weights = await hub.file(model, "model.safetensors");
  const stamp = await stampOf(GRAPH_VERSION, [weights]);
  const builder = { name: "finder", entry: new URL("./builder.ts", import.meta.url), unusable };
  const graphOf = (part: Order["part"], headCount: number): Promise<string> =>
    builtGraph<Order>(
      `owl-${stamp}-${part}.onnx`,
      { ...builder, order: { weights, part, headCount } },
      setup,
    );

  const settings: OwlSettings = {
    vocab: await hub.file(model, "vocab.json"),
    merges: await hub.file(model, "merges.txt"),
    pictureGraph: await graphOf("picture", vision.num_attention_heads),
    nameGraph: await graphOf("name", text.num_attention_heads),
    mostTokens: text.max_position_embeddings,
    channels: pixels.image_mean.map((mean, i) => [mean, pixels.image_std[i] as number]),
    threads,
  };
  const entry = new URL("./worker.ts", import.meta.url);
  const worker = await startModel<OwlMethods>("finder", entry, settings, { ...setup, background: true });

  return async (picture, texts, signal) => {
    const { width, height } = picture;
    const square = await stretched(picture, { width: vision.image_size, height: vision.image_size });
    const { scores, boxes } = await worker.request("run", { picture: square, texts }, signal);
    return Array.from(scores, (score, patch) => {
      const [x = 0, y = 0, w = 0, h = 0] = boxes.subarray(4 * patch);
      const box = clipped(
        [(x - w / 2) * width, (y - h / 2) * height, w * width, h * height],
        [0, 0, width, height],
      );
      return { score, box };
    });
  };
}
