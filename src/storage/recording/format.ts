import { z } from "zod";
import type { RecordingHeader } from "../../contracts/recording.ts";
import { InputError } from "../../core/errors.ts";
import type { Topic } from "../../core/timeline.ts";

export const PROFILE = "rapport";
export const VERSION = 2;

/** Channels for other programs begin with a slash. Every other channel is a topic, and holds its events. */
export const AUDIO = "/audio/";
export const CAMERA = "/camera/";
export const ROBOT_VOICE = "robot";
/** The camera under which the pictures that the brain was shown are stored. */
export const SHOWN = "shown";

/** They come many times a second, so they are kept in chunks of their own, which an overview need not read. */
export const DENSE: readonly Topic[] = [
  "gaze.sampled",
  "gaze.pointed",
  "gaze.cast",
  "glasses.moved",
  "camera.located",
  "objects.tracked",
  "objects.seen",
  "people.seen",
  "robot.moved",
  "sim.walked",
  "run.progressed",
  "work.sensed",
  "trackers.changed",
];

/** No chunk of ours comes near it, so a longer one is damage. */
export const LONGEST_CHUNK = 64 * 2 ** 20;

export const nanosecondsOf = (originMs: number, ms: number): bigint =>
  BigInt(originMs) * 1_000_000n + BigInt(Math.round(ms * 1e6));

export const msOf = (originMs: number, nanoseconds: bigint): number =>
  Number(nanoseconds - BigInt(originMs) * 1_000_000n) / 1e6;

export function checkDate(date: string): string {
  if (z.iso.date().safeParse(date).success) return date;
  throw new InputError(`"${date}" is not a date. Write it as YYYY-MM-DD.`);
}

/** The header is two of MCAP's metadata records, so that other programs show it. */
export function metadataOf({ about, consent, keepUntil, ...own }: RecordingHeader) {
  const fields = { ...own, ...consent, ...(keepUntil && { keepUntil }) };
  return [
    { name: PROFILE, metadata: new Map(Object.entries(fields).map(([key, value]) => [key, `${value}`])) },
    { name: "about", metadata: new Map(Object.entries(about)) },
  ];
}

export function headerOf(file: string, records: ReadonlyMap<string, Map<string, string>>): RecordingHeader {
  const own = records.get(PROFILE);
  const [version, originMs] = [Number(own?.get("version")), Number(own?.get("originMs"))];
  if (own && Number.isInteger(version) && version !== VERSION)
    throw new InputError(
      `${file} is of version ${version}, and this Rapport reads version ${VERSION}. ${version > VERSION ? "Update Rapport" : "Record it again"}.`,
    );
  if (!own || version !== VERSION || !Number.isSafeInteger(originMs))
    throw new InputError(`${file} is no recording of Rapport's. Give a file that --record wrote.`);
  const has = (key: string): boolean => own.get(key) === "true";
  return {
    version,
    originMs,
    id: own.get("id") ?? "",
    keepUntil: own.get("keepUntil"),
    consent: { audio: has("audio"), video: has("video"), gaze: has("gaze") },
    about: Object.fromEntries(records.get("about") ?? []),
  };
}
