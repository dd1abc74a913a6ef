import type { Graph } from "../onnx/graph.ts";
import type { Weight } from "../onnx/weights.ts";
import type { Arithmetic } from "./resnet.ts";

/** The least and the greatest value that each step of the backbone must be able to hold. */
export type Ranges = ReadonlyMap<string, readonly [low: number, high: number]>;

interface Scale {
  step: number;
  /** The names of the step and of the level that stands for zero, as ONNX's operators take them. */
  names: [string, string];
}

type Bytes = Scale & { value: string };

/** Without VNNI, x86 adds pairs of products in 16 bits, which larger weights would overflow. */
const TOP_WEIGHT = 63;

const largestOf = (weights: Float32Array): number =>
  weights.reduce((most, weight) => Math.max(most, Math.abs(weight)), 1e-12);

/** A linear layer in 8 bits, whose input is scaled as it comes. `matrix` is [outputs, inputs]. */
export function byteLinear({ node, constant }: Graph, x: string, matrix: Weight, bias: Float32Array): string {
  const [outputs = 0, inputs = 0] = matrix.dims;
  const levels = new Int8Array(matrix.data.length);
  const steps = bias.map((_, output) => {
    const weights = matrix.data.subarray(output * inputs, (output + 1) * inputs);
    const step = largestOf(weights) / TOP_WEIGHT;
    for (const [input, weight] of weights.entries())
      levels[input * outputs + output] = Math.round(weight / step);
    return step;
  });
  const operands = [constant(levels, [inputs, outputs]), constant(steps), constant(new Int8Array(outputs))];
  return node("com.microsoft.DynamicQuantizeMatMul", [x, ...operands, constant(bias)]);
}

/** The backbone in 8 bits. A rectified step's range starts at zero, so saturation does the rectifying. */
export function bytes({ node, constant }: Graph, ranges: Ranges): Arithmetic<Bytes> {
  function scaleOf(name: string): Scale {
    const [low = 0, high = 0] = ranges.get(name) ?? [];
    const step = (high - low) / 255;
    if (!(step > 0)) throw new Error(`its layer ${name} gives nothing`);
    const zero = Uint8Array.of(Math.round(-low / step));
    return { step, names: [constant(Float32Array.of(step), []), constant(zero, [])] };
  }
  const operand = ({ value, names }: Bytes): string[] => [value, ...names];

  function result(name: string, op: string, inputs: string[], after: string[] = [], attributes = {}): Bytes {
    const scale = scaleOf(name);
    return { ...scale, value: node(op, [...inputs, ...scale.names, ...after], attributes) };
  }

  return {
    enter: (name, x) => result(name, "QuantizeLinear", [x]),
    convolve(name, x, { kernel, bias, attributes }) {
      const perFilter = kernel.data.length / bias.length;
      const levels = new Int8Array(kernel.data.length);
      const steps = new Float32Array(bias.length);
      const offsets = new Int32Array(bias.length);
      for (const [filter, shift] of bias.entries()) {
        const weights = kernel.data.subarray(filter * perFilter, (filter + 1) * perFilter);
        // A filter that training emptied still has its bias, which must fit in 32 bits.
        const step = Math.max(largestOf(weights) / TOP_WEIGHT, Math.abs(shift) / x.step / 2 ** 30);
        levels.set(
          weights.map((weight) => Math.round(weight / step)),
          filter * perFilter,
        );
        steps[filter] = step;
        offsets[filter] = Math.round(shift / (step * x.step));
      }
      const filters = [constant(levels, kernel.dims), constant(steps), constant(new Int8Array(bias.length))];
      return result(name, "QLinearConv", [...operand(x), ...filters], [constant(offsets)], attributes);
    },
    add: (name, a, b) => result(name, "com.microsoft.QLinearAdd", [...operand(a), ...operand(b)]),
    leave: (x) => node("DequantizeLinear", operand(x)),
  };
}
