import type { Timeline } from "../core/timeline.ts";
import type { BrainLink } from "./brain-link.ts";

/** Passes the person's own sound to a brain that hears, and none from between their turns. */
export interface AudioFeed {
  /** The sound so far is for this brain, and so is the rest as it comes. */
  release(link: BrainLink): void;
  /** The brain is to answer it. Otherwise it is told to forget the sound. */
  keep(): void;
}

/** `eager` gives the brain that may hear a sound from its start, before it is known whom it is for. */
export function createAudioFeed(
  timeline: Timeline,
  eager: () => BrainLink | undefined,
  signal: AbortSignal,
): AudioFeed {
  let sound: { pieces: Float32Array[]; link?: BrainLink; isKept: boolean } = { pieces: [], isKept: false };

  function release(link: BrainLink): void {
    if (link === sound.link || !link.hears) return;
    sound.link?.send({ type: "unheard" });
    sound.link = link;
    for (const samples of sound.pieces) link.send({ type: "audio", samples });
  }

  timeline.on(
    ["speech.sounded", "speech.changed"],
    (event) => {
      if (event.topic === "speech.sounded") {
        const link = sound.link ?? eager();
        if (link) release(link);
        sound.pieces.push(event.data.samples);
        sound.link?.send({ type: "audio", samples: event.data.samples });
      } else if (!event.data.speaking) {
        if (!sound.isKept) sound.link?.send({ type: "unheard" });
        sound = { pieces: [], isKept: false };
      }
    },
    signal,
  );
  return {
    release,
    keep() {
      sound.isKept = true;
    },
  };
}
