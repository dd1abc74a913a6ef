import { openCheckpoint } from "../onnx/checkpoint.ts";
import { readTrained } from "../onnx/dense.ts";
import { openDecoder } from "../onnx/llama/decoder.ts";
import { buildDecoder, headOf, SIZE } from "../onnx/llama/graph.ts";
import { readConfig } from "../onnx/model.ts";
import { CONFIG, TEXT_MODEL } from "../onnx/smolvlm/config.ts";
import { openSight, type Sight } from "./sight.ts";

export interface NetworkFiles {
  config: string;
  weights: string;
  adapter: string;
}

export interface Network {
  embed(token: number): Float32Array;
  /** Only where its base is a SmolVLM. */
  see?: Sight;
  /** Begins a text. Each call reads on in it, and gives the function that scores a token as the next. */
  begin(): (embeddings: readonly Float32Array[]) => Promise<(token: number) => number>;
}

export async function loadNetwork(files: NetworkFiles, threads: number): Promise<Network> {
  const vlm = await readConfig(files.config, CONFIG);
  const size = vlm?.text_config ?? (await readConfig(files.config, SIZE));
  if (!size) throw new Error("its base is neither a plain Llama, such as SmolLM2, nor a SmolVLM");
  const prefix = vlm ? TEXT_MODEL : "model";
  // It stays open, since a token's rows are read from it when needed.
  const base = await openCheckpoint(files.weights);
  const adapter = await readTrained(files.adapter, `${prefix}.layers.0.self_attn.q_proj.down`);
  const empty = await openDecoder(buildDecoder(size, base, { prefix, bits: 4, adapter }), size, threads);
  const head = headOf(base, prefix);

  return {
    embed: (token) => base.row(`${prefix}.embed_tokens.weight`, token),
    see: vlm && (await openSight(vlm, base, threads)),
    begin() {
      let text = empty;
      return async (embeddings) => {
        const reading = await text.read(embeddings);
        text = reading;
        return (token) =>
          base.row(head, token).reduce((sum, weight, at) => sum + weight * (reading.hidden[at] as number), 0);
      };
    },
  };
}
