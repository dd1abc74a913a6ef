import type { MarkerColour } from "../../../contracts/metering.ts";
import { sum } from "../../../math/numbers.ts";
import type { Events, Meter, Warn } from "./figures.ts";
import { type Tracked, timeOf } from "./gaze.ts";
import type { MeasureSettings } from "./schema.ts";
import { firstWhere, overlapMs, type Span } from "./spans.ts";

/** `share` is below 1 when the gaze fits several things equally well. */
type Look = { span: Span; share: number };

/** A head turns, so a frame that is further from a sample than this does not say where a marker was. */
const FRAME_MS = 150;

/** Everything that each id has been called, in lower case. */
function namesOf(of: Events): Map<string, Set<string>> {
  const names = new Map<string, Set<string>>();
  const things: { id: string; label?: string; name?: string }[] = [
    ...[...of("world.told"), ...of("objects.seen")].flatMap(({ data }) => data.entities),
    ...of("objects.tracked").flatMap(({ data }) => data.objects),
    ...of("world.named").flatMap(({ data: { id, name } }) => (id ? [{ id, name }] : [])),
    ...of("gaze.rested").flatMap(({ data }) =>
      [data.target ?? [], data.rivals ?? []].flat().map((id) => ({ id })),
    ),
  ];
  for (const { id, label, name } of things) {
    const known = names.get(id) ?? new Set();
    for (const word of [id, label, name]) if (word) known.add(word.toLowerCase());
    names.set(id, known);
  }
  return names;
}

function looksAtThings(of: Events, ids: ReadonlySet<string>): Look[] {
  return of("gaze.rested").flatMap(({ at, data: { target, rivals = [] } }, index, rests): Look[] => {
    const tied = target === null ? [] : [target, ...rivals];
    const inside = tied.filter((id) => ids.has(id)).length;
    return inside > 0 ? [{ span: [at, rests[index + 1]?.at ?? Infinity], share: inside / tied.length }] : [];
  });
}

function looksAtMarker(
  of: Events,
  { tracker, samples }: Tracked,
  colour: MarkerColour,
  radius: number,
): Look[] {
  const frames = of("markers.seen").filter(({ data }) => data.camera === tracker);
  return timeOf(samples, ({ atMs, point }) => {
    const next = firstWhere(frames, ({ at }) => at >= atMs);
    const [frame] = frames
      .slice(Math.max(0, next - 1), next + 1)
      .sort((a, b) => Math.abs(a.at - atMs) - Math.abs(b.at - atMs));
    const marker = frame?.data.markers[colour];
    if (!point || !frame || !marker || Math.abs(frame.at - atMs) > FRAME_MS) return false;
    return Math.hypot(point[0] - marker[0], (point[1] - marker[1]) * frame.data.aspect) <= radius;
  }).map((span) => ({ span, share: 1 }));
}

/** With no areas given, each thing that was looked at is one. */
export function areasIn(of: Events): MeasureSettings["areas"] {
  return Object.fromEntries(
    of("gaze.rested").flatMap(({ data: { target } }) => (target ? [[target, [target]]] : [])),
  );
}

/** The seconds of gaze on each area. With no gaze to go by, an area has no figure, which is not the same as 0. */
export function areaMeter(
  of: Events,
  areas: MeasureSettings["areas"],
  tracked: Tracked | undefined,
  warn: Warn,
): Meter {
  const names = namesOf(of);
  const looks = Object.entries(areas).flatMap(([name, area]): [string, Look[]][] => {
    if ("marker" in area) {
      if (!tracked || of("markers.seen").length === 0) return [];
      if (!of("markers.seen").some(({ data }) => data.markers[area.marker]))
        warn(`The ${area.marker} marker of the area ${name} was never seen`);
      return [[name, looksAtMarker(of, tracked, area.marker, area.radius)]];
    }
    if (of("gaze.rested").length + of("objects.tracked").length === 0) return [];
    if (of("gaze.rested").length === 0 && !tracked) return [];
    const ids = [...names].filter(([, known]) => area.some((word) => known.has(word.toLowerCase())));
    if (ids.length === 0) warn(`Nothing of the area ${name} was ever seen`);
    return [[name, looksAtThings(of, new Set(ids.map(([id]) => id)))]];
  });
  return (spans) =>
    Object.fromEntries(
      looks.map(([name, all]) => [
        `lookS.${name}`,
        sum(all.map(({ span, share }) => share * overlapMs(spans, span))) / 1000,
      ]),
    );
}
