import type { Fixation } from "../../../contracts/gaze.ts";
import type { TrackedView } from "../../../contracts/sight-topics.ts";
import type { GazeSource } from "../../../contracts/topics.ts";
import type { Lens, ViewPoint } from "../../../contracts/vision.ts";
import type { World } from "../../../contracts/world.ts";
import { after } from "../../../core/clock.ts";
import type { Part } from "../../../core/part.ts";
import type { Event } from "../../../core/timeline.ts";
import type { Scope } from "../../../core/tool.ts";
import { fixAt } from "../../../world/fixes.ts";
import { attend } from "../../../world/gaze-target.ts";
import { rayAlong, unproject } from "../../../world/optics.ts";
import { createGazeTrail, type GazeTrail } from "./gaze-trail.ts";
import { facedBy } from "./head-gaze.ts";
import { metBy } from "./room-gaze.ts";
import { createSearchWatch } from "./searching.ts";

/** Turns gaze in a camera's view, a pointer in one, or the turn of a head into `gaze.rested`. */
export interface Attention extends Part {
  /** Whether a reply is waiting for frames. */
  readonly isAwaited: boolean;
}

interface Glasses {
  trail: GazeTrail;
  /** The frames whose gaze has not come yet. */
  early: Event<"objects.tracked">[];
  /** The capture time of the latest frame that has met a resting or a lost gaze. */
  knownMs: number;
  heardMs: number;
  lastFixation?: Fixation;
}

const ORIGIN = "attention";
/** Glasses that are silent for this long give way to the head. */
const SILENT_MS = 2000;
const MOST_EARLY = 16;
/** A smaller move stays on one thing. */
const SHIFT_DEG = 6;
/** A pointer is exact, but masks are not. */
const POINTER_ERROR = 0.004;

export function createAttention(world: World): Attention {
  const glasses = new Map<string, Glasses>();
  const views = new Map<string, TrackedView>();
  const lenses = new Map<string, Lens>();
  const waiting = new Set<() => void>();
  let started: Scope | undefined;

  const isWorn = ({ heardMs }: Glasses): boolean => (started?.clock.now() ?? 0) - heardMs < SILENT_MS;

  /** People are in a view, but not in the world, and a look at one must not fall through to the sofa behind. */
  function idsAt(view: TrackedView, [x, y]: ViewPoint, errorPx?: number): string[] {
    const ranked = attend(view.objects, [x * view.width, y * view.height], view, errorPx);
    return ranked
      .filter(({ tied }, rank) => tied || rank === 0)
      .flatMap(({ object }) => view.objects[object]?.id ?? [])
      .filter((id) => world.get(id));
  }

  function start(scope: Scope): void {
    const { clock, timeline, signal } = scope;
    const searching = createSearchWatch();
    let pointer: { camera: string; point: ViewPoint } | undefined;
    let faced = { ids: "", sinceMs: 0 };
    let stopWatching = (): void => {};
    started = scope;

    function rest(ids: string[], via: GazeSource, atMs: number): void {
      const before = timeline.latest("gaze.rested");
      const { target: old = null, rivals: others = [], via: oldVia } = before?.data ?? {};
      const [target = null, ...rivals] = ids;
      const isSame = [old, ...others].sort().join() === [target, ...rivals].sort().join();
      // Seeing nothing does not undo what another source has pointed out.
      if (isSame || (target === null && oldVia !== via)) return;
      const at = Math.max(atMs, oldVia === via ? (before?.at ?? 0) : -Infinity);
      timeline.publish(
        "gaze.rested",
        { target, ...(rivals.length > 0 && { rivals }), via },
        { source: ORIGIN, at },
      );
    }

    function shift(atMs: number, target: string | null): void {
      const search = searching(atMs, target);
      if (search) timeline.publish("gaze.searched", search, { source: ORIGIN });
    }

    /** Located glasses also find what the robot knows and their own detector has missed. */
    function lookedAt({ data: view, at }: Event<"objects.tracked">, [x, y]: ViewPoint): string[] {
      const { camera } = view;
      const ids = idsAt(view, [x, y]);
      const [fix, lens] = [fixAt(timeline, camera, at), lenses.get(camera)];
      if (!fix || !lens) return ids;
      const ray = rayAlong(fix.pose, unproject(lens, [x * lens.width, y * lens.height]));
      timeline.publish("gaze.cast", { tracker: camera, ray, errorM: fix.errorM }, { source: ORIGIN, at });

      const [first] = attend(view.objects, [x * view.width, y * view.height], view);
      if (first && world.get(view.objects[first.object]?.id ?? "")?.kind !== "place") return ids;
      const missed = world
        .all()
        .filter(({ id, looks }) => looks?.camera !== camera && view.objects.every((one) => one.id !== id));
      const things = metBy(ray, fix.errorM, missed, "thing");
      return things.length > 0 ? things : first ? ids : metBy(ray, fix.errorM, missed, "place");
    }

    function match(own: Glasses): void {
      for (let frame = own.early[0]; frame; frame = own.early[0]) {
        const glance = own.trail.at(frame.at);
        if (glance.kind === "early") break;
        own.early.shift();
        if (glance.kind === "moving" || frame.at < own.knownMs) continue;
        // The look began with its fixation, unless an earlier frame of the same fixation showed something else.
        if (glance.kind === "lost") rest([], "glasses", frame.at);
        else
          rest(
            lookedAt(frame, glance.point),
            "glasses",
            glance.sinceMs > own.knownMs ? glance.sinceMs : frame.at,
          );
        own.knownMs = frame.at;
      }
      for (const check of [...waiting]) check();
    }

    function point(): void {
      const view = pointer && views.get(pointer.camera);
      rest(
        pointer && view ? idsAt(view, pointer.point, POINTER_ERROR * view.width) : [],
        "pointer",
        clock.now(),
      );
    }

    timeline.on("camera.framed", ({ data }) => void lenses.set(data.camera, data.lens), signal);
    timeline.on(
      "gaze.sampled",
      ({ data: { tracker, samples } }) => {
        const own = glasses.get(tracker) ?? {
          trail: createGazeTrail(),
          early: [],
          knownMs: -Infinity,
          heardMs: 0,
        };
        glasses.set(tracker, own);
        own.heardMs = clock.now();
        for (const fixation of own.trail.add(samples)) {
          const { azimuthDeg, elevationDeg } = own.lastFixation ?? fixation;
          const movedDeg = Math.hypot(fixation.azimuthDeg - azimuthDeg, fixation.elevationDeg - elevationDeg);
          if (movedDeg > SHIFT_DEG) shift(fixation.startMs, null);
          own.lastFixation = fixation;
        }
        match(own);
        stopWatching();
        stopWatching = after(clock, SILENT_MS, () => rest([], "glasses", own.heardMs), signal);
      },
      signal,
    );
    timeline.on(
      "objects.tracked",
      (frame) => {
        const { camera } = frame.data;
        views.set(camera, frame.data);
        if (pointer?.camera === camera && timeline.latest("gaze.rested")?.data.via === "pointer") point();
        const own = glasses.get(camera);
        if (!own) return;
        if (own.early.push(frame) > MOST_EARLY) own.early.shift();
        match(own);
      },
      signal,
    );
    timeline.on(
      "gaze.pointed",
      ({ data }) => {
        pointer = data.point ? { camera: data.camera, point: data.point } : undefined;
        point();
      },
      signal,
    );
    timeline.on(
      "gaze.rested",
      ({ data, at, source }) => {
        if (source !== ORIGIN) pointer = undefined;
        if (data.target !== null) shift(at, data.target);
      },
      signal,
    );
    timeline.on(
      "people.seen",
      ({ data: { camera, width, people }, at }) => {
        const current = timeline.latest("gaze.rested")?.data;
        if (glasses.values().some(isWorn) || (current?.target && current.via !== "head")) return;
        const [nearest] = people.toSorted((a, b) => a.distanceM - b.distanceM);
        const view = views.get(camera);
        const scale = (view?.width ?? width) / width;
        const box = nearest?.box.map((side) => side * scale) as [number, number, number, number];
        const ids = nearest ? facedBy({ ...nearest, box }, view, world.all()) : [];
        // Two frames must agree, since a head passes other things on its way.
        if (faced.ids === ids.join()) rest(ids, "head", faced.sinceMs);
        else faced = { ids: ids.join(), sinceMs: at };
      },
      signal,
    );
  }

  return {
    name: "attention",
    start,
    get isAwaited() {
      return waiting.size > 0;
    },
    catchUp(atMs, signal) {
      const isBehind = ([camera, own]: [string, Glasses]): boolean =>
        isWorn(own) && views.has(camera) && own.knownMs < atMs && !own.trail.isSteady(own.knownMs, atMs);
      if (signal.aborted || !glasses.entries().some(isBehind)) return Promise.resolve();
      const { promise, resolve } = Promise.withResolvers<void>();
      const finish = (): void => {
        waiting.delete(check);
        resolve();
      };
      const check = (): void => void (glasses.entries().some(isBehind) || finish());
      waiting.add(check);
      signal.addEventListener("abort", finish, { once: true });
      return promise;
    },
  };
}
