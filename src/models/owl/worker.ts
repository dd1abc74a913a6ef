import { readFile } from "node:fs/promises";
import { Tokenizer } from "@huggingface/tokenizers";
import type { Picture } from "../../contracts/vision.ts";
import { importRuntime } from "../../io/runtimes.ts";
import { serve } from "../../io/worker-child.ts";
import { type Channels, inputOf } from "../onnx/pixels.ts";
import { openSession } from "../onnx/session.ts";

export interface OwlSettings {
  graph: string;
  tokenizer: string;
  tokenizerConfig: string;
  channels: Channels;
  threads: number;
}

/** OWL-ViT's text encoder has this many positions. It reads its answer at the last token, so that is kept. */
const MOST_TOKENS = 16;

async function load(settings: OwlSettings) {
  const json = async (file: string): Promise<object> => JSON.parse(await readFile(file, "utf8"));
  const tokenizer = new Tokenizer(await json(settings.tokenizer), await json(settings.tokenizerConfig));
  const session = await openSession(settings.graph, settings.threads);
  const { Tensor } = await importRuntime("onnxruntime-node");
  const row = (values: number[]) =>
    new Tensor("int64", BigInt64Array.from(values, BigInt), [1, values.length]);

  return {
    /** For each patch, a logit, and a box's centre and size as shares of the picture. */
    async run({ picture, name }: { picture: Picture; name: string }) {
      const all: number[] = tokenizer.encode(name).ids;
      const ids = all.toSpliced(MOST_TOKENS - 1, Math.max(0, all.length - MOST_TOKENS));
      const text = { input_ids: row(ids), attention_mask: row(ids.map(() => 1)) };
      const feeds = { ...text, ...(await inputOf(picture, settings.channels)) };
      const { logits, pred_boxes } = await session.run(feeds, ["logits", "pred_boxes"]);
      return { logits: logits?.data as Float32Array, boxes: pred_boxes?.data as Float32Array };
    },
  };
}

export type OwlMethods = Awaited<ReturnType<typeof load>>;

serve(load);
