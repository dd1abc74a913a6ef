import { createWriteStream, existsSync } from "node:fs";
import { mkdir, rename, rm, stat, writeFile } from "node:fs/promises";
import { dirname, isAbsolute, join } from "node:path";
import { pipeline } from "node:stream/promises";
import { InputError, messageOf } from "../core/errors.ts";
import { abandonedParts, partOf } from "../io/parts.ts";
import { hasRuntime, installRuntime, labelOf, type Runtime } from "../io/runtimes.ts";
import { sealAs, sha256Of, stateOf } from "../io/seal.ts";

/** A model's file cannot be had: the hub refused it, or there is no network and no copy. */
export class ModelUnavailable extends InputError {
  override name = "ModelUnavailable";
}

export interface Progress {
  label: string;
  done: number;
  /** 0 when the size is not known. */
  total: number;
  finished: boolean;
}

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

export interface HubOptions {
  cache: string;
  signal: AbortSignal;
  endpoint?: string;
  /** Use only what is in the cache. */
  offline?: boolean;
  onProgress?: (progress: Progress) => void;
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
const ATTEMPTS = 3;
const ANSWER_TIMEOUT_MS = 15_000;
/** A refusal is remembered for a day, so that a fallback starts without asking the hub every time. */
const REFUSAL_KEPT_MS = 24 * 3600_000;

const statOf = (path: string) => stat(path).catch(() => undefined);

/** This process's own unfinished copy of a file. It takes over one that an ended process left. */
async function partFor(target: string): Promise<string> {
  const own = partOf(target);
  // Another process may take it first, and then this one starts afresh.
  for (const part of await abandonedParts(target)) await rename(part, own).catch(() => {});
  return own;
}

export function createHub({ cache, signal, offline, onProgress, ...options }: HubOptions): Hub {
  const endpoint = options.endpoint ?? process.env.HF_ENDPOINT ?? "https://huggingface.co";
  const token = process.env.HF_TOKEN;
  const auth: Record<string, string> = token ? { authorization: `Bearer ${token}` } : {};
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

  async function install(name: Runtime): Promise<void> {
    if (hasRuntime(name, cache)) return;
    if (offline) throw new ModelUnavailable(`${labelOf(name)} is not in the cache, and downloads are off.`);
    const label = `Installing ${labelOf(name)}`;
    onProgress?.({ label, done: 0, total: 1, finished: false });
    await installRuntime(name, cache, signal);
    onProgress?.({ label, done: 1, total: 1, finished: true });
  }

  async function resume(url: string, part: string, label: string, total: number): Promise<void> {
    let done = (await statOf(part))?.size ?? 0;
    if (total > 0 && done >= total) return;
    const headers = { ...auth, "accept-encoding": "identity", ...(done > 0 && { range: `bytes=${done}-` }) };
    const response = await fetch(url, { headers, signal });
    if (!response.ok || !response.body) throw new Error(`the hub answered ${response.status}`);
    if (response.status !== 206) done = 0;
    const size = total || done + Number(response.headers.get("content-length"));
    await pipeline(
      response.body,
      async function* (chunks: AsyncIterable<Uint8Array>) {
        for await (const chunk of chunks) {
          done += chunk.length;
          onProgress?.({ label, done, total: size, finished: false });
          yield chunk;
        }
      },
      createWriteStream(part, { flags: done > 0 ? "a" : "w" }),
    );
    onProgress?.({ label, done, total: done, finished: true });
  }

  async function download(model: string, path: string, target: string, isDamaged: boolean): Promise<void> {
    const label = `${model}/${path}`;
    const unavailable = (why: string): Error =>
      new ModelUnavailable(`${label} is ${isDamaged ? "damaged" : "not"} in the cache, and ${why}.`);
    const refusal = `${target}.refused`;
    const refusedAt = (await statOf(refusal))?.mtimeMs ?? 0;
    if (!token && Date.now() - refusedAt < REFUSAL_KEPT_MS) throw unavailable("the hub refused it");
    if (offline) throw unavailable("downloads are off");

    const url = `${endpoint}/${model}/resolve/main/${path}`;
    // The hub gives a large file's size and SHA-256 on its redirect, not on the final answer.
    const head = await fetch(url, {
      method: "HEAD",
      redirect: "manual",
      headers: { ...auth, "accept-encoding": "identity" },
      signal: AbortSignal.any([signal, AbortSignal.timeout(ANSWER_TIMEOUT_MS)]),
    }).catch(() => {
      signal.throwIfAborted();
      throw unavailable("the hub cannot be reached");
    });
    if ([401, 403, 404].includes(head.status)) {
      await writeFile(refusal, "");
      throw unavailable("the hub refused it");
    }
    const header = (linked: string, own: string): string =>
      head.headers.get(linked) ?? (head.ok ? head.headers.get(own) : null) ?? "";
    const total = Number(header("x-linked-size", "content-length"));
    const sha256 = /\b[0-9a-f]{64}\b/.exec(header("x-linked-etag", "etag"))?.[0];

    const part = await partFor(target);
    for (let attempt = 1; ; attempt++) {
      try {
        await resume(url, part, label, total);
        const found = await sha256Of(part);
        const isWhole = sha256 ? found === sha256 : !total || (await stat(part)).size === total;
        if (isWhole) return await sealAs(part, target, found);
        await rm(part);
        throw new Error("it arrived damaged");
      } catch (error) {
        signal.throwIfAborted();
        // Not ModelUnavailable: a broken download is no reason to settle for a lesser model.
        if (attempt === ATTEMPTS) {
          throw new InputError(`Downloading ${label} failed: ${messageOf(error)}. Run again to resume it.`);
        }
      }
    }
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
