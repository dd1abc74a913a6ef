import type { Audio } from "../../contracts/audio.ts";
import type { RecordingFile } from "../recording.ts";
import { AUDIO, CAMERA, ROBOT_VOICE } from "./format.ts";
import { audioOf } from "./foxglove.ts";

export type Speaker = "person" | "robot";

/** No piece of sound is longer, so one that began earlier cannot reach into a range. */
const LONGEST_PIECE_MS = 2000;
/** A piece that starts this near the end of the last one goes on from it. Its time has jitter, and a gap would click. */
const JOIN_MS = 10;
/** How long a picture stays on show, where no other follows it. */
const PICTURE_MS = 3000;

const speakerOf = (channel: string): Speaker | undefined =>
  channel === AUDIO + ROBOT_VOICE ? "robot" : channel.startsWith(AUDIO) ? "person" : undefined;

export const speakersOf = ({ channels }: RecordingFile): Speaker[] =>
  (["person", "robot"] as const).filter((who) => channels.some((channel) => speakerOf(channel) === who));

export const camerasOf = ({ channels }: RecordingFile): string[] =>
  channels.filter((channel) => channel.startsWith(CAMERA)).map((channel) => channel.slice(CAMERA.length));

/** Each piece is put at its own time, so a lost one leaves silence and moves nothing. */
export async function soundBetween(
  recording: RecordingFile,
  speakers: readonly Speaker[],
  { fromMs, toMs, rate }: { fromMs: number; toMs: number; rate: number },
): Promise<Audio> {
  const mix = new Float32Array(Math.round(((toMs - fromMs) * rate) / 1000));
  const ends = new Map<string, number>();
  const wants = (channel: string): boolean => speakers.some((who) => who === speakerOf(channel));
  for await (const { topic, atMs, json } of recording.messages(wants, {
    fromMs: fromMs - LONGEST_PIECE_MS,
    toMs,
  })) {
    const { samples, rate: own } = audioOf(json);
    const [due, last] = [Math.round(((atMs - fromMs) * rate) / 1000), ends.get(topic) ?? -Infinity];
    const start = Math.abs(due - last) <= (JOIN_MS * rate) / 1000 ? last : due;
    const end = start + Math.round((samples.length * rate) / own);
    ends.set(topic, end);
    for (let i = Math.max(0, start); i < Math.min(end, mix.length); i++) {
      const place = ((i - start) * own) / rate;
      const before = samples[Math.floor(place)] ?? 0;
      mix[i] = (mix[i] ?? 0) + before + ((samples[Math.ceil(place)] ?? before) - before) * (place % 1);
    }
  }
  return { samples: mix, rate };
}

export async function pictureAt(
  recording: RecordingFile,
  camera: string,
  atMs: number,
): Promise<Buffer | undefined> {
  let latest: string | undefined;
  const range = { fromMs: atMs - PICTURE_MS, toMs: atMs };
  for await (const { json } of recording.messages((channel) => channel === CAMERA + camera, range))
    latest = json;
  return latest === undefined ? undefined : Buffer.from(JSON.parse(latest).data, "base64");
}
