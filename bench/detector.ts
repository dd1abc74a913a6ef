import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { copyFile, mkdir, mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import type { Picture } from "../src/contracts/vision.ts";
import { InputError } from "../src/core/errors.ts";
import { see } from "../src/features/vision/sight/see.ts";
import { loadVision } from "../src/features/vision/stages.ts";
import { cacheFolder } from "../src/io/folders.ts";
import { startWorker } from "../src/io/worker.ts";
import { median, quantile } from "../src/math/numbers.ts";
import { deadLeaves } from "../src/models/detr/dead-leaves.ts";
import { prepareDetr } from "../src/models/detr/files.ts";
import { createHub } from "../src/models/hub.ts";
import { planFor } from "../src/setup/profile.ts";
import { type Benchmark, type BenchScope, share } from "./benchmark.ts";
import { cocoPhotos } from "./coco.ts";
import { measureSlowdown } from "./slowdown.ts";
import type { StockMethods } from "./stock-detector/worker.ts";

const PEER = join(import.meta.dirname, "stock-detector");
const DRAWN_FRAMES = 8;

async function installPeer(): Promise<void> {
  if (existsSync(join(PEER, "node_modules/@huggingface/transformers"))) return;
  process.stderr.write("Installing transformers.js in bench/stock-detector\n");
  await promisify(execFile)("npm", ["ci", "--ignore-scripts"], { cwd: PEER }).catch(() => {
    throw new InputError(`transformers.js could not be installed. Run "npm ci --ignore-scripts" in ${PEER}.`);
  });
}

/** transformers.js with the same checkpoint in 32 bits, which is what it loads in Node unless told otherwise. */
async function startStock({ config, signal }: BenchScope) {
  await installPeer();
  const { threads, models } = planFor(config);
  const [model = ""] = models.objects;
  const hub = createHub({ cache: cacheFolder(), signal, offline: config.offline });
  const { graph } = await prepareDetr(model, { hub, threads, signal }, 32);
  const folder = await mkdtemp(join(tmpdir(), "stock-detector-"));
  try {
    await mkdir(join(folder, "onnx"));
    await copyFile(graph, join(folder, "onnx/model.onnx"));
    for (const file of ["config.json", "preprocessor_config.json"]) {
      await copyFile(await hub.file(model, file), join(folder, file));
    }
    const entry = new URL("./stock-detector/worker.ts", import.meta.url);
    return await startWorker<StockMethods>({ name: "stock detector", entry, settings: { folder }, signal });
  } finally {
    await rm(folder, { recursive: true });
  }
}

async function timed<T>(work: () => Promise<T>): Promise<[ms: number, result: T]> {
  const startedAt = performance.now();
  const result = await work();
  return [performance.now() - startedAt, result];
}

export const detector: Benchmark = {
  about:
    "A live frame's time against transformers.js, and what watching costs a reply (--data gives it photos)",
  async run(scope) {
    const { data, signal } = scope;
    const pictures: Picture[] = data
      ? await Array.fromAsync(cocoPhotos(data), ({ picture }) => picture)
      : Array.from({ length: DRAWN_FRAMES }, (_, seed) => deadLeaves(100 + seed, 640, 480));
    const vision = await loadVision(scope);
    const stock = await startStock(scope);

    // The three take turns, so that a change in the machine's load costs each alike.
    async function trial(picture: Picture) {
      const [frameMs, live] = await timed(() => see(picture, vision, "live", signal));
      const [fineMs, fine] = await timed(() => see(picture, vision, "fine", signal));
      const [stockMs, theirs] = await timed(() => stock.request("detect", picture, signal));
      const labels = (objects: { label: string }[]): string[] => objects.map(({ label }) => label);
      return { frameMs, fineMs, stockMs, live: labels(live), fine: labels(fine), stock: labels(theirs) };
    }
    await trial(pictures[0] as Picture);
    const trials: Awaited<ReturnType<typeof trial>>[] = [];
    for (const picture of pictures) trials.push(await trial(picture));
    for (const one of trials) scope.record(one);

    const watching = await measureSlowdown(scope, pictures);

    const times = (key: "frameMs" | "fineMs" | "stockMs"): number[] => trials.map((one) => one[key]);
    const named = trials.flatMap((one) => [...new Set(one.stock)].map((label) => one.live.includes(label)));
    return {
      frames: trials.length,
      frameMs: median(times("frameMs")),
      frameP95Ms: quantile(times("frameMs"), 0.95),
      fineMs: median(times("fineMs")),
      stockMs: median(times("stockMs")),
      stockRatio: median(times("frameMs")) / median(times("stockMs")),
      ...watching,
      ...(data && { stockLabelsKept: share(named, Boolean) }),
    };
  },
};
