import type { Graph } from "../onnx/graph.ts";
import type { Weight, Weights } from "../onnx/weights.ts";

/** Every size of Whisper has heads of this width. */
export const HEAD_WIDTH = 64;

/** Rounds a matrix to whole numbers from -127 to 127, with one scale for each row or for each column. */
export function quantise({ dims: [rows = 0, columns = 0], data }: Weight, each: "row" | "column") {
  const groupOf = (i: number): number => (each === "row" ? Math.floor(i / columns) : i % columns);
  const scales = new Float32Array(each === "row" ? rows : columns).fill(1e-12);
  const levels = new Int8Array(data.length);
  for (let i = 0; i < data.length; i++) {
    const group = groupOf(i);
    scales[group] = Math.max(scales[group] as number, Math.abs(data[i] as number) / 127);
  }
  for (let i = 0; i < data.length; i++) {
    levels[i] = Math.round((data[i] as number) / (scales[groupOf(i)] as number));
  }
  return { levels, scales };
}

export function transposed({ dims: [rows = 0, columns = 0], data }: Weight): Weight {
  const result = new Float32Array(data.length);
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      result[column * rows + row] = data[row * columns + column] as number;
    }
  }
  return { dims: [columns, rows], data: result };
}

/** The pieces of a transformer, over values shaped [positions, width]. */
export function createLayers(graph: Graph, weights: Weights, width: number) {
  const { node, constant } = graph;
  const shape = (...dims: number[]): string => constant(BigInt64Array.from(dims, BigInt));
  const weight = (name: string): string => {
    const { data, dims } = weights(name);
    return constant(data, dims);
  };

  /** Multiplies by a matrix held in 8 bits, since reading the weights is most of a decoding step. */
  function project(x: string, matrix: Weight): string {
    const { levels, scales } = quantise(matrix, "column");
    // Unsigned, because the products of signed weights overflow on processors with no more than AVX2.
    const unsigned = new Uint8Array(levels.buffer).map((level) => level ^ 128);
    return node("com.microsoft.DynamicQuantizeMatMul", [
      x,
      constant(unsigned, matrix.dims),
      constant(scales),
      constant(new Uint8Array(scales.length).fill(128)),
    ]);
  }

  function linear(x: string, name: string): string {
    const product = project(x, weights(`${name}.weight`));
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
    project,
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
