import type { Tensor } from "onnxruntime-node";
import type { Picture } from "../../vocabulary/vision.ts";

/** ImageNet's mean and deviation of red, green and blue, with which DETR was trained. */
const CHANNELS = [
  [0.485, 0.229],
  [0.456, 0.224],
  [0.406, 0.225],
] as const;

/** A picture as the graph takes it. Call it only once a session is open, which turns telemetry off. */
export async function inputOf({ width, height, rgb }: Picture): Promise<{ pixel_values: Tensor }> {
  const { Tensor } = await import("onnxruntime-node");
  const count = width * height;
  const planes = new Float32Array(3 * count);
  for (const [channel, [mean, deviation]] of CHANNELS.entries()) {
    for (let i = 0; i < count; i++) {
      planes[channel * count + i] = ((rgb[3 * i + channel] as number) / 255 - mean) / deviation;
    }
  }
  return { pixel_values: new Tensor("float32", planes, [1, 3, height, width]) };
}
