import { type Checkpoint, numbered } from "../onnx/checkpoint.ts";
import type { Graph } from "../onnx/graph.ts";
import type { Weight } from "../onnx/weights.ts";

/** A convolution with its batch norm folded in. */
export interface Convolution {
  kernel: Weight;
  bias: Float32Array;
  attributes: { strides: number[]; pads: number[] };
}

/** The steps of the backbone in one kind of number. `name` stands for the step's result. */
export interface Arithmetic<V> {
  enter(name: string, x: string): V;
  convolve(name: string, x: V, convolution: Convolution, rectified: boolean): V;
  /** The sum is always rectified. */
  add(name: string, a: V, b: V): V;
  leave(x: V): string;
}

const ROOT = "model.backbone.conv_encoder.model";
const NORM_EPSILON = 1e-5;

function fold(checkpoint: Checkpoint, layer: string, norm: string, stride = 1): Convolution {
  const { dims, data } = checkpoint.get(`${layer}.weight`);
  const of = (part: string): Float32Array => checkpoint.get(`${norm}.${part}`).data;
  const [mean, variance] = [of("running_mean"), of("running_var")];
  const gains = of("weight").map((gain, i) => gain / Math.sqrt((variance[i] as number) + NORM_EPSILON));
  const perFilter = data.length / gains.length;
  const pad = (dims[2] ?? 1) >> 1;
  return {
    kernel: { dims, data: data.map((value, i) => value * (gains[Math.floor(i / perFilter)] as number)) },
    bias: of("bias").map((shift, i) => shift - (mean[i] as number) * (gains[i] as number)),
    attributes: { strides: [stride, stride], pads: [pad, pad, pad, pad] },
  };
}

/** `watch` is shown every step's result. */
export function floats(
  { node, constant }: Graph,
  watch: (name: string, value: string) => void = () => {},
): Arithmetic<string> {
  function watched(name: string, value: string): string {
    watch(name, value);
    return value;
  }
  return {
    enter: watched,
    convolve(name, x, { kernel, bias, attributes }, rectified) {
      const sum = node("Conv", [x, constant(kernel.data, kernel.dims), constant(bias)], attributes);
      return watched(name, rectified ? node("Relu", [sum]) : sum);
    },
    add: (name, a, b) => watched(name, node("Relu", [node("Add", [a, b])])),
    leave: (x) => x,
  };
}

/** A ResNet of bottleneck blocks, from [1, 3, height, width] to features at a 32nd of that size. */
export function resnet<V>(
  graph: Graph,
  checkpoint: Checkpoint,
  pixels: string,
  steps: Arithmetic<V>,
): string {
  // The first layer is little of the work, and rounding it would cost every later one.
  const stem = floats(graph).convolve("", pixels, fold(checkpoint, `${ROOT}.conv1`, `${ROOT}.bn1`, 2), true);
  let x = steps.enter(
    "stem",
    graph.node("MaxPool", [stem], { kernel_shape: [3, 3], strides: [2, 2], pads: [1, 1, 1, 1] }),
  );
  for (const stage of [1, 2, 3, 4]) {
    for (const [index, block] of numbered(checkpoint, `${ROOT}.layer${stage}`, "conv1.weight").entries()) {
      const stride = index === 0 && stage > 1 ? 2 : 1;
      const step = (input: V, layer: string, norm: string, by: number, rectified: boolean): V => {
        const name = `${block}.${layer}`;
        return steps.convolve(name, input, fold(checkpoint, name, `${block}.${norm}`, by), rectified);
      };
      const narrow = step(step(x, "conv1", "bn1", 1, true), "conv2", "bn2", stride, true);
      const shortcut = index === 0 ? step(x, "downsample.0", "downsample.1", stride, false) : x;
      x = steps.add(block, step(narrow, "conv3", "bn3", 1, false), shortcut);
    }
  }
  return steps.leave(x);
}
