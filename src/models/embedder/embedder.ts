import { createHash } from "node:crypto";
import { readFile, stat, writeFile } from "node:fs/promises";
import { startWorker } from "../../io/worker.ts";
import type { Embedder } from "../../vocabulary/models.ts";
import type { ModelSetup } from "../hub.ts";
import type { Encoder, EncoderSettings } from "./encoder.ts";

/** A batch this large is a list of examples that the next start will ask for again, never a person's words. */
const KEPT_FROM = 24;

export async function loadEmbedder(
  model: string,
  { hub, threads, signal, onCrash }: ModelSetup,
): Promise<Embedder> {
  const settings: EncoderSettings = {
    weights: await hub.file(model, "onnx/model_quantized.onnx"),
    tokenizer: await hub.file(model, "tokenizer.json"),
    tokenizerConfig: await hub.file(model, "tokenizer_config.json"),
    threads,
  };
  const entry = new URL("./worker.ts", import.meta.url);
  const worker = await startWorker<Encoder>({ name: "embedder", entry, settings, signal, onCrash });
  const { mtimeMs } = await stat(settings.weights);

  return {
    async embed(texts, abort) {
      if (texts.length < KEPT_FROM) return worker.request("embed", texts, abort);
      const key = createHash("sha256")
        .update(JSON.stringify([model, mtimeMs, texts]))
        .digest("hex");
      const file = await hub.derived(`embeddings-${key.slice(0, 24)}.f32`, async (path) => {
        await writeFile(path, await worker.request("embed", texts, abort));
      });
      const all = new Float32Array(new Uint8Array(await readFile(file)).buffer);
      const size = all.length / texts.length;
      return texts.map((_, index) => all.subarray(index * size, (index + 1) * size));
    },
  };
}
