import { durationMs, MUSIC } from "../contracts/audio.ts";
import type { Words } from "../contracts/language.ts";
import type { Ears, ListeningSettings } from "../contracts/listening.ts";
import type { Spoken } from "../contracts/topics.ts";
import { ROBOT } from "../contracts/world.ts";
import type { Scope } from "../core/tool.ts";
import { wordList, wordsOf } from "../language/text.ts";
import type { Voice } from "../voice/voice.ts";

export interface Listening extends Pick<Ears, "stateAt" | "isHeld"> {
  isFullDuplex(): boolean;
  /** Whether words were meant for the robot. */
  isAddressed(heard: Spoken): boolean;
  /** Whether all that the microphone lets through is for the robot, so that it may be passed on unread. */
  takesAll(): boolean;
  /** Whether "that" means what is looked at when the turn is committed. */
  takesGazeLate(): boolean;
}

export interface ListeningSetup extends Omit<Scope, "call"> {
  voice: Voice;
  settings(): ListeningSettings;
  words(): Words;
  /** What the body says of itself. */
  fullDuplex: boolean;
}

/** The speaker's delay and the room's echo. */
const ECHO_TAIL_MS = 250;
/** People look at whom they address a moment before they speak, and then often look away. */
const LOOK_LEAD_MS = 1500;
/** People let go of the button as they say the last syllable. */
const RELEASE_MS = 150;

export function createListening({
  clock,
  timeline,
  signal,
  voice,
  settings,
  ...setup
}: ListeningSetup): Listening {
  let releasedMs = -Infinity;
  let facedMs = -Infinity;
  timeline.on(
    "talk.pressed",
    ({ data }) => {
      releasedMs = data.pressed ? Infinity : Math.min(releasedMs, clock.now());
    },
    signal,
  );
  timeline.on(
    "people.seen",
    ({ data, at }) => {
      if (data.people.some(({ lookingMs }) => lookingMs > 0)) facedMs = at;
    },
    signal,
  );

  let musicEndsMs = -Infinity;
  timeline.on(
    ["audio.play", "audio.flush"],
    ({ topic, data, source }) => {
      if (topic === "audio.flush") musicEndsMs = Math.min(musicEndsMs, clock.now());
      else if (source === MUSIC) musicEndsMs = Math.max(musicEndsMs, clock.now()) + durationMs(data);
    },
    signal,
  );
  const lastSoundMs = (): number =>
    timeline.latest("display.changed")?.data.display?.video
      ? Infinity
      : Math.max(voice.lastAudibleMs(), musicEndsMs);

  const isFullDuplex = (): boolean =>
    settings().duplex === "auto" ? setup.fullDuplex : settings().duplex === "full";
  const takesAll = (): boolean => settings().to === "everyone" || settings().to === "pushToTalk";

  function wasLookedAt({ startMs, endMs }: Spoken): boolean {
    const rests = timeline.between("gaze.rested", -Infinity, endMs);
    const first = rests.findLastIndex(({ at }) => at <= startMs - LOOK_LEAD_MS);
    return (
      facedMs >= startMs - LOOK_LEAD_MS ||
      rests.slice(Math.max(0, first)).some(({ data }) => data.target === ROBOT)
    );
  }

  return {
    isFullDuplex,
    takesAll,
    takesGazeLate: () => settings().gazeAt === "transcript",
    isHeld: () => settings().to === "pushToTalk" && releasedMs === Infinity,
    stateAt(atMs) {
      if (settings().muted) return "muted";
      if (settings().to === "pushToTalk" && atMs > releasedMs + RELEASE_MS) return "closed";
      return isFullDuplex() || atMs > lastSoundMs() + ECHO_TAIL_MS ? "open" : "closed";
    },
    isAddressed(heard) {
      const { to, names, followUpMs } = settings();
      if (takesAll() || heard.startMs - voice.lastAudibleMs() < followUpMs) return true;
      if (to === "lookedAt") return wasLookedAt(heard);
      return wordList(names.length > 0 ? names : setup.words().ownNames).within(wordsOf(heard.text));
    },
  };
}
