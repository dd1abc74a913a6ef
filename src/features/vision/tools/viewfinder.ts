import type { RobotState } from "../../../contracts/scene.ts";
import type { CameraState, Frame, Mount, Picture, PixelBox } from "../../../contracts/vision.ts";
import type { Entity } from "../../../contracts/world.ts";
import { after } from "../../../core/clock.ts";
import { type Scope, ToolFailure } from "../../../core/tool.ts";
import { phrase } from "../../../language/phrases.ts";
import type { LookingSetup } from "./setup.ts";

/** What was in view at one moment: a camera's frame, or with no camera what the body itself reported. */
export type Shot = { label: string; atMs: number } & (
  | { frame: Frame /** The part of the picture that the head was turned to. */; window: PixelBox }
  | { frame?: undefined; entities: Entity[] }
);

/** The robot's own eyes come first. */
const PREFERRED: Mount[] = ["head", "base", "room", "person"];
const FRAME_WAIT_MS = 4000;
/** A simulated head turned by more than this shows half of the picture. */
const TURNED_RAD = 0.5;

export function liveCameras({ timeline }: Pick<Scope, "timeline">): CameraState[] {
  const cameras = timeline.latest("cameras.changed")?.data.cameras ?? [];
  return cameras
    .filter(({ status }) => status === "live")
    .sort((a, b) => PREFERRED.indexOf(a.mount) - PREFERRED.indexOf(b.mount));
}

function windowOf({ width, height }: Picture, head: RobotState["head"] | undefined): PixelBox {
  const half = (length: number, rad = 0): [from: number, length: number] =>
    Math.abs(rad) < TURNED_RAD ? [0, length] : [rad > 0 ? 0 : length >> 1, length >> 1];
  const [[x, across], [y, down]] = [half(width, head?.panRad), half(height, head?.tiltRad)];
  return [x, y, across, down];
}

/** Waits for a frame that was taken after this call began, since one on its way may show the head still turning. */
export async function shoot(
  { phrases, pansInPicture }: Pick<LookingSetup, "phrases" | "pansInPicture">,
  scope: Scope,
  { label = "", camera = liveCameras(scope)[0]?.camera }: { label?: string; camera?: string },
): Promise<Shot> {
  const { clock, timeline, signal } = scope;
  const askedMs = clock.now();
  if (camera === undefined) {
    const broken = timeline.latest("cameras.changed")?.data.cameras.some(({ status }) => status !== "closed");
    const sighting = timeline
      .between("objects.seen", -Infinity, Infinity)
      .findLast(({ data }) => data.entities.every(({ looks }) => !looks));
    if (broken || !sighting) throw new ToolFailure(phrase(phrases, broken ? "noPicture" : "noCamera"));
    return { label, atMs: askedMs, entities: sighting.data.entities };
  }

  const { promise, resolve, reject } = Promise.withResolvers<Shot>();
  const over = new AbortController();
  signal.throwIfAborted();
  signal.addEventListener("abort", () => reject(signal.reason), { signal: over.signal });
  after(clock, FRAME_WAIT_MS, () => reject(new ToolFailure(phrase(phrases, "noPicture"))), over.signal);
  timeline.on(
    "camera.framed",
    ({ data: frame, at }) => {
      if (frame.camera !== camera || at < askedMs) return;
      const head =
        pansInPicture && frame.mount !== "person" ? timeline.latest("robot.moved")?.data.head : undefined;
      resolve({ label, atMs: at, frame, window: windowOf(frame.picture, head) });
    },
    over.signal,
  );
  return promise.finally(() => over.abort("taken"));
}
