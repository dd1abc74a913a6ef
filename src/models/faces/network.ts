import type { Face } from "../../contracts/people.ts";
import type { Picture } from "../../contracts/vision.ts";
import { importRuntime } from "../../io/runtimes.ts";
import { openSession } from "../onnx/session.ts";

/** What a family of face models does in the worker. */
export interface FaceNetworks {
  detect(picture: Picture): Promise<Face[]>;
  embed(picture: Picture, face: Face): Promise<Float32Array>;
}

/** Runs on one square crop's planes, and gives a way to read an output: the named one, or else the first. */
export type Network = (planes: Float32Array) => Promise<(output?: string) => Float32Array>;

export async function openNetwork(
  model: string | Uint8Array,
  side: number,
  threads: number,
): Promise<Network> {
  const session = await openSession(model, threads);
  const { Tensor } = await importRuntime("onnxruntime-node");
  const [input = ""] = session.inputNames;
  const network: Network = async (planes) => {
    const outputs = await session.run({ [input]: new Tensor("float32", planes, [1, 3, side, side]) });
    return (name = session.outputNames[0] ?? "") => {
      const data = outputs[name]?.data;
      if (!(data instanceof Float32Array)) throw new Error(`The face model has no output named ${name}.`);
      return data;
    };
  };
  await network(new Float32Array(3 * side * side));
  return network;
}
