import type { Brain, BrainInput, BrainOutput, BrainSetup, Message } from "../../contracts/brain.ts";
import type { Language } from "../../contracts/language.ts";
import type { ToolSpec } from "../../contracts/language-model.ts";
import { ModelUnreachable } from "../../contracts/models.ts";
import type { RealtimeModel } from "../../contracts/realtime.ts";
import { schemaOf, standardSchema } from "../../contracts/schema.ts";
import type { References } from "../../contracts/world.ts";
import { messageOf } from "../../core/errors.ts";
import { createQueue } from "../../core/queue.ts";
import type { Tool } from "../../core/tool.ts";
import { phrase } from "../../language/phrases.ts";
import { reportOf } from "../../language/report.ts";
import { createBoundaries } from "./boundaries.ts";
import { createKeeper, type Sound } from "./keeper.ts";
import { type Asked, createReplying, type Replying } from "./replying.ts";

export interface SpeechBrainOptions {
  model: RealtimeModel;
  /** The session's own language first. It is read when the brain is warmed. */
  languages: ReadonlyMap<string, { language: Language; references: References }>;
  persona?: string;
  hears: "audio" | "text";
  sees: boolean;
  /** Whether the provider's own detection ends turns. */
  detects: boolean;
}

/** A model that is still calling after this many replies to one turn is going in circles. */
const MOST_ROUNDS = 8;
/** More replies than can be waiting to be played, and so to be cut. */
const MOST_KEPT = 32;
const CANCEL = "cancel";

function specOf(tool: Tool): ToolSpec {
  return { name: tool.name, description: tool.description, parameters: standardSchema(schemaOf(tool)) };
}

function start(options: SpeechBrainOptions, { clock, tools }: BrainSetup, signal: AbortSignal) {
  const { model, languages } = options;
  const [first] = languages.values();
  if (!first) throw new Error("The speech brain was given no language.");
  const { realtime, conversation } = first.language;
  const outputs = createQueue<BrainOutput>();
  const emit = (output: BrainOutput): void => void outputs.push(output);
  const isCancel = (name: string): boolean => name === CANCEL && !tools.some((tool) => tool.name === name);
  const cancel = {
    name: CANCEL,
    description: realtime.cancel,
    parameters: { type: "object", properties: {} },
  };
  const briefing = {
    instructions: `${options.persona ?? conversation.instructions.persona}\n${realtime.rules}`,
    tools: [...tools.map(specOf), ...(isCancel(CANCEL) ? [cancel] : [])],
    onWarning: (message: string) => emit({ id: "", type: "warning", message }),
  };
  const keeper = createKeeper(model, briefing, signal, tend);
  const boundaries =
    options.detects && options.hears === "audio"
      ? createBoundaries(model, realtime.detecting, () => emit({ id: "", type: "boundary" }), signal)
      : undefined;

  const proposals = new Map<string, Asked>();
  const replies = new Map<string, Replying>();
  /** Replies are asked for one at a time, and these have not ended. */
  const waiting: Replying[] = [];
  let queue = Promise.resolve();
  let sound: Sound = [];
  /** The history as it was when the robot last had time, until the connection has caught up with it. */
  let idleHistory: readonly Message[] | undefined;
  const languageOf = ({ turn }: Asked) => languages.get(turn.language ?? "") ?? first;

  /** Does between replies whatever would otherwise delay the next. */
  function tend(): void {
    const line = waiting.length === 0 ? keeper.current : undefined;
    if (line && idleHistory && line.ledger.outlasts(idleHistory)) line.isDue = true;
    if (line?.isDue && sound.length === 0 && !line.ledger.owes) {
      line.link.close();
      keeper.prepare();
    } else if (line && idleHistory && !line.ledger.owes) line.ledger.catchUp(idleHistory);
    if (!waiting.some((reply) => reply.sound)) keeper.current?.feed(sound);
  }

  /** A model that would speak about any result is told of its calls on a new connection, where they are history. */
  function shedCalls(): void {
    if (waiting.length === 0 && keeper.current?.ledger.owes) keeper.current.link.close();
  }

  function hear(now: Sound): void {
    sound = now;
    boundaries?.follow(sound);
  }

  /** What the robot says in place of the model's reply, if the model is not to be asked. */
  function lineFor(prompt: Asked): string | undefined {
    const { language, references } = languageOf(prompt);
    const { phrases } = language.conversation;
    if (prompt.type === "turn") return undefined;
    const { round, calls, images } = prompt;
    if (round >= MOST_ROUNDS) return phrase(phrases, "gaveUp");
    const last = calls.at(-1);
    // A model that has not seen the picture may not reword the account of it.
    const isBlind = !images?.length && tools.some(({ name, verbatim }) => verbatim && name === last?.tool);
    return isBlind && last?.outcome?.status === "succeeded"
      ? reportOf(calls, tools, references.name)
      : undefined;
  }

  function enqueue(prompt: Asked, spoken?: Sound): void {
    const text = lineFor(prompt);
    const { id } = prompt;
    const wont = phrase(languageOf(prompt).language.conversation.phrases, "wont");
    const reply = createReplying(prompt, spoken, { clock, model, keeper, emit, isCancel, wont });
    idleHistory = undefined;
    replies.set(id, reply);
    for (const old of [...replies.keys()].slice(0, -MOST_KEPT)) replies.delete(old);
    waiting.push(reply);
    queue = queue.then(async () => {
      try {
        if (prompt.type === "turn") for (const earlier of replies.values()) earlier.settle();
        if (text === undefined) await reply.run();
        else emit({ id, type: "speech", text });
        emit({ id, type: "done" });
      } catch (error) {
        emit({
          id,
          type: "error",
          message: messageOf(error),
          unreachable: error instanceof ModelUnreachable,
        });
      }
      waiting.shift();
      tend();
    });
  }

  function take(input: BrainInput): void {
    if (input.type === "audio") {
      sound.push(input.samples);
      hear(sound);
    } else if (input.type === "unheard") hear([]);
    else if (input.type === "listening") idleHistory = input.history;
    else if (input.type === "turn") {
      proposals.set(input.id, input);
      // The pause before the commit hides most of the time that a new connection takes.
      if (model.answersResults) shedCalls();
    } else if (input.type === "commit") {
      const prompt = proposals.get(input.id);
      const isTyped = prompt !== undefined && prompt.turn.mode !== "spoken";
      proposals.delete(input.id);
      if (prompt) enqueue(prompt, isTyped || sound.length === 0 ? undefined : sound);
      if (!isTyped) hear([]);
    } else if (input.type === "results") {
      if (input.wantsReply) enqueue(input);
      else if (model.answersResults) shedCalls();
      else if (waiting.length === 0) keeper.current?.ledger.catchUp([], input.calls);
    } else if (input.type === "cut") replies.get(input.id)?.cut(input.heard, input.heardMs);
    else {
      proposals.delete(input.id);
      replies.get(input.id)?.drop();
    }
    keeper.prepare();
    tend();
  }

  return { keeper, boundaries, outputs, take };
}

/**
 * A brain on any speech-to-speech model. It streams the person's sound, and asks for a reply only at the commit.
 * Whatever cannot be mended on a connection is mended by making a new one, which is told the history.
 */
export function createSpeechBrain(options: SpeechBrainOptions): Brain {
  let running: ReturnType<typeof start> | undefined;
  return {
    hears: options.hears,
    sees: options.sees && options.model.sees,
    get endsTurns() {
      return running?.boundaries?.isListening ?? false;
    },
    async warm(setup, signal) {
      running ??= start(options, setup, signal);
      await Promise.all([running.keeper.get(), running.boundaries?.warm()]);
    },
    think(setup, input, signal) {
      running ??= start(options, setup, signal);
      const { outputs, take } = running;
      void (async () => {
        for await (const message of input) take(message);
      })().then(() => outputs.close(), outputs.close);
      return outputs;
    },
  };
}
