import type { Audio } from "../../src/contracts/audio.ts";

/** Sound scheduled for a moment that the audio thread has already passed would overlap what follows it. */
const LEAD_S = 0.015;

export interface Speaker {
  readonly awake: boolean;
  /** Starts the page's audio, which a browser allows only during a click or a key press. */
  wake(): AudioContext;
  /** Plays straight after what is already queued, with no gap. */
  play(audio: Audio): void;
  flush(): void;
}

export function createSpeaker(): Speaker {
  const queued = new Set<AudioBufferSourceNode>();
  let context: AudioContext | undefined;
  let endsAtS = 0;

  return {
    get awake() {
      return context !== undefined;
    },
    wake() {
      context ??= new AudioContext({ latencyHint: "interactive" });
      if (context.state !== "running") context.resume().catch(() => {});
      return context;
    },
    play({ samples, rate }) {
      if (!context || samples.length === 0) return;
      // A suspended context would keep the words and say them all much later.
      if (context.state !== "running" && context.currentTime > 0) return;
      const buffer = context.createBuffer(1, samples.length, rate);
      buffer.getChannelData(0).set(samples);
      const source = new AudioBufferSourceNode(context, { buffer });
      const startS = endsAtS > context.currentTime ? endsAtS : context.currentTime + LEAD_S;
      source.onended = () => queued.delete(source);
      source.connect(context.destination);
      source.start(startS);
      queued.add(source);
      endsAtS = startS + buffer.duration;
    },
    flush() {
      for (const source of queued) source.stop();
      queued.clear();
      endsAtS = 0;
    },
  };
}
