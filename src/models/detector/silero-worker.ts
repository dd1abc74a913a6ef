import { HEARING_RATE } from "../../contracts/audio.ts";
import { importRuntime } from "../../io/runtimes.ts";
import { serve } from "../../io/worker-child.ts";
import { openSession } from "../onnx/session.ts";

const { Tensor } = await importRuntime("onnxruntime-node");
type Tensor = import("onnxruntime-node").Tensor;

export interface SileroSettings {
  file: string;
  frameSamples: number;
}

/** The model reads each frame together with the end of the one before. */
const OVERLAP = 64;

async function load({ file, frameSamples }: SileroSettings) {
  // A frame takes a fraction of a millisecond, which a second thread would only slow.
  const session = await openSession(file, 1);
  const sr = new Tensor("int64", [HEARING_RATE], []);
  const input = new Tensor("float32", new Float32Array(OVERLAP + frameSamples), [1, OVERLAP + frameSamples]);
  const blank = new Tensor("float32", new Float32Array(2 * 128), [2, 1, 128]);
  let state: Tensor = blank;
  await session.run({ input, state, sr });

  return {
    async score({ frame, first }: { frame: Float32Array; first: boolean }): Promise<number> {
      if (first) input.data.fill(0);
      input.data.copyWithin(0, frameSamples).set(frame, OVERLAP);
      const { output, stateN } = await session.run({ input, state: first ? blank : state, sr });
      state = stateN as Tensor;
      return output?.data[0] as number;
    },
  };
}

export type SileroMethods = Awaited<ReturnType<typeof load>>;

serve(load);
