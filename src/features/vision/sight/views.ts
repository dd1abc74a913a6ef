import type { Fix, TrackedObject } from "../../../contracts/sight-topics.ts";
import type { Detail, Frame, SeenObject } from "../../../contracts/vision.ts";
import type { Entity } from "../../../contracts/world.ts";
import type { Scope } from "../../../core/tool.ts";
import { fixAt } from "../../../world/fixes.ts";
import { poseInRoom } from "../../../world/optics.ts";
import type { VisionWords } from "../words.ts";
import { isSteadyAt, robotAt } from "./bearings.ts";
import { createEntities, trackedIn } from "./entities.ts";
import { createLines } from "./lines.ts";
import { createMeeting } from "./meeting.ts";
import { hasChanged, thumbnailOf } from "./motion.ts";
import { type Eyes, see } from "./see.ts";
import { fixFromThings } from "./shared-camera.ts";
import type { Swatch } from "./swatch.ts";
import type { Shot } from "./track.ts";
import { createTracker, type Tracker } from "./tracker.ts";

/** One camera's latest analysed frame. */
export interface View {
  shot: Shot;
  tracker: Tracker;
  live: boolean;
  /** The last frame that the detector was given, and what it found. */
  detected: { thumbnail: Swatch; objects: SeenObject[]; detail: Detail; shot: Shot };
}

/** Every camera's tracks, and their way onto the timeline. */
export interface Views {
  all(): View[];
  get(camera: string): View | undefined;
  analyse(frame: Frame, atMs: number, eyes: Eyes, detail: Detail, signal: AbortSignal): Promise<View>;
  publish(view: View): TrackedObject[];
  /** Tells the World of a change that came from no frame. */
  report(): void;
}

/** A change too faint to notice is still seen within this time. */
const REFRESH_MS = 10_000;

export function createViews(
  { timeline, clock, signal }: Omit<Scope, "call">,
  words: () => VisionWords,
): Views {
  const views = new Map<string, View>();
  // A simulated or a mapped thing may already be called "cup-1".
  const taken = new Set<string>();
  const mapped = new Map<string, Entity>();
  const topics = ["world.told", "objects.seen"] as const;
  const note = ({ source, data }: { source: string; data: { entities: Entity[] } }): void => {
    for (const entity of source === "objects" ? [] : data.entities) {
      taken.add(entity.id);
      mapped.set(entity.id, entity);
    }
  };
  for (const topic of topics) timeline.between(topic, -Infinity, Infinity).forEach(note);
  timeline.on(topics, note, signal);
  timeline.on("world.dropped", ({ data }) => data.ids.forEach((id) => void mapped.delete(id)), signal);
  const lines = createLines();
  const entities = createEntities(timeline, words, (id) => taken.has(id), lines);
  const meet = createMeeting(lines, entities);

  const report = (atMs = clock.now()): void => entities.report([...views.values()], atMs);

  /** Glasses that nothing else locates may see what another camera has placed. */
  function locate({ shot: { frame, atMs }, tracker, detected }: View): Fix | undefined {
    const { camera, lens } = frame;
    // While the picture is still, the boxes are those of an earlier frame, whose pose therefore fits them.
    const given = fixAt(timeline, camera, detected.shot.atMs) ?? fixAt(timeline, camera, atMs);
    if (given && given.via !== "camera") return given;
    for (const other of views.values()) {
      const fix =
        other.live && other.shot.pose && fixFromThings(tracker.tracks(), lens, other.tracker.tracks());
      if (!fix) continue;
      timeline.publish("camera.located", { camera, fix }, { source: "objects", at: atMs });
      return fix;
    }
    return given;
  }

  function newTracker(): Tracker {
    const tracker: Tracker = createTracker((track) => {
      const others = [...views.values()].filter((view) => view.tracker !== tracker);
      return entities.identify(
        track,
        tracker.tracks(),
        others.map((view) => view.tracker.tracks()),
      );
    });
    return tracker;
  }

  // The search for markers may end after the detector has.
  timeline.on(
    "camera.located",
    ({ data: { camera, fix }, at }) => {
      const view = views.get(camera);
      if (fix?.via !== "markers" || view?.shot.atMs !== at) return;
      lines.place(view.tracker.tracks(), view.shot, fixAt(timeline, camera, at));
      meet([...views.values()], [...mapped.values()]);
      report();
    },
    signal,
  );
  timeline.on(
    "cameras.changed",
    ({ data }) => {
      for (const [name, view] of views)
        view.live &&= data.cameras.some(({ camera, status }) => camera === name && status === "live");
      report();
    },
    signal,
  );

  return {
    all: () => [...views.values()],
    get: (camera) => views.get(camera),
    report,

    async analyse(frame, atMs, eyes, detail, abort) {
      const { picture, camera, mount } = frame;
      const thumbnail = thumbnailOf(picture);
      const { tracker = newTracker(), detected: old } = views.get(camera) ?? {};
      const isStill =
        old !== undefined &&
        (detail === "live" || old.detail === "fine") &&
        atMs - old.shot.atMs < REFRESH_MS &&
        old.shot.frame.picture.width === picture.width &&
        old.shot.frame.picture.height === picture.height &&
        !hasChanged(old.thumbnail, thumbnail);
      const objects = isStill ? old.objects : await see(picture, eyes, detail, abort);
      // Read after the detector, by when the robot has reported on both sides of the capture time.
      const robot = robotAt(timeline, atMs);
      const shot = { frame, atMs, pose: poseInRoom(frame, robot) };
      const posed = robot !== undefined && (mount === "head" || mount === "base");
      tracker.update(shot, thumbnail, objects, { asked: detail === "fine", posed });
      const view = {
        shot,
        tracker,
        live: true,
        detected: isStill ? old : { thumbnail, objects, detail, shot },
      };
      views.set(camera, view);
      if (shot.pose) lines.note(tracker.tracks(), shot.pose, atMs, !posed || isSteadyAt(timeline, atMs));
      else lines.place(tracker.tracks(), shot, locate(view));
      meet([...views.values()], [...mapped.values()]);
      return view;
    },

    publish({ shot: { frame, atMs }, tracker }) {
      const { camera, mount, picture } = frame;
      const objects = trackedIn(tracker.tracks());
      // The World comes first, so that whoever reads a view can look its ids up.
      report(atMs);
      const view = { camera, mount, width: picture.width, height: picture.height, objects };
      timeline.publish("objects.tracked", view, { source: "objects", at: atMs });
      return objects;
    },
  };
}
