import { InputError, messageOf } from "../../core/errors.ts";
import { type Checkpoint, readCheckpoint } from "./checkpoint.ts";

const VERSION = 1;

/** Weights that a command in training/ wrote. `needed` is one that only this kind of file has. */
export async function readTrained(file: string, needed: string): Promise<Checkpoint> {
  const refuse = (why: string): never => {
    throw new InputError(`${file} cannot be used: ${why}. Give a file that training/ made for this purpose.`);
  };
  const checkpoint = await readCheckpoint(file).catch((error) => refuse(messageOf(error)));
  if (!checkpoint.has("version") || !checkpoint.has(needed)) refuse("it holds other weights");
  const [version] = checkpoint.get("version").data;
  if (version !== VERSION)
    throw new InputError(
      `${file} is of version ${version}, and this Rapport reads ${VERSION}. Update Rapport.`,
    );
  return checkpoint;
}

/**
 * Runs PyTorch's linear layers of these names, with a ReLU between them. Such networks take microseconds, which is
 * less than a message to another process would.
 */
export function runDense(
  checkpoint: Checkpoint,
  layers: readonly string[],
  input: Float32Array,
): Float32Array {
  return layers.reduce((x, name, depth) => {
    const { data: weights } = checkpoint.get(`${name}.weight`);
    const y = checkpoint.get(`${name}.bias`).data.slice();
    for (let row = 0, at = 0; row < y.length; row++) {
      let sum = y[row] as number;
      for (let column = 0; column < x.length; column++)
        sum += (weights[at++] as number) * (x[column] as number);
      y[row] = depth < layers.length - 1 ? Math.max(0, sum) : sum;
    }
    return y;
  }, input);
}

/** The inputs in units of their spread in training. */
export function standardised(checkpoint: Checkpoint, input: readonly number[]): Float32Array {
  const [mean, spread] = [checkpoint.get("input.mean").data, checkpoint.get("input.spread").data];
  if (mean.length !== input.length)
    throw new Error(
      `The weights take ${mean.length} inputs, and there are ${input.length}. Train them again.`,
    );
  return Float32Array.from(input, (value, at) => (value - (mean[at] as number)) / (spread[at] as number));
}
