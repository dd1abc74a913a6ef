import type { LanguageModel, ModelRequest } from "../../contracts/language-model.ts";
import type { Usage } from "../../contracts/metering.ts";
import { startWorker, type Worker } from "../../io/worker.ts";
import type { ModelSetup, Progress } from "../hub.ts";
import type { Engine, EngineSettings } from "./engine.ts";
import { ggufOf } from "./model-file.ts";

export interface LlamaSetup extends ModelSetup {
  temperature: number;
  contextTokens: number;
  stateFolder: string;
  onProgress?: (progress: Progress) => void;
  onUsage?: (usage: Usage) => void;
}

/** It writes all of a request's calls at once, so after them it has nothing to add, unless a schema refused one. */
const isFinished = ({ onlyCalls, history }: ModelRequest): boolean =>
  onlyCalls === true &&
  !history.findLast((one) => one.role === "calls")?.calls.some(({ outcome }) => outcome?.detail);

/** Through JSON, because a tool's value may hold what cannot be sent to another process. */
const sendable = (request: ModelRequest): ModelRequest => JSON.parse(JSON.stringify(request));

/** A language model that runs on this machine, with its calls constrained to the tools' schemas. Its process starts at first use. */
export async function loadLlama(
  model: string,
  setup: LlamaSetup,
): Promise<LanguageModel & Pick<Worker<Engine>, "pause">> {
  const { hub, threads, temperature, contextTokens, stateFolder, signal, onCrash, onProgress } = setup;
  const settings: EngineSettings = {
    file: await ggufOf(model, hub),
    threads,
    temperature,
    contextTokens,
    stateFolder,
  };
  const entry = new URL("./worker.ts", import.meta.url);
  let worker: Worker<Engine> | undefined;
  let starting: Promise<Worker<Engine>> | undefined;
  async function started(): Promise<Worker<Engine>> {
    starting ??= startWorker<Engine>({ name: "language model", entry, settings, signal, onCrash });
    worker = await starting;
    return worker;
  }
  const label = "Reading the robot's instructions";
  return {
    pause: (isPaused) => worker?.pause(isPaused),
    async prepare(request, abort) {
      let size = 0;
      for await (const { done, total } of (await started()).stream("prepare", sendable(request), abort)) {
        size = total;
        onProgress?.({ label, done, total, finished: false });
      }
      if (size > 0) onProgress?.({ label, done: size, total: size, finished: true });
    },
    async *reply(request, abort) {
      if (request.line !== undefined) return yield* [{ type: "talk" }, { type: "text", text: request.line }];
      if (isFinished(request)) return;
      let counts = {};
      try {
        for await (const { output, used } of (await started()).stream("reply", sendable(request), abort)) {
          counts = used;
          if (output) yield output;
        }
      } finally {
        setup.onUsage?.({ model, hosted: false, ...counts });
      }
    },
  };
}
