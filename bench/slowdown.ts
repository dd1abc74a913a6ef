import { startRobot } from "../src/app/robot.ts";
import { reportCamera } from "../src/contracts/rosters.ts";
import type { Picture } from "../src/contracts/vision.ts";
import { after, createRealClock } from "../src/core/clock.ts";
import type { Part } from "../src/core/part.ts";
import { cropped } from "../src/features/vision/windows.ts";
import { median } from "../src/math/numbers.ts";
import { DEFAULT_POSE, idealLens } from "../src/world/optics.ts";
import type { Benchmark, BenchScope } from "./benchmark.ts";
import { cocoPhotos } from "./coco.ts";
import { hearLive, type Live, OPENING_MS, speakLines } from "./live-turns.ts";
import { LINES } from "./local-lines.ts";

const FRAME_MS = 100;
const FRAMES_PER_PICTURE = 40;
const SWAY_PX = 60;
/** Sessions take turns with this many lines each, and the one that goes first alternates. */
const BLOCK = 12;
const BLOCKS = 2;

/** A camera that never holds still, so that no frame can be skipped as unchanged. */
function swayingCamera(pictures: readonly Picture[]): Part {
  return {
    name: "camera",
    start({ clock, timeline, signal }) {
      reportCamera(timeline, { camera: "front", mount: "room", status: "live" });
      const send = (count: number): void => {
        const whole = pictures[Math.floor(count / FRAMES_PER_PICTURE) % pictures.length] as Picture;
        const left = Math.abs(((count * 6) % (2 * SWAY_PX)) - SWAY_PX);
        const picture = cropped(whole, [left, 0, whole.width - SWAY_PX, whole.height]);
        const lens = idealLens(picture.width, picture.height);
        timeline.publish("camera.framed", {
          camera: "front",
          mount: "room",
          pose: DEFAULT_POSE,
          picture,
          lens,
        });
        after(clock, FRAME_MS, () => send(count + 1), signal);
      };
      send(0);
    },
  };
}

/** The same spoken lines, to a session with a camera and to one without. */
export async function measureSlowdown(scope: BenchScope, pictures: readonly Picture[]) {
  const { config, models, signal, record } = scope;
  const lines = await speakLines(scope, LINES.slice(0, BLOCK * BLOCKS));
  const clock = createRealClock();
  const replies = { watching: new Map<string, Live>(), blind: new Map<string, Live>() };
  const watched = { frames: 0, ms: 0 };

  for (let block = 0; block < BLOCKS; block++) {
    const modes = ["watching", "blind"] as const;
    for (const mode of block % 2 ? modes.toReversed() : modes) {
      const additions = mode === "watching" ? [swayingCamera(pictures)] : [];
      const { session } = await startRobot({
        config,
        models,
        clock,
        additions,
        simulated: true,
        hears: true,
        speaks: true,
      });
      await clock.sleep(OPENING_MS);
      const startMs = clock.now();
      session.timeline.on("objects.tracked", () => watched.frames++, signal);
      for (const spoken of lines.slice(block * BLOCK, (block + 1) * BLOCK)) {
        const live = await hearLive(session, spoken, signal);
        if (typeof live === "object") replies[mode].set(spoken.line, live);
        record({
          mode,
          line: spoken.line,
          ...(typeof live === "object" ? { ...live, audio: undefined } : { missed: live }),
        });
      }
      if (mode === "watching") watched.ms += clock.now() - startMs;
      await session.stop();
    }
  }

  // A line counts if both sessions answered it by the same path.
  const pairs = [...replies.blind.values()].flatMap((blind) => {
    const watching = replies.watching.get(blind.line);
    return watching?.via === blind.via ? [{ watching: watching.ms, blind: blind.ms }] : [];
  });
  const total = (mode: "watching" | "blind"): number => pairs.reduce((sum, pair) => sum + pair[mode], 0);
  return {
    replySlowdown: median(pairs.map(({ watching, blind }) => watching / blind)),
    totalSlowdown: total("watching") / total("blind"),
    replyPairs: pairs.length,
    watchedFps: (1000 * watched.frames) / watched.ms,
  };
}

export const watching: Benchmark = {
  about: "What watching a camera costs a spoken reply, with the vision-language model loaded and used",
  async run(scope) {
    const pictures = await Array.fromAsync(cocoPhotos(scope.data), ({ picture }) => picture);
    const model = await scope.models.visionLanguage();
    await model?.write(pictures[0] as Picture, { text: "What is this?", mostTokens: 8 }, scope.signal);
    return { model: scope.models.chosen.visionLanguage, ...(await measureSlowdown(scope, pictures)) };
  },
};
