import { sightTowards } from "../../src/contracts/gaze.ts";
import type { LiveGazeSample, TrackedObject } from "../../src/contracts/sight-topics.ts";
import type { Colour, Frame, Mount, PixelBox } from "../../src/contracts/vision.ts";
import type { Timeline } from "../../src/core/timeline.ts";
import { DEFAULT_POSE, idealLens } from "../../src/world/optics.ts";

export const VIEW = { width: 640, height: 480 };

/** A solid thing that fills its box. */
export function thing(id: string, box: PixelBox, colour: Colour = "red"): TrackedObject {
  return {
    id,
    label: id.replace(/-\d+$/, ""),
    score: 0.99,
    box,
    colour,
    relations: [],
    size: "medium",
    shape: "round",
    place: box[0] < 200 ? "middle-left" : "middle-right",
    mask: { box, columns: 1, rows: 1, cells: Float32Array.of(1) },
  };
}

/** Publishes one analysed frame, as the watcher does. */
export function show(timeline: Timeline, objects: TrackedObject[], at?: number, camera = "glasses"): void {
  const entities = objects.map(({ id, label, colour, size, shape, place, relations, position, box }) => ({
    id,
    label,
    colour,
    position,
    kind: "thing" as const,
    towards: { x: 3, y: 3, z: 1 },
    looks: {
      camera,
      size,
      shape,
      place,
      relations,
      inView: true,
      box: box.map((side, index) => side / (index % 2 ? VIEW.height : VIEW.width)) as PixelBox,
    },
  }));
  timeline.publish("objects.seen", { entities, inspected: [], simulated: false }, { at });
  timeline.publish("objects.tracked", { camera, mount: "person", ...VIEW, objects }, { at });
}

/** One sample of glasses whose camera sees 90° across. */
export function gazeAt(atMs: number, [x, y]: [number, number]): LiveGazeSample {
  const point: [number, number] = [x / VIEW.width, y / VIEW.height];
  return {
    atMs,
    deviceMs: atMs,
    point,
    combined: sightTowards((point[0] - 0.5) * 90, (0.5 - point[1]) * 67),
  };
}

export function blankFrame(camera: string, mount: Mount = "room"): Frame {
  const picture = { ...VIEW, rgb: new Uint8Array(VIEW.width * VIEW.height * 3) };
  return { camera, mount, picture, lens: idealLens(VIEW.width, VIEW.height), pose: DEFAULT_POSE };
}
