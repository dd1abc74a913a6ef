import type { Transcript } from "../../src/contracts/models.ts";
import type { Clock } from "../../src/core/clock.ts";
import { PER_MS, type Span, toneAt, toPcm } from "./sound.ts";
import { LEAD_MS, type Sound } from "./turns.ts";

/** What a recogniser writes for the part of one sound that it was sent. */
export interface Reading extends Transcript {
  sound: Sound;
  hasStart: boolean;
  hasEnd: boolean;
}

/** The person's side: one unbroken stream, of which it remembers every sample. */
export interface Microphone {
  /** Gives the time of the sound's first sample. */
  play(sound: Sound): number;
  /** The words that are in a piece of the stream. It throws if the piece is from somewhere else. */
  read(pcm: Int16Array): Reading[];
}

const CHUNK = 20 * PER_MS;
const KEPT = 30_000 * PER_MS;
/** Enough samples to be found in only one place. */
const PROBE = 32;
/** Anything quieter may be padding. */
const LOUD = 200;
/** A word is still read with this much of its edge missing. */
const EDGE_MS = 80;

/** The words of a sound that lie within a span of it. */
function readingOf(sound: Sound, [fromMs, toMs]: Span): Reading | undefined {
  const hasStart = fromMs <= sound.startMs + EDGE_MS;
  const hasEnd = toMs >= sound.endMs - EDGE_MS;
  const from = hasStart ? undefined : sound.marks.find(({ gap }) => gap[1] + EDGE_MS >= fromMs);
  const to = hasEnd ? undefined : sound.marks.findLast(({ gap }) => gap[0] <= toMs);
  if ((!hasStart && !from) || (!hasEnd && !to) || (from && to && from.gap[0] >= to.gap[0])) return undefined;
  const upTo = to?.before ?? sound.whole;
  const skipped = from?.before.text.split(" ").length ?? 0;
  const { text, confidence } = (hasEnd && from?.after) || {
    ...upTo,
    text: upTo.text.split(" ").slice(skipped).join(" "),
  };
  return text ? { text, confidence, sound, hasStart, hasEnd } : undefined;
}

/** Where the pieces of `pcm` are in `recent`, the latest place first. Samples may differ by rounding. */
function locate(pcm: Int16Array, recent: Int16Array): [from: number, to: number][] {
  let peak = 0;
  for (let i = 1; i < pcm.length; i++) if (Math.abs(pcm[i] ?? 0) > Math.abs(pcm[peak] ?? 0)) peak = i;
  if (pcm.length < 10 * PROBE || Math.abs(pcm[peak] ?? 0) < LOUD) return [];
  const probe = Math.min(peak, pcm.length - PROBE);
  const fits = (i: number, shift: number): boolean =>
    Math.abs((pcm[i] as number) - (recent[i + shift] as number)) <= 1;
  for (let shift = recent.length - PROBE - probe; shift >= -probe; shift--) {
    let [from, to] = [probe, probe];
    while (fits(to, shift)) to++;
    if (to === probe) continue;
    while (fits(from - 1, shift)) from--;
    if (to - from < PROBE) continue;
    return [
      ...locate(pcm.subarray(0, from), recent),
      [from + shift, to + shift],
      ...locate(pcm.subarray(to), recent),
    ];
  }
  throw new Error("The recogniser was sent sound that the microphone never gave.");
}

/** Sends each 20 ms at its end, as a real microphone does. */
export function startMicrophone(
  clock: Clock,
  send: (pcm: Int16Array) => void,
  signal: AbortSignal,
): Microphone {
  const originMs = clock.now();
  const played: { sound: Sound; at: number }[] = [];
  const recent = new Int16Array(KEPT);
  let sent = 0;

  function sampleOf(entry: (typeof played)[0] | undefined, index: number): number {
    if (!entry) return 0;
    return entry.sound.samples[index - entry.at] ?? toneAt(entry.sound.tone, index - entry.at);
  }

  function sampleAt(index: number): number {
    const now = played.findLastIndex(({ at }) => at <= index);
    const gain = Math.min(1, (index - (played[now]?.at ?? 0)) / (LEAD_MS * PER_MS));
    return (
      gain * sampleOf(played[now], index) + (gain < 1 ? (1 - gain) * sampleOf(played[now - 1], index) : 0)
    );
  }

  void (async () => {
    while (!signal.aborted) {
      const dueMs = originMs + (sent + CHUNK) / PER_MS;
      if (dueMs > clock.now()) await clock.sleep(dueMs - clock.now(), signal).catch(() => {});
      const pcm = toPcm(Float32Array.from({ length: CHUNK }, (_, i) => sampleAt(sent + i)));
      sent += CHUNK;
      if (!signal.aborted) send(pcm);
      recent.copyWithin(0, CHUNK).set(pcm, KEPT - CHUNK);
    }
  })();

  return {
    play(sound) {
      played.push({ sound, at: sent + CHUNK });
      return originMs + (sent + CHUNK) / PER_MS;
    },
    read(pcm) {
      const found = locate(pcm, recent).map((span) => span.map((index) => index + sent - KEPT) as Span);
      return played.flatMap(({ sound, at }) => {
        const own = found
          .map((span) => span.map((index) => (index - at) / PER_MS) as Span)
          .filter(([fromMs, toMs]) => fromMs < sound.endMs && toMs > sound.startMs)
          .flat();
        return (own.length > 0 && readingOf(sound, [Math.min(...own), Math.max(...own)])) || [];
      });
    },
  };
}
