import { z } from "zod";
import { type Audio, durationMs } from "../contracts/audio.ts";
import { type Clock, held } from "../core/clock.ts";
import { messageOf } from "../core/errors.ts";
import type { Part } from "../core/part.ts";
import { createQueue } from "../core/queue.ts";
import type { Timeline } from "../core/timeline.ts";
import { type Args, defineTool, type Run } from "../core/tool.ts";
import { clausesOf, createClauseSplitter } from "../language/text.ts";
import { createPlayback, type Playback } from "./playback.ts";
import { createScript, type Heard, type Passage, perform, type Script } from "./script.ts";
import type { Sounds } from "./sounds.ts";

/** The times at which an utterance's first clause had its text, had its sound and was played. */
export interface Onset {
  wordedAt: number;
  readyAt: number;
  audibleAt: number;
}

/** Speech that is still being worded. Its sound is made at once, and nothing is heard before `start`. */
export interface Utterance {
  add(text: string, atOnce?: boolean): void;
  /** Sound that a brain made itself, and its words, in any order. */
  addVoiced(piece: { audio?: Audio; text?: string }): void;
  close(): void;
  /** Joins the queue for the voice, as a run of `say`. `onEnd` is told how much was heard, however it ends. */
  start(
    call: (tool: string, args: Args) => Run,
    onAudible?: (onset: Onset) => void,
    onEnd?: (heard: Heard, isWhole: boolean) => void,
  ): Run;
  /** For one that will never be started. */
  discard(): void;
}

export interface Voice extends Part {
  open(): Utterance;
  /** While held, speech pauses where it is and none begins. */
  hold(isHeld: boolean): void;
  /** When sound was last coming out of the speaker: now, if it still is. */
  lastAudibleMs(): number;
}

/** All speech goes through this part's `say` tool, which reports how much of it was heard. */
export function createVoice(
  clock: Clock,
  timeline: Timeline,
  sounds: Sounds | undefined,
  speak?: Passage["speak"],
): Voice {
  const scripts = new Map<number, Script & { result?: Heard }>();
  let lastId = 0;
  let playback: Playback | undefined;
  let isHeld = false;
  let endedMs = -Infinity;

  function synthesised(text: string, signal: AbortSignal): Passage {
    const passage: Passage = { text, isClause: true, sound: createQueue(), speak };
    void (async () => {
      let ms = 0;
      try {
        for await (const { audio, wholeMs } of sounds ? held(clock, sounds.stream(text, signal)) : []) {
          passage.wholeMs = wholeMs;
          passage.sound.push({ audio, readyAt: clock.now() });
          ms += durationMs(audio);
        }
      } catch (error) {
        if (!signal.aborted)
          timeline.publish("fault", { part: "voice", message: messageOf(error), lost: "speech" });
      }
      passage.wholeMs = ms;
      passage.sound.close();
    })();
    return passage;
  }

  const say = defineTool({
    name: "say",
    description: "Say something aloud",
    input: z.strictObject({ text: z.string().max(10_000), utterance: z.number().optional() }),
    claims: ["voice"],
    internal: true,
    async run({ text, utterance = 0 }, scope) {
      const streamed = scripts.get(utterance);
      const script = streamed ?? createScript(text);
      if (!streamed) {
        for (const clause of clausesOf(text))
          script.passages.push(synthesised(clause, script.synthesis.signal));
        script.passages.close();
      }
      playback = createPlayback(scope, isHeld);
      try {
        const result = await perform(script, playback, scope);
        if (streamed) streamed.result = result;
        return { heard: result.heard };
      } finally {
        if (playback.sentMs > 0) endedMs = clock.now();
        playback = undefined;
      }
    },
  });

  function open(): Utterance {
    const id = ++lastId;
    const script: Script & { result?: Heard } = createScript();
    const splitter = createClauseSplitter();
    let voiced: { passage: Passage; ms: number } | undefined;
    let wordedAt: number | undefined;

    function endVoiced(): void {
      if (voiced) voiced.passage.wholeMs = voiced.ms;
      voiced?.passage.sound.close();
      voiced = undefined;
    }

    function queue(clauses: string[]): void {
      if (script.synthesis.signal.aborted) return;
      for (const text of clauses) {
        wordedAt ??= clock.now();
        script.passages.push(synthesised(text, script.synthesis.signal));
      }
    }

    return {
      add(text, atOnce) {
        endVoiced();
        script.text += text;
        queue(splitter.add(text));
        if (atOnce) queue(splitter.flush());
      },
      addVoiced({ audio, text = "" }) {
        if (!voiced) {
          queue(splitter.flush());
          voiced = { passage: { text: "", sound: createQueue(Infinity) }, ms: 0 };
          script.passages.push(voiced.passage);
        }
        script.text += text;
        voiced.passage.text += text;
        if (!audio?.samples.length) return;
        wordedAt ??= clock.now();
        voiced.ms += durationMs(audio);
        voiced.passage.sound.push({ audio, readyAt: clock.now() });
      },
      close() {
        endVoiced();
        queue(splitter.flush());
        script.passages.close();
      },
      start(call, onAudible, onEnd) {
        script.onAudible = (readyAt = wordedAt ?? clock.now()) =>
          onAudible?.({ wordedAt: wordedAt ?? readyAt, readyAt, audibleAt: clock.now() });
        scripts.set(id, script);
        const run = call("say", { text: script.text.trim().slice(0, 10_000), utterance: id });
        void run.done.then(({ status }) => {
          scripts.delete(id);
          script.synthesis.abort();
          onEnd?.(script.result ?? { heard: "", heardMs: 0 }, status === "succeeded");
        });
        return run;
      },
      discard: () => script.synthesis.abort(),
    };
  }

  return {
    name: "voice",
    tools: [say],
    open,
    hold(hold) {
      if (hold !== isHeld && playback?.sentMs) timeline.publish("voice.paused", { paused: hold });
      isHeld = hold;
      playback?.pause(hold);
    },
    lastAudibleMs: () => (playback?.sentMs ? clock.now() : endedMs),
  };
}
