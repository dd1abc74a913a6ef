import { readCheckpoint } from "../onnx/checkpoint.ts";
import { readTrained } from "../onnx/dense.ts";
import { openDecoder } from "../onnx/llama/decoder.ts";
import { buildDecoder, headOf, SIZE } from "../onnx/llama/graph.ts";
import { readConfig } from "../onnx/model.ts";

export interface NetworkFiles {
  config: string;
  weights: string;
  adapter: string;
}

export interface Network {
  embed(token: number): Float32Array;
  /** Begins a text. Each call reads on in it, and gives the function that scores a token as the next. */
  begin(): (embeddings: readonly Float32Array[]) => Promise<(token: number) => number>;
}

export async function loadNetwork(files: NetworkFiles, threads: number): Promise<Network> {
  const size = await readConfig(files.config, SIZE);
  if (!size) throw new Error("its base is not a plain Llama, such as SmolLM2");
  const base = await readCheckpoint(files.weights);
  const adapter = await readTrained(files.adapter, "model.layers.0.self_attn.q_proj.down");
  const graph = buildDecoder(size, base, { prefix: "model", bits: 4, adapter });
  const empty = await openDecoder(graph, size, threads);
  const inputs = base.get("model.embed_tokens.weight").data;
  const outputs = base.get(headOf(base, "model")).data;
  const width = size.hidden_size;

  return {
    embed: (token) => inputs.slice(token * width, (token + 1) * width),
    begin() {
      let text = empty;
      return async (embeddings) => {
        const reading = await text.read(embeddings);
        text = reading;
        return (token) =>
          reading.hidden.reduce((sum, value, at) => sum + value * (outputs[token * width + at] as number), 0);
      };
    },
  };
}
