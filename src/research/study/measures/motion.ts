import { z } from "zod";
import { distance, type Point } from "../../../math/geometry.ts";
import { sum } from "../../../math/numbers.ts";
import { type Events, type Figures, type Meter, meanOf, type Warn } from "./figures.ts";
import { contains, firstWhere, overlapMs, type Span } from "./spans.ts";

type Track = (Point & { atMs: number })[];

/** Summed sample by sample, the jitter of somebody who stands still would come to metres. */
const LEAST_STEP_M = 0.02;
/** Poses further apart than this have a dropout between them. */
const DROPOUT_MS = 1000;
const MOST_BODIES = 8;

const POINT = z.object({ x: z.number(), y: z.number() });
/** Where ROS's poses, odometry, transforms and points keep a position. */
const WRAPPERS = ["pose", "position", "transform", "translation", "point"];

function positionIn(message: unknown, isWrapped = false): Point | undefined {
  if (typeof message !== "object" || message === null) return undefined;
  const key = WRAPPERS.find((name) => name in message);
  if (key) return positionIn(Reflect.get(message, key), true);
  return isWrapped ? POINT.safeParse(message).data : undefined;
}

/** Each step's length, and the time from the pose before its end. */
function stepsOf(track: Track): { span: Span; metres: number }[] {
  let [from] = track;
  return track.flatMap((pose, index) => {
    const metres = distance(from ?? pose, pose);
    if (metres < LEAST_STEP_M) return [];
    from = pose;
    return [{ span: [track[index - 1]?.atMs ?? pose.atMs, pose.atMs] as Span, metres }];
  });
}

function pathMeter(track: Track): (spans: readonly Span[]) => number {
  const steps = stepsOf(track);
  const shareIn = (spans: readonly Span[], [from, to]: Span): number =>
    to > from ? overlapMs(spans, [from, to]) / (to - from) : Number(contains(spans, to));
  return (spans) => sum(steps.map(({ span, metres }) => metres * shareIn(spans, span)));
}

function positionAt(track: Track, atMs: number): Point | undefined {
  const index = firstWhere(track, (pose) => pose.atMs >= atMs);
  const [before, after] = [track[index - 1], track[index]];
  if (after?.atMs === atMs) return after;
  if (!before || !after || after.atMs - before.atMs > DROPOUT_MS) return undefined;
  const share = (atMs - before.atMs) / (after.atMs - before.atMs);
  return { x: before.x + share * (after.x - before.x), y: before.y + share * (after.y - before.y) };
}

/**
 * Along the floor. Each of the robot's listed events that holds a position is a captured body. The robot's own
 * estimate is in a frame of its own, so it gives a path and no distances.
 */
export function motionMeter(of: Events, warn: Warn): Meter {
  const all = [...Map.groupBy(of("event.received"), ({ data }) => data.name)]
    .map(([name, events]) => ({
      name,
      track: events.flatMap(({ at, data }): Track => {
        const position = positionIn(data.data);
        return position ? [{ ...position, atMs: at }] : [];
      }),
    }))
    .filter(({ track }) => track.length > 0)
    .sort((a, b) => (a.name < b.name ? -1 : 1));
  if (all.length > MOST_BODIES)
    warn(`Distances were taken between only ${MOST_BODIES} of the captured bodies`);
  for (const { name, track } of all)
    if (track.some(({ atMs }, index) => atMs - (track[index - 1]?.atMs ?? atMs) > DROPOUT_MS))
      warn(`The poses of ${name} have a gap of over a second, which its path crosses in a straight line`);
  const own = of("robot.moved").map(({ at, data: { pose } }) => ({ ...pose, atMs: at }));
  const paths = [
    ...(own.length > 0 ? [["robotPathM", pathMeter(own)] as const] : []),
    ...all.map(({ name, track }) => [`pathM.${name}`, pathMeter(track)] as const),
  ];
  const pairs = all.slice(0, MOST_BODIES).flatMap((a, index) =>
    all.slice(index + 1, MOST_BODIES).map((b) => ({
      name: `${a.name}.${b.name}`,
      apart: a.track.flatMap((pose) => {
        const other = positionAt(b.track, pose.atMs);
        return other ? [{ atMs: pose.atMs, metres: distance(pose, other) }] : [];
      }),
    })),
  );
  return (spans) => {
    const figures: Figures = Object.fromEntries(paths.map(([name, path]) => [name, path(spans)]));
    for (const { name, apart } of pairs) {
      const metres = apart.filter(({ atMs }) => contains(spans, atMs)).map((one) => one.metres);
      figures[`distanceM.${name}`] = meanOf(metres);
      figures[`nearestM.${name}`] = metres.length > 0 ? metres.reduce((a, b) => Math.min(a, b)) : null;
    }
    return figures;
  };
}
