import { HEARING_RATE } from "../../src/contracts/audio.ts";
import { createChance } from "../../src/math/chance.ts";
import type { Session } from "../../src/setup/session.ts";
import type { Spoken } from "../live-turns.ts";

const CHUNK = HEARING_RATE / 50;
const LOOP_SAMPLES = 20 * HEARING_RATE;
const TALKERS = 12;
/** The noise is 20 dB below the person's speech. */
const NOISE_SHARE = 0.1;

const rmsOf = (samples: Float32Array): number =>
  Math.sqrt(samples.reduce((sum, sample) => sum + sample ** 2, 0) / samples.length);

/** A crowd's murmur, of speech played backwards so that it holds no words, and the rumble of a fan. */
function noiseOf(lines: readonly Spoken[]): Float32Array {
  const random = createChance(2).next;
  const speech = Float32Array.from(lines.flatMap(({ audio }) => [...audio.samples])).reverse();
  const starts = Array.from({ length: TALKERS }, () => Math.floor(random() * speech.length));
  let rumble = 0;
  const noise = Float32Array.from({ length: LOOP_SAMPLES }, (_, at) => {
    rumble = 0.95 * rumble + 0.3 * (random() - 0.5);
    return starts.reduce((sum, start) => sum + (speech[(start + at) % speech.length] as number), rumble);
  });
  const gain = (NOISE_SHARE * rmsOf(speech)) / rmsOf(noise);
  return noise.map((sample) => gain * sample);
}

/** A microphone that never closes. The function speaks a line into it, and gives the time at which the words end. */
export function openRoom(
  { clock, timeline }: Session,
  lines: readonly Spoken[],
  signal: AbortSignal,
): (line: Spoken) => number {
  const noise = noiseOf(lines);
  const originMs = clock.now();
  const timeOf = (sample: number): number => originMs + (1000 * sample) / HEARING_RATE;
  let sent = 0;
  let voice: { samples: Float32Array; from: number } = { samples: new Float32Array(), from: 0 };

  void (async () => {
    for (;;) {
      await clock.sleep(timeOf(sent + CHUNK) - clock.now(), signal);
      const samples = Float32Array.from(
        { length: CHUNK },
        (_, at) =>
          (noise[(sent + at) % noise.length] as number) + (voice.samples[sent + at - voice.from] ?? 0),
      );
      sent += CHUNK;
      timeline.publish("audio.heard", { samples }, { source: "room", at: timeOf(sent) });
    }
  })().catch(() => {});

  return ({ audio, endMs }) => {
    voice = { samples: audio.samples, from: sent };
    return timeOf(sent) + endMs;
  };
}
