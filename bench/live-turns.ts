import { type Audio, HEARING_RATE } from "../src/contracts/audio.ts";
import type { Stages } from "../src/contracts/topics.ts";
import type { Event, Topic } from "../src/core/timeline.ts";
import { resample } from "../src/io/audio-file.ts";
import { cacheFolder } from "../src/io/folders.ts";
import { joinSamples } from "../src/math/numbers.ts";
import { createHub } from "../src/models/hub.ts";
import { loadPiper } from "../src/models/piper/voice.ts";
import { playToRobot } from "../src/scenarios/microphone.ts";
import type { Session } from "../src/setup/session.ts";
import type { BenchScope } from "./benchmark.ts";
import { LINES } from "./local-lines.ts";

export interface Spoken {
  line: string;
  audio: Audio;
  /** Where the words end in the audio, found from its samples and not by the hearing under test. */
  endMs: number;
}

export interface Live extends Spoken {
  heard: string;
  via: string;
  kind: string;
  reply: string;
  ms: number;
  stages: Stages;
}

/** From the start to the first words, as a person finds the console. The robot prepares likely replies in it. */
export const OPENING_MS = 8000;
const BETWEEN_MS = 400;
const LEAD_SAMPLES = 0.3 * HEARING_RATE;
/** 40 dB below full scale. */
const AUDIBLE = 0.01;
const UNANSWERED_MS = 20_000;

export async function speakLines({ config }: BenchScope, lines = LINES): Promise<Spoken[]> {
  const ending = new AbortController();
  const { signal } = ending;
  const hub = createHub({ cache: cacheFolder(), signal, offline: config.offline });
  const person = await loadPiper("rhasspy/piper-voices", "en_US-john-medium", { hub, threads: 2, signal });
  const spoken: Spoken[] = [];
  for (const line of lines) {
    const words = resample(await person.synthesise(line, signal), HEARING_RATE).samples;
    const samples = joinSamples([new Float32Array(LEAD_SAMPLES), words]);
    const endMs = (1000 * samples.findLastIndex((sample) => Math.abs(sample) > AUDIBLE)) / HEARING_RATE;
    spoken.push({ line, audio: { samples, rate: HEARING_RATE }, endMs });
  }
  ending.abort();
  return spoken;
}

/** The next event of a topic, or nothing if it does not come. */
export async function next<T extends Topic>(
  { timeline }: Session,
  topic: T,
  patienceMs = UNANSWERED_MS,
): Promise<Event<T> | undefined> {
  for await (const event of timeline.subscribe(topic, "every", AbortSignal.timeout(patienceMs))) return event;
  return undefined;
}

export async function rest(session: Session): Promise<void> {
  session.cancel();
  await session.idle();
  await session.clock.sleep(BETWEEN_MS);
}

export async function hearLive(
  session: Session,
  spoken: Spoken,
  signal: AbortSignal,
): Promise<Live | "cutOff" | "unanswered"> {
  const { clock, timeline } = session;
  const startAt = clock.now();
  const [sound, timed, ended] = await Promise.all([
    next(session, "audio.play"),
    next(session, "turn.timed"),
    next(session, "voice.ended"),
    playToRobot(session, spoken.audio, signal),
  ]);
  const heard = timeline.between("turn.committed", startAt, Infinity).map(({ data }) => data.text);
  const decided = timeline.latest("reply.decided")?.data;
  await rest(session);
  const ms = sound && sound.at - startAt - spoken.endMs;
  if (ms === undefined || !timed || !ended || !decided) return "unanswered";
  // A line that was taken as two turns was answered before its end, which is a fault and no fast reply.
  if (ms < 0 || heard.length > 1) return "cutOff";
  return {
    ...spoken,
    ...decided,
    heard: heard.join(),
    reply: ended.data.text,
    ms,
    stages: timed.data.stages,
  };
}
