import { z } from "zod";
import type { Clock } from "../core/clock.ts";
import { messageOf } from "../core/errors.ts";
import type { Part } from "../core/part.ts";
import { createQueue, type Queue } from "../core/queue.ts";
import type { Timeline } from "../core/timeline.ts";
import { type Args, defineTool, type Run, type ToolScope } from "../core/tool.ts";
import { type Audio, durationMs } from "../vocabulary/audio.ts";
import { clausesOf, createClauseSplitter } from "../vocabulary/text.ts";
import type { Sounds } from "./sounds.ts";

interface Clause {
  text: string;
  /** Absent where there is no synthesiser, or it failed: the words then take their time in silence. */
  sound: Promise<{ audio?: Audio; readyAt: number }>;
}

/** The times at which an utterance's first clause had its text, had its sound and was played. */
export interface Onset {
  wordedAt: number;
  readyAt: number;
  audibleAt: number;
}

/** Speech that is still being worded. Its sound is made at once, and nothing is heard before `start`. */
export interface Utterance {
  add(text: string): void;
  close(): void;
  /** Joins the queue for the voice, as a run of `say`. */
  start(call: (tool: string, args: Args) => Run, onAudible?: (onset: Onset) => void): Run;
  /** For one that will never be started. */
  discard(): void;
}

export interface Voice extends Part {
  open(): Utterance;
}

interface Script {
  clauses: Queue<Clause>;
  text: string;
  synthesis: AbortController;
  onAudible?: (readyAt: number) => void;
}

/** About 160 words a minute. */
const MS_PER_LETTER = 65;
/** The next clause is sent this long before the last one ends, so that a late timer leaves no gap. */
const LEAD_MS = 60;

function firstWords(text: string, share: number): string {
  const words = text.split(" ");
  return words.slice(0, Math.floor(words.length * share)).join(" ");
}

/** All speech goes through this part's `say` tool, which reports how much of it was heard. */
export function createVoice(clock: Clock, timeline: Timeline, sounds: Sounds | undefined): Voice {
  const scripts = new Map<number, Script>();
  let lastId = 0;

  function clauseOf(text: string, signal: AbortSignal): Clause {
    const made = Promise.resolve(sounds?.get(text, signal)).catch((error) => {
      if (!signal.aborted)
        timeline.publish("fault", { part: "voice", message: messageOf(error), lost: "speech" });
      return undefined;
    });
    return { text, sound: clock.hold(made).then((audio) => ({ audio, readyAt: clock.now() })) };
  }

  function scriptOf(text: string): Script {
    const script: Script = { clauses: createQueue(), text, synthesis: new AbortController() };
    for (const clause of clausesOf(text)) script.clauses.push(clauseOf(clause, script.synthesis.signal));
    return script;
  }

  async function play(script: Script, { runId, signal }: ToolScope): Promise<{ heard: string }> {
    const sent: { text: string; startAt: number; ms: number }[] = [];
    let endAt = clock.now();
    const hush = (): void => {
      timeline.publish("audio.flush", {});
      script.clauses.close();
      script.synthesis.abort();
    };
    signal.addEventListener("abort", hush);
    try {
      for await (const { text, sound } of script.clauses) {
        const { audio, readyAt } = await sound;
        if (endAt - LEAD_MS > clock.now()) await clock.sleep(endAt - LEAD_MS - clock.now(), signal);
        signal.throwIfAborted();
        const ms = audio ? durationMs(audio) : text.length * MS_PER_LETTER;
        const startAt = Math.max(endAt, clock.now());
        endAt = startAt + ms;
        if (audio) timeline.publish("audio.play", audio);
        timeline.publish("voice.clause", { runId, text, durationMs: ms }, { at: startAt });
        if (sent.push({ text, startAt, ms }) === 1) script.onAudible?.(readyAt);
      }
      await clock.sleep(endAt - clock.now(), signal);
    } catch (error) {
      if (!signal.aborted) throw error;
    }
    const shareOf = (startAt: number, ms: number): number =>
      signal.aborted ? Math.max(0, (clock.now() - startAt) / ms) : 1;
    const heard = sent
      .map(({ text, startAt, ms }) => firstWords(text, shareOf(startAt, ms)))
      .join(" ")
      .trim();
    timeline.publish("voice.ended", { runId, text: signal.aborted ? script.text.trim() : heard, heard });
    return { heard };
  }

  const say = defineTool({
    name: "say",
    description: "Say something aloud",
    input: z.strictObject({ text: z.string().max(10_000), utterance: z.number().optional() }),
    claims: ["voice"],
    internal: true,
    run({ text, utterance = 0 }, scope) {
      const streamed = scripts.get(utterance);
      const script = streamed ?? scriptOf(text);
      if (!streamed) script.clauses.close();
      return play(script, scope);
    },
  });

  function open(): Utterance {
    const id = ++lastId;
    const script = scriptOf("");
    const splitter = createClauseSplitter();
    let wordedAt: number | undefined;

    function queue(clauses: string[]): void {
      if (script.synthesis.signal.aborted) return;
      for (const text of clauses) {
        wordedAt ??= clock.now();
        script.clauses.push(clauseOf(text, script.synthesis.signal));
      }
    }

    return {
      add(text) {
        script.text += text;
        queue(splitter.add(text));
      },
      close() {
        queue(splitter.flush());
        script.clauses.close();
      },
      start(call, onAudible) {
        script.onAudible = (readyAt) =>
          onAudible?.({ wordedAt: wordedAt ?? readyAt, readyAt, audibleAt: clock.now() });
        scripts.set(id, script);
        const run = call("say", { text: script.text.trim().slice(0, 10_000), utterance: id });
        void run.done.then(() => {
          scripts.delete(id);
          script.synthesis.abort();
        });
        return run;
      },
      discard: () => script.synthesis.abort(),
    };
  }

  return { name: "voice", tools: [say], open };
}
