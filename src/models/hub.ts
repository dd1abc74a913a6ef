import { existsSync } from "node:fs";
import { mkdir, rename, rm, stat, writeFile } from "node:fs/promises";
import { dirname, isAbsolute, join } from "node:path";
import { InputError } from "../core/errors.ts";
import { createDownloader, type DownloadOptions, type Progress } from "../io/download.ts";
import { abandonedParts, partOf } from "../io/parts.ts";
import { type System, unmetNeed } from "../io/platform.ts";
import { hasRuntime, installRuntime, labelOf, type Runtime } from "../io/runtimes.ts";
import { sealAs, stateOf } from "../io/seal.ts";

/** A model's file cannot be had: the hub refused it, or there is no network and no copy. */
export class ModelUnavailable extends InputError {
  override name = "ModelUnavailable";
}

export type { Progress };

/** Gets models by name from Hugging Face, or from a folder. What it has fetched once works offline, and is fetched again if it is damaged. */
export interface Hub {
  /** The local path of one of a model's files. `model` is "owner/name" or an absolute folder. */
  file(model: string, path: string): Promise<string>;
  /** The path of a file computed from a model. `build` writes it, once, to the path that it is given. */
  derived(
    name: string,
    build: (path: string, progress: (done: number, total: number) => void) => Promise<void>,
  ): Promise<string>;
  /**
   * Installs it into the cache, unless it is there or came with Rapport.
   * @internal An install lacks their types, so the built declarations leave this out.
   */
  runtime(name: Runtime): Promise<void>;
  /** Reads through every file that it has given out, and says whether any is damaged. Those are got anew when asked for. */
  findDamage(): Promise<boolean>;
}

export interface HubOptions extends DownloadOptions {
  cache: string;
  /** Use only what is in the cache. */
  offline?: boolean;
  system?: System;
}

/** What every model's loader is given. */
export interface ModelSetup {
  hub: Hub;
  threads: number;
  /** Ends the model's process. */
  signal: AbortSignal;
  onCrash?: (message: string) => void;
}

const NAME = /^\w[\w.-]*\/\w[\w.-]*$/;
/** A refusal is remembered for a day, so that a fallback starts without asking the hub every time. */
const REFUSAL_KEPT_MS = 24 * 3600_000;

/** The commit of each default model that Rapport was tested with, so that a change upstream reaches nobody unasked. */
export const REVISIONS: Record<string, string> = {
  "HuggingFaceTB/SmolLM2-360M-Instruct": "a10cc1512eabd3dde888204e902eca88bddb4951",
  "HuggingFaceTB/SmolLM3-3B": "fcdab600285a1a9288ed2b08a38e2499bb9cca79",
  "HuggingFaceTB/SmolVLM-256M-Instruct": "d039ab0d4b9311b617e8ffec1d06c8464364aeb3",
  "HuggingFaceTB/SmolVLM-500M-Instruct": "753c1752602b5e739af7a7fa6947a635051897a3",
  "Xenova/all-MiniLM-L6-v2": "751bff37182d3f1213fa05d7196b954e230abad9",
  "Xenova/whisper-tiny.en": "79fb389fc764e7c395bd330e9531d9d32ada7049",
  "cross-encoder/ms-marco-MiniLM-L6-v2": "233902d25c440f23af6f7d6e94d2946bac0bee0a",
  "facebook/detr-resnet-50": "1d5f47bd3bdd2c4bbfa585418ffe6da5028b4c0b",
  "facebook/dinov2-small": "ed25f3a31f01632728cabb09d1542f84ab7b0056",
  "facebook/sam2.1-hiera-tiny": "de431c4043854a71d8101e17995dfe596bf101a5",
  "google/owlvit-base-patch32": "cbc355fb364588351c5d51c7f74465e8e7ec6f72",
  "onnx-community/Kokoro-82M-v1.0-ONNX": "1939ad2a8e416c0acfeecc08a694d14ef25f2231",
  "openai/whisper-base": "e37978b90ca9030d5170a5c07aadb050351a65bb",
  "rhasspy/piper-voices": "787e2bde51f316fdd6727dbe37b765f37c766413",
  "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2": "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
};

const statOf = (path: string) => stat(path).catch(() => undefined);

/** This process's own unfinished copy of a file. It takes over one that an ended process left. */
async function partFor(target: string): Promise<string> {
  const own = partOf(target);
  // Another process may take it first, and then this one starts afresh.
  for (const part of await abandonedParts(target)) await rename(part, own).catch(() => {});
  return own;
}

export function createHub(options: HubOptions): Hub {
  const { cache, signal, offline, onProgress } = options;
  const token = process.env.HF_TOKEN;
  const downloader = createDownloader(options, token);
  const working = new Map<string, Promise<void>>();
  const given = new Set<string>();

  function shared(key: string, work: () => Promise<void>): Promise<void> {
    const running = working.get(key) ?? work().finally(() => working.delete(key));
    working.set(key, running);
    return running;
  }

  async function once(target: string, make: (isDamaged: boolean) => Promise<void>): Promise<string> {
    await shared(target, async () => {
      const state = await stateOf(target);
      if (state === "intact") return;
      await mkdir(dirname(target), { recursive: true });
      await make(state === "damaged");
    });
    given.add(target);
    return target;
  }

  /** Not ModelUnavailable, since no lesser model would run either. */
  function requireSystem(runtime: Runtime): void {
    const unmet = unmetNeed(runtime, options.system);
    if (unmet) throw new InputError(unmet);
  }
  const requireSystemFor = (file: string): void =>
    requireSystem(/\.gguf$/i.test(file) ? "node-llama-cpp" : "onnxruntime-node");

  async function install(name: Runtime): Promise<void> {
    requireSystem(name);
    if (hasRuntime(name, cache)) return;
    if (offline) throw new ModelUnavailable(`${labelOf(name)} is not in the cache, and downloads are off.`);
    const label = `Installing ${labelOf(name)}`;
    onProgress?.({ label, done: 0, total: 1, finished: false });
    await installRuntime(name, cache, signal);
    onProgress?.({ label, done: 1, total: 1, finished: true });
  }

  async function download(model: string, path: string, target: string, isDamaged: boolean): Promise<void> {
    const label = `${model}/${path}`;
    const unavailable = (why: string): Error =>
      new ModelUnavailable(`${label} is ${isDamaged ? "damaged" : "not"} in the cache, and ${why}.`);
    const refusal = `${target}.refused`;
    const refusedAt = (await statOf(refusal))?.mtimeMs ?? 0;
    if (!token && Date.now() - refusedAt < REFUSAL_KEPT_MS) throw unavailable("the hub refused it");
    if (offline) throw unavailable("downloads are off");
    requireSystemFor(path);

    const remote = await downloader.locate(model, path, REVISIONS[model]);
    if (remote === "unreachable") throw unavailable("the hub cannot be reached");
    if (remote === "badToken") throw unavailable("the hub does not accept HF_TOKEN. Renew it");
    if (remote === "refused") {
      await writeFile(refusal, "");
      throw unavailable("the hub refused it");
    }
    const part = await partFor(target);
    await sealAs(part, target, await downloader.fetchInto(part, remote));
  }

  return {
    async file(model, path) {
      if (isAbsolute(model)) {
        const local = join(model, path);
        if (existsSync(local)) return local;
        throw new ModelUnavailable(`${local} does not exist. Put the file there, or name another model.`);
      }
      if (!NAME.test(model) || path.split("/").includes("..")) {
        throw new InputError(`"${model}" is not a model. Give "owner/name" on Hugging Face, or a folder.`);
      }
      const target = join(cache, "models", model, path);
      return once(target, (isDamaged) => download(model, path, target, isDamaged));
    },

    derived(name, build) {
      const target = join(cache, "derived", name.replace(/[^\w.-]+/g, "_"));
      return once(target, async () => {
        requireSystemFor(name);
        const part = await partFor(target);
        let size = 0;
        try {
          await build(part, (done, total) => {
            size = total;
            onProgress?.({ label: name, done, total, finished: false });
          });
          await sealAs(part, target);
        } finally {
          await rm(part, { force: true });
        }
        if (size > 0) onProgress?.({ label: name, done: size, total: size, finished: true });
      });
    },

    runtime: (name) => shared(name, () => install(name)),

    async findDamage() {
      const states = await Promise.all([...given].map((file) => stateOf(file, true)));
      return states.includes("damaged");
    },
  };
}
