// Built by hand since no published file can be had: the makers give only weights, and others' exports are not to be
// had where this is tested. The layers stay in floats: 8 bits save a third of the time, and can halve a score.

import { createAttention } from "../onnx/attention.ts";
import { type Checkpoint, numbered } from "../onnx/checkpoint.ts";
import { lookUp } from "../onnx/eight-bits.ts";
import { createGraph, type Graph } from "../onnx/graph.ts";
import { createLayers } from "../onnx/layers.ts";

/** CLIP's transformer, over `x` shaped [positions, width]. `bias` hides positions from each other. */
function encoder(
  graph: Graph,
  checkpoint: Checkpoint,
  tower: string,
  headCount: number,
  x: string,
  bias?: string,
) {
  const { add, linear, norm } = createLayers(graph, checkpoint);
  const width = checkpoint.get(`${tower}.encoder.layers.0.layer_norm1.bias`).data.length;
  const { attend, keys, values } = createAttention(graph, width, headCount);
  return numbered(checkpoint, `${tower}.encoder.layers`, "layer_norm1.weight").reduce((before, layer) => {
    const through = (value: string, part: string): string => linear(value, `${layer}.${part}`);
    const normed = norm(before, `${layer}.layer_norm1`);
    const of = (part: string): string => through(normed, `self_attn.${part}_proj`);
    const mixed = add(
      before,
      through(attend(of("q"), keys(of("k")), values(of("v")), bias), "self_attn.out_proj"),
    );
    const wide = through(norm(mixed, `${layer}.layer_norm2`), "mlp.fc1");
    const gated = graph.node("com.microsoft.QuickGelu", [wide], { alpha: { float: 1.702 } });
    return add(mixed, through(gated, "mlp.fc2"));
  }, x);
}

/** Each patch's box starts as the patch's size, centred on its lower right corner. These are logits. */
function boxBias(side: number): Float32Array {
  const logit = (share: number): number => Math.log(share + 1e-4) - Math.log1p(1e-4 - share);
  const cells = Array.from({ length: side ** 2 }, (_, i) => [(i % side) + 1, Math.floor(i / side) + 1, 1, 1]);
  return Float32Array.from(cells.flat(), (count) => logit(count / side));
}

/**
 * All of OWL-ViT that does not depend on the name. For each patch it gives a box, as centre and size from 0 to 1, and
 * a row of `weights` and a `shift`: a name's logit is its vector times the row, plus the shift.
 */
export function buildPictureGraph(checkpoint: Checkpoint, headCount: number): Uint8Array {
  const graph = createGraph();
  const { node, constant, input, output } = graph;
  const { add, gelu, linear, norm, rows, turned, weight } = createLayers(graph, checkpoint);
  const tower = "owlvit.vision_model";
  const kernel = checkpoint.get(`${tower}.embeddings.patch_embedding.weight`);
  const [width = 0, , patchPx = 0] = kernel.dims;
  const [count = 0] = checkpoint.get(`${tower}.embeddings.position_embedding.weight`).dims;

  const grid = node("Conv", [input("pixel_values", "float32"), graph.stored(kernel)], {
    strides: [patchPx, patchPx],
  });
  const whole = constant(checkpoint.get(`${tower}.embeddings.class_embedding`).data, [1, width]);
  const tokens = node("Concat", [whole, turned(grid, [width, count - 1], [1, 0])], { axis: 0 });
  const placed = norm(
    add(tokens, weight(`${tower}.embeddings.position_embedding.weight`)),
    `${tower}.pre_layernorm`,
  );
  const encoded = norm(encoder(graph, checkpoint, tower, headCount, placed), `${tower}.post_layernorm`);
  const patches = norm(node("Mul", [rows(encoded, 1, count), rows(encoded, 0, 1)]), "layer_norm");

  const scale = add(node("Elu", [linear(patches, "class_head.logit_scale")]), constant(Float32Array.of(1)));
  output("weights", node("Mul", [node("LpNormalization", [linear(patches, "class_head.dense0")]), scale]));
  output("shifts", node("Mul", [linear(patches, "class_head.logit_shift"), scale]));
  const hidden = gelu(linear(gelu(linear(patches, "box_head.dense0")), "box_head.dense1"));
  const bias = constant(boxBias(Math.sqrt(count - 1)), [count - 1, 4]);
  output("boxes", node("Sigmoid", [add(linear(hidden, "box_head.dense2"), bias)]));
  return graph.encode();
}

/** A name's `vector`, of unit length, from its `tokens`. It is read at the last, which must be the closing one. */
export function buildNameGraph(checkpoint: Checkpoint, headCount: number): Uint8Array {
  const graph = createGraph();
  const { node, constant, integers, input, output } = graph;
  const { add, linear, norm, rows } = createLayers(graph, checkpoint);
  const tower = "owlvit.text_model";
  const positions = checkpoint.get(`${tower}.embeddings.position_embedding.weight`);
  const [most = 0] = positions.dims;

  const tokens = input("tokens", "int32");
  const count = node("Reshape", [node("Shape", [tokens]), integers(1)]);
  const first = (table: string, axis: number): string =>
    node("Slice", [table, integers(0), count, integers(axis)]);
  const later = Float32Array.from({ length: most ** 2 }, (_, i) => (i % most > i / most ? -Infinity : 0));
  const words = lookUp(graph, checkpoint.get(`${tower}.embeddings.token_embedding.weight`), tokens);
  const placed = add(words, first(graph.stored(positions), 0));
  const encoded = encoder(
    graph,
    checkpoint,
    tower,
    headCount,
    placed,
    first(first(constant(later, [most, most]), 0), 1),
  );
  const last = norm(rows(encoded, -1, most), `${tower}.final_layer_norm`);
  output("vector", node("LpNormalization", [linear(last, "owlvit.text_projection")]));
  return graph.encode();
}
