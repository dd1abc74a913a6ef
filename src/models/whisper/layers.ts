import { project } from "../onnx/eight-bits.ts";
import type { Graph } from "../onnx/graph.ts";
import type { Weights } from "../onnx/weights.ts";

/** Every size of Whisper has heads of this width. */
export const HEAD_WIDTH = 64;

/** The pieces of a transformer, over values shaped [positions, width]. */
export function createLayers(graph: Graph, weights: Weights, width: number) {
  const { node, constant } = graph;
  const shape = (...dims: number[]): string => constant(BigInt64Array.from(dims, BigInt));
  const weight = (name: string): string => {
    const { data, dims } = weights(name);
    return constant(data, dims);
  };

  function linear(x: string, name: string): string {
    const product = project(graph, x, weights(`${name}.weight`));
    return name.endsWith("k_proj") ? product : node("Add", [product, weight(`${name}.bias`)]);
  }

  function heads(x: string, name: string, perm: number[]): string {
    const split = node("Reshape", [linear(x, name), shape(-1, width / HEAD_WIDTH, HEAD_WIDTH)]);
    return node("Transpose", [split], { perm });
  }

  const gelu = (x: string): string => node("com.microsoft.Gelu", [x]);
  const norm = (x: string, name: string): string =>
    node("LayerNormalization", [x, weight(`${name}.weight`), weight(`${name}.bias`)]);

  return {
    shape,
    weight,
    gelu,
    norm,
    /** Shaped [heads, HEAD_WIDTH, positions]. */
    keys: (x: string, name: string): string => heads(x, `${name}.k_proj`, [1, 2, 0]),
    /** Shaped [heads, positions, HEAD_WIDTH]. */
    values: (x: string, name: string): string => heads(x, `${name}.v_proj`, [1, 0, 2]),
    /** `bias` is added to the scores, to hide positions or to give them more weight. */
    attend(x: string, name: string, keys: string, values: string, bias: string): string {
      const queries = heads(x, `${name}.q_proj`, [1, 0, 2]);
      const scores = node("com.microsoft.FusedMatMul", [queries, keys], {
        alpha: { float: HEAD_WIDTH ** -0.5 },
      });
      const mixed = node("MatMul", [node("Softmax", [node("Add", [scores, bias])]), values]);
      const joined = node("Reshape", [node("Transpose", [mixed], { perm: [1, 0, 2] }), shape(-1, width)]);
      return linear(joined, `${name}.out_proj`);
    },
    feedForward(x: string, layer: string): string {
      const hidden = gelu(linear(norm(x, `${layer}.final_layer_norm`), `${layer}.fc1`));
      return node("Add", [x, linear(hidden, `${layer}.fc2`)]);
    },
  };
}
