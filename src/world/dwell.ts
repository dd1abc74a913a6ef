import type { Timeline } from "../core/timeline.ts";

/** People look at a thing a moment before they name it, and may look away as they start to speak. */
const GAZE_LEAD_MS = 600;
/** Two things looked at for nearly as long are a tie, and the robot asks. */
const TIE_SHARE = 0.8;
/** A pointer that stays no longer than this is on its way to something else. */
const PASSING_MS = 300;
/** How long ago the first thing of a typed "put this in that" may have been pointed at. */
const TYPING_MS = 60_000;

/** The ids looked at in an interval, the longest first, with every tie. `except` is known not to be meant. */
export function attendedIn(timeline: Timeline, startMs: number, endMs: number, except?: string): string[] {
  // A camera's looks arrive late, and so out of order with a pointer's.
  const events = timeline.between("gaze.rested", -Infinity, endMs).sort((a, b) => a.at - b.at);
  const rests = events.map(({ at, data: { target, rivals = [], via } }, index) => ({
    at,
    via,
    target,
    until: events[index + 1]?.at ?? endMs,
    ids: target === null ? [] : [target, ...rivals].filter((id) => id !== except),
  }));

  // A typed turn has no duration: it means whatever the gaze rests on now, or else rested on before that.
  if (startMs === endMs) {
    const now = rests.at(-1);
    if (!now || now.target !== except) return now?.ids ?? [];
    const before = rests.findLast(
      ({ at, until, via, ids }) =>
        ids.length > 0 && endMs - until < TYPING_MS && (via === "script" || until - at > PASSING_MS),
    );
    return before?.ids ?? [];
  }

  const dwell = new Map<string, number>();
  for (const { at, until, ids } of rests) {
    const overlap = (from: number, to: number): number =>
      Math.max(0, Math.min(until, to) - Math.max(at, from));
    const weight = overlap(startMs, endMs) + overlap(startMs - GAZE_LEAD_MS, startMs) / 2;
    for (const id of weight > 0 ? ids : []) dwell.set(id, (dwell.get(id) ?? 0) + weight);
  }
  const ranked = [...dwell].sort((a, b) => b[1] - a[1]);
  return ranked.filter(([, ms]) => ms >= TIE_SHARE * (ranked[0]?.[1] ?? 0)).map(([id]) => id);
}
