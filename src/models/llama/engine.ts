import { hash } from "node:crypto";
import { existsSync } from "node:fs";
import { readFile, stat } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import type { Token } from "node-llama-cpp";
import type { Briefing, ModelOutput, ModelRequest, ToolSpec } from "../../contracts/language-model.ts";
import { createQueue } from "../../core/queue.ts";
import { importRuntime } from "../../io/runtimes.ts";
import { writeCalls, writeReply } from "./call-grammar.ts";
import { loadWeights } from "./device.ts";
import { fit } from "./fitting.ts";
import { createGovernor } from "./governor.ts";
import { hintAt, signatureOf } from "./notation.ts";
import { createPredictor } from "./predictor.ts";
import { endingOf, openingOf, sceneIn, withoutTurns } from "./prompt.ts";
import { createRestore } from "./saved-states.ts";
import { templateOf } from "./template.ts";
import { createWriter, type Writer } from "./writer.ts";

export interface EngineSettings {
  file: string;
  threads: number;
  temperature: number;
  contextTokens: number;
  /** Where the read state of a fixed prompt is kept between starts. */
  stateFolder: string;
}

export type Engine = Awaited<ReturnType<typeof loadEngine>>;

type Used = { inputTokens: number; outputTokens: number };
/** Each has a cache of its own. */
type Use = "agent" | "main" | "aside";

/** With an adapter, the prompt needs no room for a lesson. */
const TRAINED_TOKENS = 4096;
/** Kept free for the scene, the history and the turn. */
const WORKING_TOKENS = 900;
const REPLY_TOKENS = 300;
/** For judgements and plans, which must not push the conversation out of its cache. */
const ASIDE_TOKENS = 2048;
/** With more changes than these the scene is told afresh, which takes seconds. */
const MOST_CHANGES = { idle: { changed: 3, gone: 0 }, turn: { changed: 10, gone: 2 } };
const SAMPLE_EVERY_MS = 400;

/** A GGUF model that answers a turn with calls under its tools' schemas, or writes plain text. */
export async function loadEngine({ file, threads, temperature, contextTokens, stateFolder }: EngineSettings) {
  const { llama, model, hasGpu } = await loadWeights(await importRuntime("node-llama-cpp"), file, threads);
  const template = templateOf(model);
  const governor = createGovernor(threads);
  setInterval(governor.sample, SAMPLE_EVERY_MS).unref();
  const { size, mtimeMs } = await stat(file);

  const shape = `${model.fileInfo.metadata.general.architecture}-${model.embeddingVectorSize}`;
  /** It was trained for the agent's job. See training/README.md. */
  const adapter = [fileURLToPath(new URL(`../../../weights/${shape}.agent.gguf`, import.meta.url))].find(
    existsSync,
  );
  const adapterSeal = adapter && hash("sha256", await readFile(adapter));

  async function createCache(use: Use) {
    const lora = use === "agent" ? adapter : undefined;
    const contextSize = use === "aside" ? ASIDE_TOKENS : lora ? TRAINED_TOKENS : contextTokens;
    const context = await model.createContext({
      contextSize,
      threads,
      lora,
      batchSize: 64,
      flashAttention: hasGpu,
    });
    const sequence = context.getSequence();
    const predictor = createPredictor(model, sequence, governor);
    const edition = [file, size, mtimeMs, llama.llamaCppRelease, llama.gpu, hasGpu, lora && adapterSeal];
    return { contextSize, predictor, restore: createRestore(stateFolder, edition, sequence, predictor) };
  }
  const caches: Partial<Record<Use, ReturnType<typeof createCache>>> = {};
  function cacheFor({ lesson, isMain }: Briefing): ReturnType<typeof createCache> {
    const use = lesson ? "agent" : isMain ? "main" : "aside";
    caches[use] ??= createCache(use);
    return caches[use];
  }

  let fixed: { key: string; tokens: Token[]; rest: ToolSpec[] } | undefined;
  function prefixOf(briefing: Briefing): Token[] {
    if (!briefing.lesson) return template.tokensOf(openingOf(briefing));
    const key = JSON.stringify(briefing);
    if (fixed?.key === key) return fixed.tokens;
    const room = (adapter ? TRAINED_TOKENS : contextTokens) - WORKING_TOKENS;
    const { opening, rest } = fit(
      adapter ? withoutTurns(briefing) : briefing,
      (lines) => template.tokensOf(lines).length <= room,
    );
    fixed = { key, tokens: template.tokensOf(opening), rest };
    return fixed.tokens;
  }

  /** The request with only the tools that the model gets to see, and in its context the hint, with any likely tool that the prefix lacks. */
  function narrowed(request: ModelRequest): ModelRequest {
    const rest = request.briefing.lesson ? (fixed?.rest ?? []) : [];
    const { likely = [] } = request;
    const shown = rest.filter(({ name }) => likely.includes(name));
    const isHidden = (name: string): boolean =>
      rest.some((tool) => tool.name === name && !shown.includes(tool));
    return {
      ...request,
      briefing: { ...request.briefing, tools: request.briefing.tools.filter(({ name }) => !isHidden(name)) },
      context: [
        ...request.context,
        ...shown.map((tool) => signatureOf(tool, false)),
        ...(likely.length > 0 ? [hintAt(likely)] : []),
      ],
    };
  }

  /** The scene as it was last told in full. It stands before the history, so each turn adds only what has changed. */
  let scene = new Map<string, string>();
  function promptOf(
    request: ModelRequest,
    room: number,
    most: typeof MOST_CHANGES.idle,
    next?: "assistant",
  ): Token[] {
    const { briefing, context } = request;
    const prefix = prefixOf(briefing);
    if (briefing.lesson) {
      const now = sceneIn(context);
      const changed = [...now].filter(([id, line]) => scene.get(id) !== line).length;
      const gone = [...scene.keys()].filter((id) => !now.has(id)).length;
      if (changed > most.changed || gone > most.gone || scene.size === 0) scene = now;
    }
    const told = briefing.lesson ? [...scene.values()] : [];
    const after = openingOf(briefing).at(-1)?.role;
    const head = [
      ...prefix,
      ...template.tokensOf([{ role: "system", text: told.join(" ") }], undefined, "system"),
    ];
    const start = (told.length > 0 ? head : prefix).slice(0, room - WORKING_TOKENS / 3);
    const rest = template.tokensOf(endingOf(request, told), next, after);
    return [...start, ...rest.slice(-(room - start.length))];
  }

  async function* answer(
    { briefing, history, text, isRemark, isAnswer, begun = "", choices, onlyCalls }: ModelRequest,
    writer: Writer,
  ): AsyncGenerator<ModelOutput> {
    writer.force(begun);
    if (choices) return yield { type: "text", text: choices[await writer.choose(choices)] ?? "" } as const;
    if (!briefing.lesson) {
      for await (const piece of writer.write(/(?!)/, REPLY_TOKENS))
        yield { type: "text", text: piece } as const;
    } else if (!isRemark && !isAnswer && (text !== undefined || history.at(-1)?.role === "note"))
      yield* writeReply(writer, briefing.tools, !adapter);
    else if (onlyCalls) {
      const refused = history
        .findLast((one) => one.role === "calls")
        ?.calls.find(({ outcome }) => outcome?.detail);
      writer.force("request:\n");
      yield* writeCalls(
        writer,
        briefing.tools.filter(({ name }) => name === refused?.tool || name === "ask"),
        false,
      );
    } else {
      writer.force(isRemark ? "remark\n" : "question\n");
      yield* writeCalls(writer, [], true);
    }
  }

  return {
    /** Yields how much of the fixed prompt has been read, when that has to be done afresh. */
    prepare(request: ModelRequest, signal: AbortSignal) {
      const progress = createQueue<{ done: number; total: number }>();
      void (async () => {
        const { restore, predictor, contextSize } = await cacheFor(request.briefing);
        const prefix = prefixOf(request.briefing);
        await restore(prefix, signal, (done) => progress.push({ done, total: prefix.length }));
        const ahead = promptOf(
          { ...request, text: request.text ?? "" },
          contextSize - REPLY_TOKENS,
          MOST_CHANGES.idle,
        );
        await predictor.read(ahead, signal);
      })().then(() => progress.close(), progress.close);
      return progress;
    },

    /** Each output comes with the tokens so far, since its reader may stop at any one. */
    async *reply(
      request: ModelRequest,
      signal: AbortSignal,
    ): AsyncGenerator<{ output?: ModelOutput; used: Used }> {
      const { restore, predictor, contextSize } = await cacheFor(request.briefing);
      await restore(prefixOf(request.briefing), signal);
      const { briefing, context } = narrowed(request);
      const prompt = promptOf(
        { ...request, context },
        contextSize - REPLY_TOKENS,
        MOST_CHANGES.turn,
        "assistant",
      );
      const used = { inputTokens: prompt.length, outputTokens: 0 };
      /** How likely the call that is being written was. Only a trained model's figure means much. */
      let chance = 1;
      const isWeighed = adapter !== undefined && briefing.lesson !== undefined;
      const writer = createWriter({
        tokenize: (text) => model.tokenize(text, false, "trimLeadingSpace"),
        detokenize: (tokens) => model.detokenize(tokens),
        endToken: template.endToken,
        isEnd: (token) => model.isEogToken(token),
        source: request.text ?? "",
        async next(reply, choice) {
          used.outputTokens = reply.length + 1;
          if (reply.length >= REPLY_TOKENS - 8) return choice.allowed?.at(-1) ?? template.endToken;
          return predictor.next(
            [...prompt, ...reply],
            {
              ...choice,
              margin: request.margin ?? choice.margin,
              temperature: request.choices ? 0 : temperature,
              onChance: isWeighed ? (next) => (chance *= next) : undefined,
            },
            signal,
          );
        },
      });
      for await (const output of answer({ ...request, briefing }, writer)) {
        yield { output: isWeighed && output.type === "call" ? { ...output, chance } : output, used };
        chance = 1;
      }
      yield { used };
    },
  };
}
