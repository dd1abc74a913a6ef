import { type Audio, durationMs, HEARING_RATE } from "../contracts/audio.ts";
import type { Session } from "../setup/session.ts";

/** 20 ms, as the console's microphone delivers it. */
const CHUNK_SAMPLES = 320;
/** Sound that has not become speech after this much silence holds no turn. */
const SETTLE_MS = 1500;
/** Bounds the silence even if the recogniser never answers. */
const MAX_SILENCE_MS = 60_000;

/** Feeds audio at HEARING_RATE to the robot on the clock, and then silence until any turn in it is committed. */
export async function playToRobot(
  { clock, timeline }: Session,
  audio: Audio,
  signal: AbortSignal,
): Promise<void> {
  const earlierTurn = timeline.latest("turn.committed");
  let dueAt = clock.now();

  async function feed(samples: Float32Array): Promise<void> {
    dueAt += durationMs({ samples, rate: HEARING_RATE });
    await clock.sleep(dueAt - clock.now(), signal);
    timeline.publish("audio.heard", { samples }, { source: "script", at: dueAt });
  }

  for (let start = 0; start < audio.samples.length; start += CHUNK_SAMPLES) {
    await feed(audio.samples.subarray(start, start + CHUNK_SAMPLES));
  }
  const endAt = dueAt;
  const isPending = (): boolean =>
    timeline.latest("speech.changed")?.data.speaking ||
    (timeline.latest("turn.committed") === earlierTurn && dueAt - endAt < SETTLE_MS);
  do await feed(new Float32Array(CHUNK_SAMPLES));
  while (isPending() && dueAt - endAt < MAX_SILENCE_MS);
  timeline.publish("audio.closed", {}, { source: "script" });
}
