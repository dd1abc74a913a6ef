import type { Picture } from "../../contracts/vision.ts";
import { serve } from "../../io/worker-child.ts";
import { inputOf } from "../onnx/pixels.ts";
import { openSession } from "../onnx/session.ts";
import type { Answers } from "./decode.ts";

export interface DetrSettings {
  graph: string;
  threads: number;
}

const WARM_UP_SIDE = 64;

async function load({ graph, threads }: DetrSettings) {
  const session = await openSession(graph, threads);
  async function run(picture: Picture): Promise<Answers> {
    const { logits, pred_boxes } = await session.run(await inputOf(picture));
    return { logits: logits?.data as Float32Array, boxes: pred_boxes?.data as Float32Array };
  }
  await run({ width: WARM_UP_SIDE, height: WARM_UP_SIDE, rgb: new Uint8Array(3 * WARM_UP_SIDE ** 2) });
  return { run };
}

export type DetrMethods = Awaited<ReturnType<typeof load>>;

serve(load);
