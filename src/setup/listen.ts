import { type Audio, durationMs, HEARING_RATE } from "../contracts/audio.ts";
import type { TurnJudge } from "../contracts/models.ts";
import { retentionOf } from "../contracts/topics.ts";
import { createVirtualClock } from "../core/clock.ts";
import { createTimeline, type Timeline } from "../core/timeline.ts";
import { createHearing, type HearingOptions } from "../hearing/hearing.ts";
import { resample } from "../io/resample.ts";
import type { LanguageSet } from "../language/language-set.ts";
import { createTurnJudge } from "../models/turn/judge.ts";

export interface HeardTurn {
  startMs: number;
  endMs: number;
  text: string;
  confidence: number;
  /** Where the recogniser chose among several. */
  language?: string;
}

export type ListenOptions = Omit<HearingOptions, "names"> & {
  names?: readonly string[] | HearingOptions["names"];
};

/** The built-in judge of whichever language was heard. */
export function judgeOf(languageSet: LanguageSet): TurnJudge {
  const judges = languageSet.each(createTurnJudge);
  // Each learns for a moment, which should not fall in a turn.
  for (const code of languageSet.all.keys()) judges(code);
  return { finished: (said, signal) => judges(said.language).finished(said, signal) };
}

/** As a microphone delivers it: 32 ms at a time. */
const CHUNK = 512;

/** Plays audio to the live hearing part, on the virtual clock. Times are from its first sample. */
export async function playToHearing(
  audio: Audio,
  { names = [], ...options }: ListenOptions,
  watch: (timeline: Timeline, signal: AbortSignal) => void,
): Promise<void> {
  const { samples } = resample(audio, HEARING_RATE);
  const clock = createVirtualClock();
  const timeline = createTimeline(clock, retentionOf);
  const stop = new AbortController();
  const { signal } = stop;
  watch(timeline, signal);
  timeline.on("fault", ({ data }) => stop.abort(new Error(data.message)), signal);

  try {
    await createHearing({ ...options, names: typeof names === "function" ? names : () => names }).start?.({
      clock,
      timeline,
      signal,
      call: () => {
        throw new Error("Hearing calls no tools.");
      },
    });
    for (let at = 0; at < samples.length; at += CHUNK) {
      const chunk = samples.subarray(at, at + CHUNK);
      await clock.sleep(durationMs({ samples: chunk, rate: HEARING_RATE }), signal);
      timeline.publish("audio.heard", { samples: chunk });
    }
    timeline.publish("audio.closed", {});
    // Virtual time moves on only once the models have nothing left to do.
    await clock.sleep(1, signal);
  } finally {
    stop.abort();
  }
}

export async function listenTo(audio: Audio, options: ListenOptions): Promise<HeardTurn[]> {
  const turns: HeardTurn[] = [];
  await playToHearing(audio, options, (timeline, signal) =>
    timeline.on(
      "turn.committed",
      ({ data: { startMs, endMs, text, confidence, language } }) =>
        turns.push({ startMs: Math.round(startMs), endMs: Math.round(endMs), text, confidence, language }),
      signal,
    ),
  );
  return turns;
}
