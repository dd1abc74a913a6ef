import { after } from "../core/clock.ts";
import type { Scope } from "../core/tool.ts";
import type { Voice } from "../voice/voice.ts";

/** Pauses the voice at the first sound of a person, before anything is known of what they say. */
export interface TalkOver {
  /** What the sound has proved to be: words for the robot, a listener's noise, or nothing that it should heed. */
  judge(sound: "words" | "backchannel" | "stray"): void;
}

/** After this many stray sounds over the robot's speech, each within DOUBT_MS, only words make it stop. */
const MOST_STRAYS = 2;
const DOUBT_MS = 20_000;
/** A sound that has gone on for this long with no words in it is not the person. */
const LONGEST_HOLD_MS = 3000;

export function watchTalkOver({ clock, timeline, signal }: Omit<Scope, "call">, voice: Voice): TalkOver {
  let strays = { count: 0, lastMs: -Infinity };
  let sound: { overSpeech: boolean; isStray: boolean } | undefined;
  let stopWaiting = (): void => {};
  const isDoubted = (): boolean => strays.count >= MOST_STRAYS && clock.now() - strays.lastMs < DOUBT_MS;

  timeline.on(
    "speech.changed",
    ({ data: { speaking } }) => {
      const now = clock.now();
      // A motor, a dog or the robot's own echo would otherwise chop every reply to pieces.
      if (!speaking && sound?.overSpeech && sound.isStray)
        strays = { count: now - strays.lastMs < DOUBT_MS ? strays.count + 1 : 1, lastMs: now };
      sound = speaking ? { overSpeech: voice.lastAudibleMs() >= now, isStray: true } : undefined;
      voice.hold(speaking && !isDoubted());
      stopWaiting();
      if (speaking)
        stopWaiting = after(clock, LONGEST_HOLD_MS, () => sound?.isStray && voice.hold(false), signal);
    },
    signal,
  );
  timeline.on("turn.retracted", () => sound && voice.hold(!sound.isStray || !isDoubted()), signal);

  return {
    judge(verdict) {
      if (!sound) return;
      sound.isStray &&= verdict === "stray";
      voice.hold(verdict === "words");
    },
  };
}
