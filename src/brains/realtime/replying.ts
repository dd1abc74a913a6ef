import type { BrainInput, BrainOutput } from "../../contracts/brain.ts";
import { type RealtimeModel, type RealtimeReply, SILENT } from "../../contracts/realtime.ts";
import { type Clock, held } from "../../core/clock.ts";
import type { Keeper, Line, Sound } from "./keeper.ts";
import { marked, unmarked } from "./ledger.ts";

export type Asked = Extract<BrainInput, { type: "turn" | "results" }>;

/** One reply, from when it is wanted until its last sound has been played. */
export interface Replying {
  readonly prompt: Asked;
  /** The person's own sound, if the model is to hear it. */
  readonly sound: Sound | undefined;
  /** Resolves when the provider is free again. */
  run(): Promise<void>;
  drop(): void;
  cut(heard: string, heardMs: number): void;
  /** If it was dropped and nobody has said how much was heard, none was. */
  settle(): void;
}

export interface ReplyingSetup {
  clock: Clock;
  model: RealtimeModel;
  keeper: Keeper;
  emit(output: BrainOutput): void;
  /** Whether this is the call by which the model gives up earlier work. */
  isCancel(tool: string): boolean;
  /** Said for a model that gives up without a word. */
  wont: string;
}

export function createReplying(prompt: Asked, sound: Sound | undefined, setup: ReplyingSetup): Replying {
  const { clock, model, keeper, emit } = setup;
  const { id, turn, history, context, images = [] } = prompt;
  const isOutside = model.clock !== clock;
  const speech = { text: "" };
  let asked: { line: Line; reply: RealtimeReply } | undefined;
  let [isWanted, isRunning, hasSpoken, isCut] = [true, false, false, false];

  function ask(line: Line): RealtimeReply {
    const { link, ledger } = line;
    ledger.catchUp(history, prompt.type === "results" ? prompt.calls : []);
    for (const { label, url } of images) {
      link.add({ role: "person", text: marked("event", label) });
      link.add({ role: "picture", url });
    }
    if (context.length > 0) link.add({ role: "person", text: marked("scene", context.join("\n")) });
    ledger.says(speech);
    if (prompt.type === "results") return link.respond();
    ledger.hears(turn.mode === "event" ? turn.text : turn.id);
    if (!sound) {
      link.add({
        role: "person",
        text: turn.mode === "event" ? marked("event", turn.text) : unmarked(turn.text),
      });
      return link.respond();
    }
    line.feed(sound);
    line.spend();
    return link.respond((text) => text && emit({ id, type: "transcript", text }));
  }

  async function relay({ ledger }: Line, { outputs }: RealtimeReply): Promise<void> {
    let kind: "chat" | "task" = "chat";
    for await (const output of isOutside ? held(clock, outputs) : outputs) {
      if (!isWanted && output.type === "calls")
        for (const call of output.calls) ledger.expects(call.callId, call, { status: "cancelled" });
      if (!isWanted) continue;
      if (output.type !== "calls") {
        hasSpoken = true;
        speech.text += output.text ?? "";
        emit(output.type === "text" ? { id, type: "speech", text: output.text } : { id, ...output });
        continue;
      }
      kind = "task";
      emit({ id, type: "decided", kind, via: "model" });
      const work = output.calls.filter(({ tool }) => !setup.isCancel(tool));
      for (const call of output.calls.filter((one) => !work.includes(one))) {
        ledger.expects(call.callId, call, { status: "succeeded" });
        emit({ id, type: "cancel" });
      }
      if (work.length === 0 && !hasSpoken) emit({ id, type: "speech", text: setup.wont });
      for (const [index, call] of work.entries()) {
        ledger.expects(`${id}-${index}`, call);
        // Models write null or "" for an optional argument that they mean to leave out.
        const given = Object.entries(call.args).filter(([, value]) => value !== null && value !== "");
        emit({ id, type: "call", tool: call.tool, args: Object.fromEntries(given) });
      }
    }
    if (kind === "chat" && isWanted) emit({ id, type: "decided", kind, via: "model" });
  }

  async function attempt(isLast: boolean): Promise<void> {
    if (prompt.type === "turn" && model.answersResults && keeper.current?.ledger.owes)
      keeper.current.link.close();
    // What has left the history, such as a web page, must not go on steering the model.
    if (prompt.type === "turn" && keeper.current?.ledger.outlasts(history)) keeper.current.link.close();
    const line = await (isOutside ? clock.hold(keeper.get()) : keeper.get());
    if (!isWanted) return;
    asked = { line, reply: ask(line) };
    isRunning = true;
    try {
      await relay(line, asked.reply).finally(() => {
        isRunning = false;
      });
    } catch (error) {
      if (!isWanted) return;
      // Asking again after it has begun to speak would have it say the same twice.
      if (isLast || hasSpoken || (error as Error).cause === SILENT) throw error;
      await attempt(true);
    }
  }

  function stop(): void {
    isWanted = false;
    if (isRunning && !asked?.reply.cancel()) asked?.line.link.close();
  }

  function cut(heard: string, heardMs: number): void {
    if (isCut) return;
    isCut = true;
    if (isWanted && isRunning) emit({ id, type: "decided", kind: "chat", via: "model" });
    stop();
    speech.text = heard;
    if (!asked?.reply.cut(heardMs)) asked?.line.link.close();
  }

  let isDropped = false;
  return {
    prompt,
    sound,
    cut,
    run: async () => (isWanted ? attempt(false) : undefined),
    drop() {
      isDropped = true;
      stop();
      asked?.line.ledger.abandons(id);
      if (!hasSpoken) cut("", 0);
    },
    settle: () => void (isDropped && cut("", 0)),
  };
}
