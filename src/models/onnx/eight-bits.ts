import type { Graph } from "./graph.ts";
import { ELEMENT_TYPE } from "./schema.ts";
import type { Weight } from "./weights.ts";

/** Rounds a matrix to whole numbers from -127 to 127, with one scale for each row or for each column. */
function quantise({ dims: [rows = 0, columns = 0], data }: Weight, each: "row" | "column") {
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

/** Multiplies by a matrix held in 8 bits, since reading the weights is most of a decoding step. */
export function project({ node, constant }: Graph, x: string, matrix: Weight): string {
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

/** The rows of a table held in 8 bits. */
export function lookUp({ node, constant }: Graph, table: Weight, rows: string): string {
  const { levels, scales } = quantise(table, "row");
  return node("Mul", [
    node("Cast", [node("Gather", [constant(levels, table.dims), rows])], { to: ELEMENT_TYPE.float32 }),
    node("Gather", [constant(scales, [scales.length, 1]), rows]),
  ]);
}
