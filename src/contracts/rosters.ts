import type { Timeline } from "../core/timeline.ts";
import type { BodyState } from "./body.ts";
import type { TrackerState } from "./sight-topics.ts";
import type { CameraState } from "./vision.ts";

/** Publishes one camera's state among the others'. */
export function reportCamera(timeline: Timeline, state: CameraState): void {
  const before = timeline.latest("cameras.changed")?.data.cameras ?? [];
  const cameras = new Map([...before, state].map((one) => [one.camera, one]));
  timeline.publish("cameras.changed", { cameras: [...cameras.values()] }, { source: state.camera });
}

/** Publishes one tracker's state among the others'. */
export function reportTracker(timeline: Timeline, state: TrackerState): void {
  const before = timeline.latest("trackers.changed")?.data.trackers ?? [];
  const trackers = new Map([...before, state].map((one) => [one.tracker, one]));
  timeline.publish("trackers.changed", { trackers: [...trackers.values()] }, { source: state.tracker });
}

/** Publishes one body's state among the others'. */
export function reportBody(timeline: Timeline, state: BodyState): void {
  const before = timeline.latest("bodies.changed")?.data.bodies ?? [];
  const bodies = new Map([...before, state].map((one) => [one.body, one]));
  timeline.publish("bodies.changed", { bodies: [...bodies.values()] }, { source: state.body });
}
