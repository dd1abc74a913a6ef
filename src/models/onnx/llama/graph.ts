// A Llama that takes embeddings and not tokens, which llama.cpp's bindings cannot, so that a picture's encoder or a
// planner's head can write some.

import { z } from "zod";
import { type Bits, blockLinear } from "../blocks.ts";
import type { Checkpoint } from "../checkpoint.ts";
import { transposed } from "../eight-bits.ts";
import { createGraph } from "../graph.ts";

export const SIZE = z.object({
  model_type: z.literal("llama"),
  hidden_size: z.number(),
  num_hidden_layers: z.number(),
  num_attention_heads: z.number(),
  num_key_value_heads: z.number(),
  rms_norm_eps: z.number(),
  rope_theta: z.number().optional(),
  rope_parameters: z.object({ rope_theta: z.number(), rope_type: z.literal("default") }).optional(),
  rope_scaling: z.null().optional(),
});
export type Size = z.output<typeof SIZE>;

export interface DecoderOptions {
  /** What the weights' names begin with: "model" in a plain Llama. */
  prefix: string;
  bits: Bits;
  /** A `down` and an `up` matrix for each linear layer, named as the layer is. */
  adapter?: Checkpoint;
  /** Adds the output `logits`, over the whole vocabulary. */
  hasHead?: boolean;
}

/** The name of the weight that turns a hidden state into each token's logit. */
export const headOf = (base: Checkpoint, prefix: string): string =>
  base.has("lm_head.weight") ? "lm_head.weight" : `${prefix}.embed_tokens.weight`;

/**
 * In: n `embeddings`, the `cos` and `sin` of their places [n, 1, head width], a `mask` [n, past + n], and each layer's
 * past keys and values. Out: the `hidden` state of the last, and the keys and values with these added.
 */
export function buildDecoder(size: Size, base: Checkpoint, options: DecoderOptions): Uint8Array {
  const { prefix, bits, adapter, hasHead } = options;
  const graph = createGraph();
  const { node, input, constant, integers, stored } = graph;
  const { hidden_size: width, num_attention_heads: heads, num_key_value_heads: groups } = size;
  const headWidth = width / heads;

  const [cos, sin, mask] = [input("cos", "float32"), input("sin", "float32"), input("mask", "float32")];
  const swapped = constant(
    Int32Array.from({ length: headWidth }, (_, at) => (at + headWidth / 2) % headWidth),
  );

  function linear(x: string, name: string): string {
    const product = blockLinear(graph, x, base.get(`${name}.weight`), bits);
    if (!adapter) return product;
    const tuned = ["down", "up"].reduce(
      (y, part) => node("MatMul", [y, stored(transposed(adapter.get(`${name}.${part}`)))]),
      x,
    );
    return node("Add", [product, tuned]);
  }

  const norm = (x: string, name: string): string =>
    node("SimplifiedLayerNormalization", [x, stored(base.get(`${name}.weight`))], {
      epsilon: { float: size.rms_norm_eps },
    });
  const split = (x: string, count: number): string => node("Reshape", [x, integers(-1, count, headWidth)]);
  const turned = (x: string): string =>
    node("Add", [node("Mul", [x, cos]), node("Mul", [node("Gather", [x, swapped], { axis: 2 }), sin])]);
  /** Shaped [groups, heads of a group, positions, head width], so that a group's heads share its keys. */
  const grouped = (x: string, each: number): string =>
    node("Transpose", [node("Reshape", [x, integers(-1, groups, each, headWidth)])], { perm: [1, 2, 0, 3] });

  function attend(x: string, name: string, layer: number): string {
    const cached = (kind: string, fresh: string): string => {
      const all = node("Concat", [input(`past.${kind}.${layer}`, "float32"), grouped(fresh, 1)], { axis: 2 });
      graph.output(`next.${kind}.${layer}`, all);
      return all;
    };
    const queries = grouped(turned(split(linear(x, `${name}.q_proj`), heads)), heads / groups);
    const keys = cached("keys", turned(split(linear(x, `${name}.k_proj`), groups)));
    const values = cached("values", linear(x, `${name}.v_proj`));
    const scores = node("com.microsoft.FusedMatMul", [queries, keys], {
      alpha: { float: headWidth ** -0.5 },
      transB: 1,
    });
    const mixed = node("MatMul", [node("Softmax", [node("Add", [scores, mask])]), values]);
    const joined = node("Reshape", [node("Transpose", [mixed], { perm: [2, 0, 1, 3] }), integers(-1, width)]);
    return linear(joined, `${name}.o_proj`);
  }

  let x = input("embeddings", "float32");
  for (let layer = 0; layer < size.num_hidden_layers; layer++) {
    const name = `${prefix}.layers.${layer}`;
    x = node("Add", [x, attend(norm(x, `${name}.input_layernorm`), `${name}.self_attn`, layer)]);
    const normed = norm(x, `${name}.post_attention_layernorm`);
    const gate = linear(normed, `${name}.mlp.gate_proj`);
    const inner = node("Mul", [
      node("Mul", [gate, node("Sigmoid", [gate])]),
      linear(normed, `${name}.mlp.up_proj`),
    ]);
    x = node("Add", [x, linear(inner, `${name}.mlp.down_proj`)]);
  }
  const hidden = norm(node("Gather", [x, constant(Int32Array.of(-1))]), `${prefix}.norm`);
  graph.output("hidden", hidden);
  if (hasHead) graph.output("logits", blockLinear(graph, hidden, base.get(headOf(base, prefix)), 8));
  return graph.encode();
}
