import { z } from "zod";
import { InputError } from "../../core/errors.ts";
import type { ModelSetup } from "../hub.ts";
import { builtGraph } from "../onnx/built.ts";
import { readConfig, stampOf } from "../onnx/model.ts";
import type { Order } from "./builder.ts";

/** Raise it when the graph changes, so that the cached one is built again. */
const GRAPH_VERSION = 2;

const CONFIG = z.object({
  model_type: z.literal("detr"),
  dilation: z.literal(false).optional(),
  position_embedding_type: z.literal("sine").optional(),
  encoder_attention_heads: z.int().positive(),
  id2label: z.record(z.string(), z.string()),
});

/** Numbers that COCO's paper gave to classes which were never annotated. Checkpoints name them all the same. */
const COCO_GAPS = ["0", "12", "26", "29", "30", "45", "66", "68", "69", "71", "83"];
const COCO_IDS = 91;

function trainedLabels(labels: Record<string, string>): Record<string, string> {
  const all = Object.entries(labels);
  const isCoco = all.length === COCO_IDS && labels[1] === "person";
  return Object.fromEntries(all.filter(([id]) => !(isCoco && COCO_GAPS.includes(id))));
}

/** Fetches a checkpoint and, the first time, builds its ONNX graph. */
export async function prepareDetr(
  model: string,
  setup: ModelSetup,
  bits: 8 | 32 = 8,
): Promise<{ graph: string; labels: Record<string, string> }> {
  const { hub, threads } = setup;
  const unusable = (why: string): Error =>
    new InputError(
      `${model} cannot be used to find objects: ${why}. Set models.objects to a DETR in safetensors, such as facebook/detr-resnet-50.`,
    );
  const config = await readConfig(await hub.file(model, "config.json"), CONFIG);
  if (!config) throw unusable("its config.json is not that of a plain DETR");
  const headCount = config.encoder_attention_heads;
  const weights = await hub.file(model, "model.safetensors");
  const file = `detr-${await stampOf(GRAPH_VERSION, [weights])}-${bits}.onnx`;
  const entry = new URL("./builder.ts", import.meta.url);
  const order: Order = { weights, headCount, bits, threads };
  return {
    graph: await builtGraph(file, { name: "object detector", entry, order, unusable }, setup),
    labels: trainedLabels(config.id2label),
  };
}
