import { HEARING_RATE } from "../../contracts/audio.ts";
import type { VoiceDetector } from "../../contracts/models.ts";

/** Silero scores noise under this, and distant speech between it and a half for the first syllables. */
const DOUBT = 0.12;
/** Silero's score stays up for about this long after the last word. */
const LINGER_MS = 300;

/**
 * Silero knows speech from noise but is slow at both edges, which loses first words and delays every reply.
 * The plain detector is the reverse, so it decides wherever Silero is in doubt or lingering.
 * `neural`'s frames must be a whole number of `plain`'s.
 */
export function sharpened(neural: VoiceDetector, plain: VoiceDetector): VoiceDetector {
  let sinceVoiceMs = Infinity;
  return {
    frameSamples: neural.frameSamples,
    reset() {
      neural.reset();
      plain.reset();
      sinceVoiceMs = Infinity;
    },
    async score(frame) {
      let heard = 0;
      for (let at = 0; at < frame.length; at += plain.frameSamples) {
        heard = Math.max(heard, await plain.score(frame.subarray(at, at + plain.frameSamples)));
      }
      sinceVoiceMs = heard >= 0.5 ? 0 : sinceVoiceMs + (1000 * frame.length) / HEARING_RATE;
      const chance = await neural.score(frame);
      if (chance < DOUBT) return chance;
      // A voice too faint for the plain detector is left to Silero.
      return heard === 0 && sinceVoiceMs <= LINGER_MS ? 0 : Math.max(chance, heard);
    },
  };
}
