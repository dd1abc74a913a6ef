import type { Graph } from "./graph.ts";
import type { Weight } from "./weights.ts";

export type Bits = 4 | 8;

/** How many weights share a scale. */
const BLOCK: Record<Bits, number> = { 4: 32, 8: 64 };

/** In 4 bits, the rounding that training/adapted.py does too, so that an adapter meets the weights it was trained on. */
function rounded({ data }: Weight, bits: Bits): { levels: Uint8Array; scales: Float32Array } {
  const [size, middle] = [BLOCK[bits], 2 ** (bits - 1)];
  const levels = new Uint8Array((data.length * bits) / 8);
  const scales = new Float32Array(data.length / size);
  for (let block = 0; block < scales.length; block++) {
    let extreme = 0;
    for (let at = block * size; at < (block + 1) * size; at++)
      if (Math.abs(data[at] as number) > Math.abs(extreme)) extreme = data[at] as number;
    const scale = extreme / -middle || 1;
    scales[block] = scale;
    for (let at = block * size; at < (block + 1) * size; at++) {
      const level = Math.min(2 * middle - 1, Math.floor((data[at] as number) / scale + (middle + 0.5)));
      if (bits === 8) levels[at] = level;
      else levels[at >> 1] = (levels[at >> 1] as number) | (level << (4 * (at & 1)));
    }
  }
  return { levels, scales };
}

/**
 * Multiplies by a matrix, [outputs, inputs], that is rounded block by block. So is `x`, so that the few huge values
 * in a transformer cost only their own block its precision.
 */
export function blockLinear({ node, constant }: Graph, x: string, matrix: Weight, bits: Bits): string {
  const [N = 0, K = 0] = matrix.dims;
  const size = BLOCK[bits];
  if (K % size !== 0) throw new Error(`a layer's width of ${K} is not a multiple of ${size}`);
  const { levels, scales } = rounded(matrix, bits);
  return node(
    "com.microsoft.MatMulNBits",
    [x, constant(levels, [N, K / size, (size * bits) / 8]), constant(scales)],
    { K, N, bits, block_size: size, accuracy_level: 4 },
  );
}
