import { createAttention } from "../attention.ts";
import { blockLinear } from "../blocks.ts";
import { type Checkpoint, numbered } from "../checkpoint.ts";
import { createGraph } from "../graph.ts";
import type { VlmConfig } from "./config.ts";

const VISION_MODEL = "model.vision_model";

/** SigLIP and the connector. In: `pixel_values` of one square tile. Out: `tokens`, as the decoder's embeddings. */
export function buildEncoder(config: VlmConfig, checkpoint: Checkpoint): Uint8Array {
  const graph = createGraph();
  const { node, integers, stored } = graph;
  const { hidden_size: width, patch_size: patchPx, ...vision } = config.vision_config;
  const { attend, keys, values } = createAttention(graph, width, vision.num_attention_heads);
  const weight = (name: string): string => stored(checkpoint.get(name));
  const linear = (x: string, name: string): string =>
    node("Add", [blockLinear(graph, x, checkpoint.get(`${name}.weight`), 8), weight(`${name}.bias`)]);
  const norm = (x: string, name: string): string =>
    node("LayerNormalization", [x, weight(`${name}.weight`), weight(`${name}.bias`)], {
      epsilon: { float: vision.layer_norm_eps },
    });
  const shaped = (x: string, ...dims: number[]): string => node("Reshape", [x, integers(...dims)]);

  function attention(x: string, name: string): string {
    const of = (part: string): string => linear(x, `${name}.${part}_proj`);
    return linear(attend(of("q"), keys(of("k")), values(of("v"))), `${name}.out_proj`);
  }

  const embeddings = `${VISION_MODEL}.embeddings`;
  const patches = node(
    "Conv",
    [
      graph.input("pixel_values", "float32"),
      weight(`${embeddings}.patch_embedding.weight`),
      weight(`${embeddings}.patch_embedding.bias`),
    ],
    { strides: [patchPx, patchPx] },
  );
  let x = node("Add", [
    node("Transpose", [shaped(patches, width, -1)], { perm: [1, 0] }),
    weight(`${embeddings}.position_embedding.weight`),
  ]);
  for (const layer of numbered(checkpoint, `${VISION_MODEL}.encoder.layers`, "layer_norm1.weight")) {
    x = node("Add", [x, attention(norm(x, `${layer}.layer_norm1`), `${layer}.self_attn`)]);
    const wide = node("com.microsoft.FastGelu", [
      linear(norm(x, `${layer}.layer_norm2`), `${layer}.mlp.fc1`),
    ]);
    x = node("Add", [x, linear(wide, `${layer}.mlp.fc2`)]);
  }

  // The pixel shuffle: each square of patches is laid out as one row.
  const factor = config.scale_factor;
  const side = vision.image_size / patchPx / factor;
  const grid = shaped(norm(x, `${VISION_MODEL}.post_layernorm`), side, factor, side, factor * width);
  const squares = shaped(node("Transpose", [grid], { perm: [0, 2, 1, 3] }), side ** 2, -1);
  const connector = checkpoint.get("model.connector.modality_projection.proj.weight");
  graph.output("tokens", blockLinear(graph, squares, connector, 8));
  return graph.encode();
}
