import { z } from "zod";
import { SIZE } from "../llama/graph.ts";

/** As much of a SmolVLM's config.json as is needed. */
export const CONFIG = z.object({
  model_type: z.enum(["idefics3", "smolvlm"]),
  /** This many patches along each side become one token. */
  scale_factor: z.int().positive(),
  text_config: SIZE,
  vision_config: z.object({
    hidden_size: z.int().positive(),
    num_attention_heads: z.int().positive(),
    image_size: z.int().positive(),
    patch_size: z.int().positive(),
    layer_norm_eps: z.number().default(1e-6),
    hidden_act: z.literal("gelu_pytorch_tanh").optional(),
  }),
});
export type VlmConfig = z.output<typeof CONFIG>;

/** What the names of the decoder's weights begin with. */
export const TEXT_MODEL = "model.text_model";
