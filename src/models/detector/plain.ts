import { createSpectrum } from "../../io/spectrum.ts";
import { HEARING_RATE } from "../../vocabulary/audio.ts";
import type { VoiceDetector } from "../../vocabulary/models.ts";
import { createNoiseFloor } from "./noise-floor.ts";
import { createPeriodicity } from "./periodicity.ts";

const FRAME = 256;
/** 40 ms, which holds more than two periods of the lowest voices. */
const WINDOW = 640;
/** The power in one bin of noise at -90 dB, about one step of 16-bit audio. Nothing below it is sound. */
const LEAST_POWER = 1e-9 * WINDOW * 0.375;
/** Judged apart, so that a hum does not hide an "s", nor a hiss a vowel. The first two carry the voice. */
const BANDS_HZ = [
  [100, 900],
  [900, 2200],
  [2200, 4200],
  [4200, 7600],
] as const;
/** Steady noise strays up to about 4 dB over its own average in bands this wide. */
const ABOVE_NOISE_DB = 6;
const ABOVE_NOISE = 10 ** (ABOVE_NOISE_DB / 10);
/** The weakest consonants are about 30 dB under a vowel. What is fainter just after one is its echo. */
const BELOW_PEAK_DB = 32;
const BELOW_PEAK = 10 ** (-BELOW_PEAK_DB / 10);
/** The peak is forgotten at 20 dB a second. */
const PEAK_KEPT = 10 ** ((-2 * FRAME) / HEARING_RATE);
const VOICED_STRENGTH = 0.45;
/** A child's raised voice stays under this. Chimes, whistles and most cries do not. */
const HIGHEST_PITCH_HZ = 550;
/** A voice's pitch moves little in one frame, and the chance peaks of noise jump about. */
const PITCH_STEP = 1.15;

const SILENCE = 0;
/** Enough to carry a word on through its consonants, and too little to start one. */
const UNVOICED = 0.4;
const VOICED = 0.9;

function bandPower(power: Float64Array, [fromHz, toHz]: readonly [number, number]): number {
  const bins = power.subarray((fromHz * WINDOW) / HEARING_RATE, (toHz * WINDOW) / HEARING_RATE);
  return bins.reduce((sum, value) => sum + value, 0);
}

/**
 * A detector that needs no model. It calls a sound speech if it stands out from the steady noise and
 * has a voice's pitch. So does a bark; telling those from words is left to the recogniser.
 */
export function createPlainDetector(): VoiceDetector {
  const spectrum = createSpectrum(WINDOW);
  const periodicityOf = createPeriodicity(WINDOW);
  const fresh = () => ({
    recent: new Float32Array(WINDOW),
    noiseUnder: createNoiseFloor(WINDOW / 2 + 1, LEAST_POWER),
    peak: 0,
    pitchHz: 0,
  });
  let state = fresh();

  return {
    frameSamples: FRAME,
    reset() {
      state = fresh();
    },
    async score(frame) {
      state.recent.copyWithin(0, FRAME).set(frame, WINDOW - FRAME);
      const power = spectrum(state.recent, 0);
      const noise = state.noiseUnder(power);
      const levels = BANDS_HZ.map((band) => bandPower(power, band));
      state.peak = Math.max(state.peak * PEAK_KEPT, ...levels);
      const heard = BANDS_HZ.map(
        (band, i) =>
          (levels[i] as number) > Math.max(ABOVE_NOISE * bandPower(noise, band), BELOW_PEAK * state.peak),
      );

      const before = state.pitchHz;
      state.pitchHz = 0;
      if (!heard[0] && !heard[1]) return heard.includes(true) ? UNVOICED : SILENCE;
      const { strength, pitchHz } = periodicityOf(power, noise);
      if (strength < VOICED_STRENGTH || pitchHz > HIGHEST_PITCH_HZ) return UNVOICED;
      state.pitchHz = pitchHz;
      return Math.max(pitchHz / before, before / pitchHz) < PITCH_STEP ? VOICED : UNVOICED;
    },
  };
}
