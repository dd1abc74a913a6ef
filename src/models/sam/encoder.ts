// Built by hand since no published file can be had: the makers give only weights, and others' exports are not to be
// had where this is tested.

import type { Checkpoint } from "../onnx/checkpoint.ts";
import { createGraph } from "../onnx/graph.ts";
import { createLayers } from "../onnx/layers.ts";

interface Stage {
  blockCount: number;
  headCount: number;
  width: number;
  window: number;
}

/** Hiera's stages. Each after the first halves the grid's side and doubles its width. */
export interface Backbone {
  stages: Stage[];
  /** The blocks, counted through all stages, that attend to the whole grid. */
  globalBlocks: number[];
}

const TRUNK = "vision_encoder.backbone";
const PATCH_PX = 4;

/**
 * SAM 2's image encoder, for a square picture whose side is a multiple of 32. Its outputs are the mask decoder's
 * inputs: `coarse` has a row for every 16 pixels square, and `middle` and `fine` are planes at 8 and at 4.
 */
export function buildEncoder(checkpoint: Checkpoint, backbone: Backbone, sidePx: number): Uint8Array {
  const graph = createGraph();
  const { node, constant, integers, input, output } = graph;
  const { add, gelu, linear, norm, reshaped, turned, weight, weighted } = createLayers(
    graph,
    checkpoint,
    1e-6,
  );

  /** The greatest of each four cells, in grids shaped [count, side, side, width]. */
  const pooled = (x: string, side: number, width: number): string =>
    node("ReduceMax", [reshaped(x, -1, side / 2, 2, side / 2, 2, width)], { axes: [2, 4], keepdims: 0 });

  /** Attention within each window of a grid, which is padded to hold them whole. */
  function attention(
    x: string,
    name: string,
    side: number,
    window: number,
    stage: Stage,
    pools: boolean,
  ): string {
    const { width, headCount } = stage;
    const across = Math.ceil(side / window);
    const padding = across * window - side;
    const padded = padding ? node("Pad", [x, integers(0, 0, 0, 0, 0, padding, padding, 0)]) : x;
    const windows = turned(padded, [across, window, across, window, -1], [0, 2, 1, 3, 4]);
    const all = linear(reshaped(windows, across ** 2, window ** 2, -1), `${name}.qkv`);
    const part = (i: number): string =>
      node("Slice", [all, integers(i * width), integers((i + 1) * width), integers(2)]);
    const heads = (value: string, perm: number[]): string =>
      turned(value, [across ** 2, -1, headCount, width / headCount], perm);
    const queries = heads(pools ? pooled(part(0), window, width) : part(0), [0, 2, 1, 3]);
    const alpha = { float: (width / headCount) ** -0.5 };
    const scores = node("com.microsoft.FusedMatMul", [queries, heads(part(1), [0, 2, 3, 1])], { alpha });
    const mixed = node("MatMul", [node("Softmax", [scores]), heads(part(2), [0, 2, 1, 3])]);

    const [span, kept] = pools ? [window / 2, side / 2] : [window, side];
    const joined = turned(mixed, [across, across, headCount, span, span, -1], [0, 3, 1, 4, 2, 5]);
    const grid = reshaped(joined, 1, across * span, across * span, width);
    const cut = padding ? node("Slice", [grid, integers(0, 0), integers(kept, kept), integers(1, 2)]) : grid;
    return linear(cut, `${name}.proj`);
  }

  let side = sidePx / PATCH_PX;
  const tile = checkpoint.get(`${TRUNK}.pos_embed_window`);
  const [, firstWidth = 0, tileSide = 0] = tile.dims;
  const positions = add(
    node("Resize", [weight(`${TRUNK}.pos_embed`), "", "", integers(1, firstWidth, side, side)], {
      mode: "cubic",
    }),
    node("Tile", [graph.stored(tile), integers(1, 1, side / tileSide, side / tileSide)]),
  );
  const patches = weighted("Conv", input("pixel_values", "float32"), `${TRUNK}.patch_embed.projection`, {
    strides: [PATCH_PX, PATCH_PX],
    pads: [3, 3, 3, 3],
  });
  let x = turned(add(patches, positions), [1, firstWidth, side, side], [0, 2, 3, 1]);
  let block = 0;
  const [fine = "", middle = "", coarse = "", coarsest = ""] = backbone.stages.map((stage, depth, stages) => {
    for (let i = 0; i < stage.blockCount; i++, block++) {
      const name = `${TRUNK}.blocks.${block}`;
      const before = i === 0 ? stages[depth - 1] : undefined;
      const window = backbone.globalBlocks.includes(block) ? side : (before ?? stage).window;
      const normed = norm(x, `${name}.layer_norm1`);
      const kept = before ? pooled(linear(normed, `${name}.proj`), side, stage.width) : x;
      x = add(kept, attention(normed, `${name}.attn`, side, window, stage, before !== undefined));
      const wide = gelu(linear(norm(x, `${name}.layer_norm2`), `${name}.mlp.proj_in`));
      x = add(x, linear(wide, `${name}.mlp.proj_out`));
      if (before) side /= 2;
    }
    const planes = node("Transpose", [x], { perm: [0, 3, 1, 2] });
    return weighted("Conv", planes, `vision_encoder.neck.convs.${stages.length - 1 - depth}`);
  });

  const doubled = node("Resize", [coarsest, "", constant(Float32Array.of(1, 1, 2, 2))], { mode: "nearest" });
  const cells = turned(add(coarse, doubled), [-1, (2 * side) ** 2], [1, 0]);
  // A still picture has no earlier frame to remember, and no earlier mask.
  const blank = add(
    reshaped(weight("no_memory_embedding"), 1, -1),
    weight("prompt_encoder.no_mask_embed.weight"),
  );
  output("coarse", add(cells, blank));
  output("middle", weighted("Conv", middle, "mask_decoder.conv_s1"));
  output("fine", weighted("Conv", fine, "mask_decoder.conv_s0"));
  return graph.encode();
}
