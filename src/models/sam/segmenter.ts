import { z } from "zod";
import type { Detection, PixelBox, Segmenter } from "../../contracts/vision.ts";
import { InputError } from "../../core/errors.ts";
import type { ModelSetup } from "../hub.ts";
import { builtGraph } from "../onnx/built.ts";
import { readConfig, stampOf, startModel } from "../onnx/model.ts";
import { stretched } from "../onnx/pixels.ts";
import type { Order } from "./builder.ts";
import type { SamMethods, SamSettings } from "./worker.ts";

/** Raise it when a graph changes, so that the cached one is built again. */
const GRAPH_VERSION = 1;
/** SAM 2 was trained at 1024. The `masks` benchmark shows what other sides would give. */
export const SIDE_PX = 512;

const perStage = z.array(z.int().positive()).length(4);
const CONFIG = z.object({
  model_type: z.enum(["sam2", "sam2_video"]),
  mask_decoder_config: z.object({ num_attention_heads: z.int().positive() }),
  vision_config: z.object({
    backbone_config: z.object({
      blocks_per_stage: perStage,
      num_attention_heads_per_stage: perStage,
      embed_dim_per_stage: perStage,
      window_size_per_stage: perStage,
      global_attention_blocks: z.array(z.int()),
    }),
  }),
});

/** `model` is a SAM 2, stored as facebook/sam2.1-hiera-tiny is. It is prompted with each detection's box. */
export async function loadSam(model: string, setup: ModelSetup, sidePx = SIDE_PX): Promise<Segmenter> {
  const { hub, threads } = setup;
  const unusable = (why: string): Error =>
    new InputError(
      `${model} cannot be used for masks: ${why}. Set models.segmenter to a SAM 2 in safetensors, such as facebook/sam2.1-hiera-tiny, or to none.`,
    );
  const config = await readConfig(await hub.file(model, "config.json"), CONFIG);
  if (!config) throw unusable("its config.json is not that of a SAM 2");
  const hiera = config.vision_config.backbone_config;
  const stages = hiera.blocks_per_stage.map((blockCount, i) => ({
    blockCount,
    headCount: hiera.num_attention_heads_per_stage[i] as number,
    width: hiera.embed_dim_per_stage[i] as number,
    window: hiera.window_size_per_stage[i] as number,
  }));
  const backbone = { stages, globalBlocks: hiera.global_attention_blocks };
  const headCount = config.mask_decoder_config.num_attention_heads;
  const weights = await hub.file(model, "model.safetensors");
  const stamp = await stampOf(GRAPH_VERSION, [weights]);
  const builder = { name: "segmenter", entry: new URL("./builder.ts", import.meta.url), unusable };
  function graphOf(part: Order["part"]): Promise<string> {
    const order: Order = { weights, part, backbone, headCount, sidePx };
    return builtGraph(`sam-${stamp}-${sidePx}-${part}.onnx`, { ...builder, order }, setup);
  }

  const settings: SamSettings = {
    encoder: await graphOf("encoder"),
    decoder: await graphOf("decoder"),
    threads,
  };
  const entry = new URL("./worker.ts", import.meta.url);
  const worker = await startModel<SamMethods>("segmenter", entry, settings, { ...setup, background: true });

  return {
    async segment(picture, detections, signal) {
      const { width, height } = picture;
      const boxes = detections.map(
        ({ box: [x, y, w, h] }): PixelBox => [x / width, y / height, w / width, h / height],
      );
      const square = await stretched(picture, { width: sidePx, height: sidePx });
      const grids = await worker.request("segment", { picture: square, boxes }, signal);
      return grids.map((grid, i) => {
        const detection = detections[i] as Detection;
        return { ...detection, mask: { ...grid, box: detection.box } };
      });
    },
  };
}
