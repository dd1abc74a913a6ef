import { type Fix, LOCATORS } from "../contracts/sight-topics.ts";
import type { Timeline } from "../core/timeline.ts";
import { clamp } from "../math/numbers.ts";
import { apart, lengthOf, minus, plus, product, rotationBy, times, turnBetween } from "../math/space.ts";
import { poseOf, transformOf } from "./optics.ts";

/** A worse pose could not tell a thing from its neighbour, and is not used. */
export const WORST_FIX_M = 0.1;

/** No fix is used this long before or after its moment. */
const FRESH_MS = 250;
/** At 2 m from the head, where a turn moves a line of sight. */
const LEVER_M = 2;
/** How fast a line of sight is taken to sweep where there is only one fix: about 90° a second. */
const UNKNOWN_M_PER_MS = 0.003;
/** A head that was still may have begun to turn. */
const LEAST_M_PER_MS = 0.0003;
/** Between two fixes, the share of the movement that is taken to be uneven. */
const UNEVEN = 0.25;

type Timed = { at: number; fix: Fix };

function between([near, far]: Timed[], atMs: number): Fix | undefined {
  if (!near) return undefined;
  const ageMs = Math.abs(near.at - atMs);
  if (!far || far.at === near.at) return { ...near.fix, errorM: near.fix.errorM + ageMs * UNKNOWN_M_PER_MS };
  const [from, to] = [transformOf(near.fix.pose), transformOf(far.fix.pose)];
  const turn = turnBetween(from.rotation, to.rotation);
  const sweptM = apart(from.position, to.position) + LEVER_M * lengthOf(turn);
  const speed = Math.max(LEAST_M_PER_MS, sweptM / Math.abs(far.at - near.at));
  const share = clamp((atMs - near.at) / (far.at - near.at), 0, 1);
  const pose = poseOf({
    position: plus(from.position, times(minus(to.position, from.position), share)),
    rotation: product(rotationBy(times(turn, share)), from.rotation),
  });
  const errorM = near.fix.errorM + share * (far.fix.errorM - near.fix.errorM);
  return { via: near.fix.via, pose, errorM: errorM + ageMs * speed * (share > 0 ? UNEVEN : 1) };
}

/** Where a worn camera was at a moment, by its best source. A fix loses worth with its age, as fast as the head moves. */
export function fixAt(timeline: Timeline, camera: string, atMs: number): Fix | undefined {
  const near = timeline
    .between("camera.located", atMs - FRESH_MS, atMs + FRESH_MS)
    .flatMap(({ at, data }) => (data.camera === camera && data.fix ? [{ at, fix: data.fix }] : []))
    .sort((a, b) => Math.abs(a.at - atMs) - Math.abs(b.at - atMs));
  return LOCATORS.flatMap((via) => {
    const own = near.filter(({ fix }) => fix.via === via);
    return between(own, atMs) ?? [];
  })
    .filter(({ errorM }) => errorM <= WORST_FIX_M)
    .sort((a, b) => a.errorM - b.errorM)[0];
}
