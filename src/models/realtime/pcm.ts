import { type Audio, HEARING_RATE, wholeSample } from "../../contracts/audio.ts";
import { resample } from "../../io/resample.ts";
import { joinSamples } from "../../math/numbers.ts";

/** Every provider speaks at this rate. */
export const VOICE_RATE = 24_000;
/** 100 ms, a whole number of samples at any provider's rate. */
const PIECE = HEARING_RATE / 10;
/** More than the resampling filter reaches to either side. */
const MARGIN = 32;

// These use no Buffer, since the standalone app runs them in a browser.
export function encodePcm(samples: Float32Array): string {
  const whole = Int16Array.from(samples, wholeSample);
  return btoa(Array.from(new Uint8Array(whole.buffer), (byte) => String.fromCharCode(byte)).join(""));
}

export function decodePcm(data: string, rate = VOICE_RATE): Audio {
  // Gemini may use the URL-safe alphabet.
  const bytes = atob(
    data
      .replaceAll("-", "+")
      .replaceAll("_", "/")
      .replace(/[^A-Za-z0-9+/]/g, ""),
  );
  const samples = new Float32Array(bytes.length >> 1);
  for (let i = 0; i < samples.length; i++)
    samples[i] = (((bytes.charCodeAt(2 * i + 1) << 24) >> 16) | bytes.charCodeAt(2 * i)) / 32_768;
  return { samples, rate };
}

export interface Uploader {
  push(samples: Float32Array): void;
  /** Sends the rest, made up with silence to a whole piece, since a provider refuses a turn under 100 ms. */
  flush(): void;
}

/** Resamples one stream of heard sound with no seams, and gives it in encoded pieces. */
export function createUploader(rate: number, send: (data: string) => void): Uploader {
  const ratio = rate / HEARING_RATE;
  let rest: Float32Array = new Float32Array(MARGIN);

  function push(more: Float32Array): void {
    for (rest = joinSamples([rest, more]); rest.length >= PIECE + 2 * MARGIN; rest = rest.subarray(PIECE)) {
      const { samples } = resample(
        { samples: rest.subarray(0, PIECE + 2 * MARGIN), rate: HEARING_RATE },
        rate,
      );
      send(encodePcm(samples.subarray(MARGIN * ratio, (MARGIN + PIECE) * ratio)));
    }
  }

  return {
    push,
    flush() {
      const pieces = Math.max(1, Math.ceil((rest.length - MARGIN) / PIECE));
      push(new Float32Array(pieces * PIECE + 2 * MARGIN - rest.length));
      rest = new Float32Array(MARGIN);
    },
  };
}
