import { HEARING_RATE } from "../../contracts/audio.ts";
import { clamp } from "../../math/numbers.ts";
import { contourOf, type Moment, STEP_MS } from "./contour.ts";

/** Enough to know the speaker's pitch and loudness by. */
const HEARD_MS = 3000;
/** Only what comes this near the speaker's vowels is measured, so that a silent room counts as a quiet one does. */
const RANGE_DB = 25;
/** In a noisy room the range shrinks to what stands out, but no further than this. */
const LEAST_RANGE_DB = 12;
const OVER_ROOM_DB = 6;
/** A click or a released "t" is too short to be the last syllable. */
const VOWEL_MS = 50;
const VOICED = 0.7;
/** A pitch further than this from the speaker's own is a mistake of an octave, or creak. */
const STRAY_SEMITONES = 10;

/** How the last syllables differ from the rest of the turn. Each is about 1 in size when it is marked. */
export interface Prosody {
  /** The last pitch is at the bottom of the speaker's range, or above its middle, as in a question. */
  low: number;
  high: number;
  fall: number;
  /** The last syllable is weak at its peak, and at its end. */
  soft: number;
  faint: number;
  /** The time since the voice was last at full strength. */
  sunk: number;
  /** The time from the last syllable's peak to the end of its consonants, and those consonants' own. */
  drawn: number;
  consonant: number;
  /** The level moves more slowly, as it does when syllables lengthen. */
  slow: number;
  creak: number;
}

const steps = (ms: number): number => ms / STEP_MS;
const mean = (moments: Moment[], key: keyof Moment): number =>
  moments.reduce((sum, moment) => sum + moment[key], 0) / moments.length;
const quantile = (moments: Moment[], key: keyof Moment, share: number): number =>
  moments.map((moment) => moment[key]).sort((a, b) => a - b)[
    Math.floor(share * (moments.length - 1))
  ] as number;

/** The mean change of level over two steps. */
function paceOf(moments: Moment[]): number {
  const changes = moments.slice(2).map(({ lowDb }, i) => Math.abs(lowDb - (moments[i] as Moment).lowDb));
  return 0.1 + changes.reduce((sum, change) => sum + change, 0) / changes.length;
}

function pitchCuesOf(vowels: Moment[]): Pick<Prosody, "low" | "high" | "fall"> {
  const periodic = vowels.filter(({ periodicity }) => periodicity > VOICED);
  const usual = quantile(periodic, "semitones", 0.5);
  const voiced = periodic.filter(({ semitones }) => Math.abs(semitones - usual) < STRAY_SEMITONES);
  if (voiced.length < steps(80)) return { low: 0, high: 0, fall: 0 };
  const final = quantile(voiced.slice(-steps(70)), "semitones", 0.5);
  const earlier = quantile(voiced.slice(-steps(250), -steps(70)), "semitones", 0.5);
  return {
    low: clamp((quantile(voiced, "semitones", 0.15) - final) / 3, -2, 1),
    high: clamp((final - usual) / 3, 0, 2),
    fall: clamp((earlier - final) / 3, 0, 1.5),
  };
}

/** Nothing, if the sound has too little of a voice in it to tell. */
export function prosodyOf(samples: Float32Array): Prosody | undefined {
  const all = contourOf(samples.subarray((-HEARD_MS * HEARING_RATE) / 1000));
  const loudest = quantile(all, "lowDb", 1);
  const loud = quantile(
    all.filter(({ lowDb }) => lowDb > loudest - RANGE_DB),
    "lowDb",
    0.8,
  );
  const room = quantile(all, "lowDb", 0.05);
  if (loudest < room + OVER_ROOM_DB) return undefined;
  const least = clamp(room + OVER_ROOM_DB, loud - RANGE_DB, loud - LEAST_RANGE_DB);
  const isVowel = ({ db, lowDb }: Moment): boolean => lowDb > least && lowDb > db - 6;
  const run = steps(VOWEL_MS);
  const end = 1 + all.findLastIndex((_, i) => i + 1 >= run && all.slice(i + 1 - run, i + 1).every(isVowel));
  const speech = all.slice(0, end).map((moment) => ({ ...moment, lowDb: Math.max(least, moment.lowDb) }));
  const vowels = speech.filter(isVowel);
  if (vowels.length < steps(VOWEL_MS)) return undefined;

  const last = (ms: number): Moment[] => speech.slice(-steps(ms));
  const peak = quantile(last(250), "lowDb", 1);
  const msSince = (db: number): number => STEP_MS * (end - speech.findLastIndex(({ lowDb }) => lowDb > db));
  const audible = Math.max(loud - RANGE_DB, quantile(all, "db", 0.05) + OVER_ROOM_DB);
  const consonantMs =
    STEP_MS * (1 + all.slice(end, end + steps(300)).findLastIndex(({ db }) => db > audible));
  return {
    ...pitchCuesOf(vowels),
    soft: clamp((loud - peak) / 6, -1, 2),
    faint: clamp((loud - mean(last(120), "lowDb")) / 6, 0, 4),
    sunk: Math.log(clamp(msSince(loud - 6), 40, 400) / 120),
    drawn: Math.log(clamp(msSince(peak - 3) + consonantMs, 60, 400) / 150),
    consonant: consonantMs / 100,
    slow: clamp(2 * Math.log(paceOf(speech.slice(speech.findIndex(isVowel))) / paceOf(last(350))), -2, 2),
    creak: clamp(5 * (mean(vowels, "periodicity") - mean(last(200).filter(isVowel), "periodicity")), -1, 2),
  };
}
