import { HEARING_RATE } from "../../contracts/audio.ts";
import { joinSamples } from "../../math/numbers.ts";

/** Whisper takes 30 s, but over that much it now and then skips a sentence. */
const LONGEST = 16 * HEARING_RATE;
const SHORTEST = 8 * HEARING_RATE;
/** About the shortest pause between phrases. */
const PAUSE = 0.15 * HEARING_RATE;
/** Under two steps of 16-bit audio. */
const SILENT_PEAK = 5e-5;
/** Whisper's features depend on the level, and it made fewer errors at this one than at 0.04 or 0.5. */
const TARGET_PEAK = 0.2;
/** Whisper is apt to miss a word that starts in its first frames. */
const LEAD = 0.15 * HEARING_RATE;

/** Cuts long sound at its quietest moments, into pieces that Whisper can take. */
export function* splitAtPauses(samples: Float32Array): Generator<Float32Array> {
  let rest = samples;
  while (rest.length > LONGEST) {
    let cut = LONGEST;
    let least = Infinity;
    for (let start = SHORTEST; start + PAUSE <= LONGEST; start += PAUSE / 4) {
      const energy = rest.subarray(start, start + PAUSE).reduce((sum, sample) => sum + sample * sample, 0);
      if (energy < least) [cut, least] = [start + PAUSE / 2, energy];
    }
    yield rest.subarray(0, cut);
    rest = rest.subarray(cut);
  }
  yield rest;
}

/** The same sound at a standard level, with no offset and a moment's silence before it, or nothing if it is silent. */
export function levelled(samples: Float32Array): Float32Array | undefined {
  const finite = samples.map((sample) => (Number.isFinite(sample) ? sample : 0));
  const offset = finite.reduce((sum, sample) => sum + sample, 0) / finite.length;
  const peak = finite.reduce((most, sample) => Math.max(most, Math.abs(sample - offset)), 0);
  if (peak < SILENT_PEAK) return undefined;
  return joinSamples([
    new Float32Array(LEAD),
    finite.map((sample) => ((sample - offset) * TARGET_PEAK) / peak),
  ]);
}
