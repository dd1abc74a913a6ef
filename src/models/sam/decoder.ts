import { createAttention } from "../onnx/attention.ts";
import { type Checkpoint, numbered } from "../onnx/checkpoint.ts";
import { createGraph } from "../onnx/graph.ts";
import { createLayers } from "../onnx/layers.ts";

const DECODER = "mask_decoder";
/** The rows of `point_embed` that mark a box's corners. */
const CORNERS = [2, 4] as const;
/** The token that answers a prompt with one meaning, such as a box. Before it come those of presence and quality. */
const MASK_TOKEN = 2;

/**
 * SAM 2's prompt encoder and mask decoder, for one box. `corners` is its top left and its bottom right, as shares of
 * the picture. `logits` covers the whole picture, with a cell for every 4 pixels square.
 */
export function buildDecoder(checkpoint: Checkpoint, headCount: number, sidePx: number): Uint8Array {
  const graph = createGraph();
  const { node, constant, input, output } = graph;
  const { add, gelu, linear, norm, reshaped, rows, turned, weight, weighted } = createLayers(
    graph,
    checkpoint,
  );
  const side = sidePx / 16;
  const joined = (axis: number, ...parts: string[]): string => node("Concat", parts, { axis });
  const relu = (x: string): string => node("Relu", [x]);

  function waves(points: string, name: string): string {
    const centred = node("Sub", [points, constant(Float32Array.of(0.5))]);
    const turns = node("MatMul", [centred, weight(`${name}.positional_embedding`)]);
    const angles = node("Mul", [turns, constant(Float32Array.of(4 * Math.PI))]);
    return joined(1, node("Sin", [angles]), node("Cos", [angles]));
  }

  function attention(name: string, queries: string, keys: string, values: string): string {
    const heads = createAttention(graph, checkpoint.get(`${name}.q_proj.bias`).data.length, headCount);
    const mixed = heads.attend(
      linear(queries, `${name}.q_proj`),
      heads.keys(linear(keys, `${name}.k_proj`)),
      heads.values(linear(values, `${name}.v_proj`)),
    );
    return linear(mixed, `${name}.o_proj`);
  }

  function feedForward(x: string, name: string): string {
    const hidden = [`${name}.proj_in`, ...numbered(checkpoint, `${name}.layers`, "weight")];
    return linear(
      hidden.reduce((value, layer) => relu(linear(value, layer)), x),
      `${name}.proj_out`,
    );
  }

  const centres = Array.from({ length: side ** 2 }, (_, i) => [i % side, Math.floor(i / side)]).flat();
  const grid = constant(
    Float32Array.from(centres, (cell) => (cell + 0.5) / side),
    [side ** 2, 2],
  );
  const places = waves(grid, "shared_image_embedding");
  const corners = add(input("corners", "float32"), constant(Float32Array.of(0.5 / sidePx)));
  const prompt = joined(
    0,
    ...["obj_score_token", "iou_token", "mask_tokens"].map((name) => weight(`${DECODER}.${name}.weight`)),
    add(
      waves(corners, "prompt_encoder.shared_embedding"),
      rows(weight("prompt_encoder.point_embed.weight"), ...CORNERS),
    ),
    weight("prompt_encoder.not_a_point_embed.weight"),
  );

  let [tokens, cells] = [prompt, input("coarse", "float32")];
  const gathered = (name: string, placed: string): string =>
    add(tokens, attention(name, add(tokens, prompt), placed, cells));
  for (const [depth, layer] of numbered(
    checkpoint,
    `${DECODER}.transformer.layers`,
    "layer_norm1.weight",
  ).entries()) {
    const asking = depth === 0 ? tokens : add(tokens, prompt);
    const own = attention(`${layer}.self_attn`, asking, asking, tokens);
    const placed = add(cells, places);
    tokens = norm(depth === 0 ? own : add(tokens, own), `${layer}.layer_norm1`);
    tokens = norm(gathered(`${layer}.cross_attn_token_to_image`, placed), `${layer}.layer_norm2`);
    tokens = norm(add(tokens, feedForward(tokens, `${layer}.mlp`)), `${layer}.layer_norm3`);
    const spread = attention(`${layer}.cross_attn_image_to_token`, placed, add(tokens, prompt), tokens);
    cells = norm(add(cells, spread), `${layer}.layer_norm4`);
  }
  tokens = gathered(`${DECODER}.transformer.final_attn_token_to_image`, add(cells, places));
  const token = norm(
    rows(tokens, MASK_TOKEN, MASK_TOKEN + 1),
    `${DECODER}.transformer.layer_norm_final_attn`,
  );

  const doubled = (x: string, name: string, detail: string): string =>
    add(weighted("ConvTranspose", x, `${DECODER}.${name}`, { strides: [2, 2] }), input(detail, "float32"));
  const middle = doubled(turned(cells, [1, side, side, -1], [0, 3, 1, 2]), "upscale_conv1", "middle");
  const normed = weighted(
    "LayerNormalization",
    node("Transpose", [middle], { perm: [0, 2, 3, 1] }),
    `${DECODER}.upscale_layer_norm`,
    {
      epsilon: { float: 1e-6 },
    },
  );
  const fine = gelu(
    doubled(node("Transpose", [gelu(normed)], { perm: [0, 3, 1, 2] }), "upscale_conv2", "fine"),
  );
  const filter = feedForward(token, `${DECODER}.output_hypernetworks_mlps.0`);
  output("logits", node("MatMul", [filter, reshaped(fine, -1, (4 * side) ** 2)]));
  return graph.encode();
}
