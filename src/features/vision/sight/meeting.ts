// Which of the things that glasses see are those that another camera or the map knows.

import type { Entity } from "../../../contracts/world.ts";
import { wordsOf } from "../../../language/text.ts";
import type { Position } from "../../../math/geometry.ts";
import { crossing, parallax, passing } from "../../../world/sight-lines.ts";
import { apartM } from "./bearings.ts";
import type { Entities, Holding } from "./entities.ts";
import { PERSON_LABEL } from "./labels.ts";
import { type Line, type Lines, slackOf } from "./lines.ts";
import type { Track } from "./track.ts";

/** A thing, as one camera or the map has it. */
interface Claim {
  id: string;
  names: string[];
  colour?: string;
  position?: Position;
  sizeM?: number;
  line?: Line;
  /** Whether a camera's latest frame bears it out. */
  isCurrent: boolean;
  /** Absent for the map's. */
  seen?: { track: Track; holding: Holding };
}

/** Misfits: up to `same` two claims are one thing, and beyond `other` they are not. A rival must be `lead` worse. */
const MISFIT = { same: 1, other: 2.5, lead: 0.4, colour: 0.5 };
/** Two positions of one thing may be this far apart along the line of sight. */
const DEPTH_SLACK_M = 0.4;
const SIZE_RATIO = 2.2;
const PARALLEL = 0.02;

/** A position may be anywhere on the thing: its underside, or the side that faces a camera. */
function missOf(line: Line, point: Position, sizeM?: number): number {
  const { alongM, missM } = passing(line, point);
  if (missM === Infinity) return Infinity;
  const seenM = line.extentRad * alongM;
  const resized = sizeM ? Math.abs(Math.log(seenM / sizeM)) / Math.log(SIZE_RATIO) : 0;
  // What is partly hidden looks smaller, so size alone never parts two claims.
  return Math.max(missM / (2 * slackOf(line, alongM) + seenM / 2), Math.min(resized, MISFIT.other));
}

/** NaN where nothing can be told. */
function misfitOf({ line, position, sizeM }: Claim, other: Claim): number {
  if (!line) return Number.NaN;
  if (other.position) {
    const reachM = DEPTH_SLACK_M + (sizeM ?? 0) / 2;
    const inDepth = position ? apartM(position, other.position) / reachM : 0;
    return Math.max(missOf(line, other.position, other.sizeM), inDepth);
  }
  if (!other.line) return Number.NaN;
  if (position) return missOf(other.line, position, sizeM);
  if (parallax(line, other.line) < PARALLEL) return Number.NaN;
  const point = crossing([line, other.line]);
  const theirsM = other.line.extentRad * passing(other.line, point).alongM;
  // The crossing lies half way between the lines.
  return Math.max(2 * missOf(line, point), missOf(line, point, Math.abs(theirsM)), missOf(other.line, point));
}

const nounOf = (name: string): string | undefined => wordsOf(name).at(-1);

/** The pairs in which each is clearly the other's best. */
function matches(own: readonly Claim[], theirs: readonly Claim[]): [Claim, Claim][] {
  const pairs = own.flatMap((a) =>
    theirs
      .filter((b) => b.names.some((name) => a.names.some((one) => nounOf(one) === nounOf(name))))
      .map((b) => ({
        a,
        b,
        misfit: misfitOf(a, b) + (b.colour && b.colour !== a.colour ? MISFIT.colour : 0),
      })),
  );
  return pairs
    .filter(
      (pair) =>
        pair.misfit <= MISFIT.same &&
        !pairs.some(
          ({ a, b, misfit }) => (a === pair.a) !== (b === pair.b) && misfit < pair.misfit + MISFIT.lead,
        ),
    )
    .map(({ a, b }) => [a, b]);
}

/** Gives one thing one id, and two things two, wherever lines of sight can tell. Call it after each frame. */
export function createMeeting(lines: Lines, entities: Entities) {
  /** The id that each worn track was found to share by its line of sight, and not only by its looks. */
  const proven = new WeakMap<Track, string>();

  function claimsOf(holding: Holding): Claim[] {
    return holding.tracker.tracks().flatMap((track): Claim[] => {
      const { id, object, position, visible } = track;
      if (!id || object.label === PERSON_LABEL) return [];
      const line = lines.of(track);
      const isCurrent = holding.live && visible && line?.atMs === holding.shot.atMs;
      const sizeM = position && object.sizeM && Math.max(...object.sizeM);
      const seen = { track, holding };
      return [{ id, names: [object.label], colour: object.colour, position, sizeM, line, isCurrent, seen }];
    });
  }

  function part(own: Claim, other: Claim): void {
    if (!own.seen) return;
    const stale = [own, other].find(({ seen }) => seen && !(seen.holding.live && seen.track.visible))?.seen;
    if (other.seen && proven.get(own.seen.track) === own.id) {
      // It has been moved. While both see it move, their latest frames show it at different places.
      stale?.holding.tracker.remove(stale.track);
    } else entities.rename((other.seen && entities.isFirst(own.seen.track) ? other.seen : own.seen).track);
  }

  function settle(worn: Holding, theirs: readonly Claim[], isFree: (claim: Claim) => boolean): void {
    for (const own of claimsOf(worn)) {
      const other = theirs.find(({ id }) => id === own.id);
      if (other && misfitOf(own, other) > MISFIT.other) part(own, other);
    }
    const own = claimsOf(worn);
    const idOf = ({ id, seen }: Claim): string | undefined => (seen ? seen.track.id : id);
    // The glasses may have lost track of a thing, and met it again as a new one.
    const shown = own.filter(({ seen }) => seen?.track.visible);
    const alone = own.filter((one) => isFree(one) && theirs.every((other) => idOf(other) !== one.id));
    const open = theirs.filter((other) => shown.every(({ id }) => id !== idOf(other)));
    for (const [{ seen }, other] of matches(alone, open)) {
      const lost = own.find(({ id }) => id === idOf(other))?.seen;
      if (!seen || (lost && !seen.track.visible)) continue;
      if (lost) worn.tracker.remove(lost.track);
      entities.join(seen.track, other.seen?.track ?? other.id);
    }
    for (const one of claimsOf(worn)) {
      const other = theirs.find((claim) => idOf(claim) === one.id);
      if (!one.seen || !other || !(misfitOf(one, other) <= MISFIT.same)) continue;
      proven.set(one.seen.track, one.id);
      if (one.isCurrent && other.line && !other.position) lines.cross(one.seen.track, other.line);
    }
  }

  return (holdings: readonly Holding[], mapped: readonly Entity[]): void => {
    for (const worn of holdings.filter(({ shot }) => shot.frame.mount === "person")) {
      if (!worn.tracker.tracks().some(lines.of)) continue;
      const others = holdings.filter((holding) => holding !== worn);
      for (const other of others) settle(worn, claimsOf(other), () => true);
      const isUnshared = ({ id }: Claim): boolean =>
        others.every(({ tracker }) => tracker.tracks().every((track) => track.id !== id));
      const onMap = mapped
        .filter(({ position, kind, form }) => position && kind !== "person" && form !== "room")
        .map(({ id, label, aliases = [], colour, position }): Claim => {
          return { id, names: [label, ...aliases], colour, position, isCurrent: false };
        });
      settle(worn, onMap, isUnshared);
      const lost = claimsOf(worn).filter(({ seen, position }) => position && !seen?.track.visible);
      const fresh = claimsOf(worn).filter(
        (one) => one.isCurrent && isUnshared(one) && onMap.every(({ id }) => id !== one.id),
      );
      for (const [now, then] of matches(fresh, lost)) {
        if (!now.seen || !then.seen) continue;
        entities.join(now.seen.track, isUnshared(then) ? then.seen.track : then.id);
        worn.tracker.remove(then.seen.track);
      }
    }
  };
}
