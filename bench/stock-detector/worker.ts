import { createRequire } from "node:module";
import { basename, dirname } from "node:path";
import type { Picture } from "../../src/contracts/vision.ts";
import { serve } from "../../src/io/worker-child.ts";

/** As much of transformers.js as is used here. Its own types are absent until this package is installed. */
interface Transformers {
  env: { localModelPath: string; allowRemoteModels: boolean };
  RawImage: new (data: Uint8Array, width: number, height: number, channels: 3) => object;
  pipeline(task: "object-detection", model: string): Promise<(image: object) => Promise<{ label: string }[]>>;
}

/** Nothing is set but where the model is. */
async function load({ folder }: { folder: string }) {
  const { env, pipeline, RawImage }: Transformers = createRequire(import.meta.url)(
    "@huggingface/transformers",
  );
  env.localModelPath = dirname(folder);
  env.allowRemoteModels = false;
  const detect = await pipeline("object-detection", basename(folder));
  return { detect: ({ rgb, width, height }: Picture) => detect(new RawImage(rgb, width, height, 3)) };
}

export type StockMethods = Awaited<ReturnType<typeof load>>;

serve(load);
