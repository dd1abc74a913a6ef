import type { Picture } from "../../vocabulary/vision.ts";
import { createGraph } from "../onnx/graph.ts";
import { openSession } from "../onnx/session.ts";
import type { Ranges } from "./bytes.ts";
import type { Checkpoint } from "./checkpoint.ts";
import { inputOf } from "./input.ts";
import { floats, resnet } from "./resnet.ts";

const PICTURES = 6;
const SIDE = 256;
const LEAVES = 600;

/**
 * A "dead leaves" picture: discs and squares that cover each other, the small far more often than the
 * large. It has the edges and contrasts of a photograph, so calibration needs no photographs.
 */
export function deadLeaves(seed: number): Picture {
  let state = 7919 * (seed + 1);
  const random = (): number => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  };
  const rgb = new Uint8Array(3 * SIDE * SIDE);
  for (let leaf = 1; leaf <= LEAVES; leaf++) {
    const [x, y, radius] = [random() * SIDE, random() * SIDE, (SIDE * random()) / leaf ** 0.6];
    const [grey, tint, isDisc] = [random(), random() ** 2, random() < 0.5];
    const colour = [0, 1, 2].map(() => 255 * (grey + tint * (random() - grey)));
    for (let row = Math.max(0, Math.ceil(y - radius)); row < Math.min(SIDE, y + radius); row++) {
      const reach = isDisc ? Math.sqrt(radius ** 2 - (row - y) ** 2) : radius;
      for (let column = Math.max(0, Math.ceil(x - reach)); column < Math.min(SIDE, x + reach); column++) {
        rgb.set(colour, 3 * (row * SIDE + column));
      }
    }
  }
  return { width: SIDE, height: SIDE, rgb };
}

/** Runs the backbone in floats, to find the range of each of its steps. */
export async function measureRanges(
  checkpoint: Checkpoint,
  threads: number,
  pictures = Array.from({ length: PICTURES }, (_, seed) => deadLeaves(seed)),
): Promise<Ranges> {
  const graph = createGraph();
  const watch = (name: string, value: string): void => {
    const ends = ["ReduceMin", "ReduceMax"].map((op) => graph.node(op, [value]));
    graph.output(name, graph.node("Concat", ends, { axis: 0 }));
  };
  resnet(graph, checkpoint, graph.input("pixel_values", "float32"), floats(graph, watch));
  const session = await openSession(Buffer.concat(graph.encode()), threads);
  const ranges = new Map<string, [number, number]>();
  for (const picture of pictures) {
    for (const [name, { data }] of Object.entries(await session.run(await inputOf(picture)))) {
      const [low, high] = ranges.get(name) ?? [0, 0];
      ranges.set(name, [Math.min(low, Number(data[0])), Math.max(high, Number(data[1]))]);
    }
  }
  await session.release();
  return ranges;
}
