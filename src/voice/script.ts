import type { Audio } from "../contracts/audio.ts";
import { messageOf } from "../core/errors.ts";
import { createQueue, type Queue } from "../core/queue.ts";
import type { ToolScope } from "../core/tool.ts";
import { clausesOf, createClauseSplitter } from "../language/text.ts";
import type { Playback } from "./playback.ts";

/** Words and their sound. Both may still be growing while the start is played. */
export interface Passage {
  text: string;
  /** Its words are one whole clause from the start. */
  isClause?: boolean;
  /** If it ends with none, as with no synthesiser, the words take their time in silence. */
  sound: Queue<{ audio: Audio; readyAt: number }>;
  /** The robot's own voice, which then says the words in place of any sound. */
  speak?(text: string, signal: AbortSignal): Promise<void>;
  /** Set once all of its sound has come. */
  wholeMs?: number;
}

export interface Script {
  passages: Queue<Passage>;
  text: string;
  synthesis: AbortController;
  onAudible?: (readyAt: number | undefined) => void;
}

export interface Heard {
  heard: string;
  heardMs: number;
}

/** About 160 words a minute. */
const MS_PER_LETTER = 65;
/** The next clause is sent this long before the last one ends, so that a late timer leaves no gap. */
const LEAD_MS = 60;
/** Pieces within a passage can be very short, so they are sent further ahead. */
const STREAM_LEAD_MS = 300;
/** While the robot's own voice speaks, silences of this length keep count of the time. */
const BEAT_MS = 40;

export function createScript(text = ""): Script {
  return { passages: createQueue(), text, synthesis: new AbortController() };
}

function firstWords(text: string, share: number): string {
  const words = text.trim().split(/\s+/);
  return words.slice(0, Math.floor(words.length * Math.max(0, share))).join(" ");
}

/** Plays a script, and says how much of it was heard. No voice gives the times of words, so they are estimated. */
export async function perform(script: Script, playback: Playback, scope: ToolScope): Promise<Heard> {
  const { runId, signal, timeline, clock } = scope;
  const begun: { passage: Passage; fromMs: number }[] = [];
  let current: Passage | undefined;
  const lengthOf = ({ wholeMs, text }: Passage): number =>
    wholeMs || Math.max(1, text.length * MS_PER_LETTER);
  const end = (): void => {
    script.passages.close();
    current?.sound.close();
    script.synthesis.abort();
  };
  signal.addEventListener("abort", end);

  async function keepTime(speech: Promise<void>): Promise<void> {
    let isOver = false;
    void speech
      .catch((error) => {
        if (!signal.aborted) timeline.publish("fault", { part: "voice", message: messageOf(error) });
      })
      .then(() => {
        isOver = true;
      });
    while (!isOver) await playback.send(BEAT_MS, 0);
  }

  async function play(passage: Passage): Promise<void> {
    const fromMs = playback.sentMs;
    let shown = 0;
    /** A brain's own voice brings many sentences in one passage, and each is published as it falls due. */
    const show = (at: number, atMs: number): void => {
      const { text: all, isClause, wholeMs } = passage;
      const clauses = isClause
        ? [all]
        : wholeMs === undefined
          ? createClauseSplitter().add(all)
          : clausesOf(all);
      const msOf = (text: string): number => (lengthOf(passage) * text.length) / passage.text.length;
      for (const text of clauses.slice(shown)) {
        if (msOf(clauses.slice(0, shown).join(" ")) > atMs) return;
        timeline.publish("voice.clause", { runId, text, durationMs: msOf(text) }, { at });
        shown++;
      }
    };
    const send = async (sound: Audio | number, readyAt?: number): Promise<void> => {
      const isFirst = begun.at(-1)?.passage !== passage;
      const at = await playback.send(sound, isFirst ? LEAD_MS : STREAM_LEAD_MS);
      if (isFirst) begun.push({ passage, fromMs });
      show(at, playback.sentMs - fromMs);
      // The robot is speaking from its first sound, even if the words for it come later.
      if (isFirst && begun.length === 1 && shown === 0)
        timeline.publish("voice.clause", { runId, text: "", durationMs: 0 }, { at });
      if (isFirst && begun.length === 1) script.onAudible?.(readyAt);
    };

    for await (const { audio, readyAt } of passage.sound) await send(audio, readyAt);
    signal.throwIfAborted();
    if (passage.speak) {
      await send(BEAT_MS);
      await keepTime(passage.speak(passage.text, signal));
    }
    passage.wholeMs = playback.sentMs - fromMs;
    if (passage.wholeMs === 0 && passage.text) await send(lengthOf(passage));
    show(clock.now(), Infinity);
  }

  try {
    for await (current of script.passages) {
      signal.throwIfAborted();
      await play(current);
    }
    await playback.drain();
  } catch (error) {
    if (!signal.aborted) throw error;
  }
  const heardMs = playback.playedMs;
  const heard = begun
    .map(({ passage, fromMs }) =>
      firstWords(passage.text, signal.aborted ? (heardMs - fromMs) / lengthOf(passage) : 1),
    )
    .join(" ")
    .trim();
  timeline.publish("voice.ended", { runId, text: signal.aborted ? script.text.trim() : heard, heard });
  return { heard, heardMs };
}
