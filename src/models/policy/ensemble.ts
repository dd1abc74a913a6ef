import type { Chunk, Policy } from "../../contracts/arm.ts";
import { createChance } from "../../math/chance.ts";
import { numbered } from "../onnx/checkpoint.ts";
import { readTrained, runDense, standardised } from "../onnx/dense.ts";
import { featuresOf } from "./features.ts";

/** x, y, z and the grip. The gripper keeps pointing down. */
const WIDTH = 4;

/**
 * The built-in policy: a mixture of small networks, cloned from the same demonstrations. A sample is one member's
 * chunk with Gaussian noise. They agree where there were demonstrations, and part ways where there were none.
 */
export async function loadEnsemble(file: string, seed: number): Promise<Policy> {
  const checkpoint = await readTrained(file, "members.0.0.weight");
  const members = numbered(checkpoint, "members", "0.weight").map((name) =>
    numbered(checkpoint, name, "weight"),
  );
  const [unit, noise] = [checkpoint.get("output.unit").data, checkpoint.get("output.noise").data];
  const chance = createChance(seed);
  const gaussian = (): number =>
    Math.sqrt(-2 * Math.log(1 - chance.next())) * Math.cos(2 * Math.PI * chance.next());
  let turn = 0;

  function sample(input: Float32Array): Chunk {
    const values = runDense(checkpoint, members[turn++ % members.length] ?? [], input).map(
      (value, at) => (value + (noise[at] as number) * gaussian()) * (unit[at] as number),
    );
    return Array.from({ length: values.length / WIDTH }, (_, step) => {
      const [x = 0, y = 0, z = 0, grip = 0] = values.subarray(step * WIDTH);
      return [x, y, z, 0, 0, 0, grip];
    });
  }

  return {
    async act(observation, samples) {
      const input = standardised(checkpoint, featuresOf(observation));
      return Array.from({ length: samples }, () => sample(input));
    },
  };
}
