import { decodeJpeg } from "../../io/image-file.ts";
import type { Checkpoint } from "../onnx/checkpoint.ts";
import { stretched } from "../onnx/pixels.ts";
import type { VlmConfig } from "../onnx/smolvlm/config.ts";
import { openEncoder } from "../onnx/smolvlm/encoder.ts";
import { buildEncoder } from "../onnx/smolvlm/encoder-graph.ts";

/** SmolVLM's own marks round a picture, as in training/tuning.py. */
export const BEFORE_PICTURE = "<|im_start|>User:<fake_token_around_image><global-img>";
export const AFTER_PICTURE = "<fake_token_around_image>";
const LONGEST_SIDE = 4096;

/** Gives the embeddings that stand for a JPEG data URL. */
export type Sight = (url: string) => Promise<Float32Array[]>;

export async function openSight(config: VlmConfig, base: Checkpoint, threads: number): Promise<Sight> {
  const encode = await openEncoder(buildEncoder(config, base), threads);
  const side = config.vision_config.image_size;
  return async (url) => {
    const picture = await decodeJpeg(Buffer.from(url.slice(url.indexOf(",") + 1), "base64"), LONGEST_SIDE);
    return encode(await stretched(picture, { width: side, height: side }));
  };
}
