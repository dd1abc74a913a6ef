import type { Checkpoint } from "./checkpoint.ts";
import { transposed } from "./eight-bits.ts";
import type { Graph } from "./graph.ts";

/** PyTorch's layers, by their names in a checkpoint. All but `weighted` work along the last axis. */
export function createLayers(graph: Graph, checkpoint: Checkpoint, epsilon = 1e-5) {
  const { node, stored, integers } = graph;
  const weight = (name: string): string => stored(checkpoint.get(name));
  const add = (a: string, b: string): string => node("Add", [a, b]);
  const weighted = (op: string, x: string, name: string, attributes?: Parameters<typeof node>[2]): string =>
    node(op, [x, weight(`${name}.weight`), weight(`${name}.bias`)], attributes);
  const reshaped = (x: string, ...dims: number[]): string => node("Reshape", [x, integers(...dims)]);

  function linear(x: string, name: string): string {
    const product = node("MatMul", [x, stored(transposed(checkpoint.get(`${name}.weight`)))]);
    return checkpoint.has(`${name}.bias`) ? add(product, weight(`${name}.bias`)) : product;
  }

  return {
    weight,
    add,
    weighted,
    reshaped,
    linear,
    norm: (x: string, name: string): string =>
      weighted("LayerNormalization", x, name, { epsilon: { float: epsilon } }),
    gelu: (x: string): string => node("com.microsoft.Gelu", [x]),
    /** Reshaped to `dims`, and then transposed. */
    turned: (x: string, dims: number[], perm: number[]): string =>
      node("Transpose", [reshaped(x, ...dims)], { perm }),
    /** From `start` up to `end`, along the first axis. */
    rows: (x: string, start: number, end: number): string =>
      node("Slice", [x, integers(start), integers(end), integers(0)]),
  };
}
