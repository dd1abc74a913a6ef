import { radians } from "../../math/space.ts";
import { isLegible } from "./recognition.ts";
import type { Track } from "./tracks.ts";

const VOTES_KEPT = 3;
const VOTES_NEEDED = 2;
/** A settled track is checked again now and then, since two people can swap places between frames. */
const RECHECK_MS = 3000;
/** An embedding of a face in profile matches nobody, which would vote a good name away. */
const MOST_YAW_RAD = radians(40);

export function showsFace({ last, misses }: Track): boolean {
  return misses === 0 && isLegible(last.face) && Math.abs(last.head.yawRad) <= MOST_YAW_RAD;
}

export function needsVote({ votes, votedAt, last }: Track): boolean {
  const settled = votes.length >= VOTES_NEEDED && votes.slice(-VOTES_NEEDED).every((v) => v === votes.at(-1));
  return !settled || last.atMs - votedAt >= RECHECK_MS;
}

/** Counts what one embedding matched. Returns whether that gave the track a new name. */
export function vote(track: Track, match: string | null, others: readonly Track[]): boolean {
  const before = track.name;
  track.votes = [...track.votes, match].slice(-VOTES_KEPT);
  track.votedAt = track.last.atMs;
  const winner = track.votes.find((name) => track.votes.filter((v) => v === name).length >= VOTES_NEEDED);
  const holder = others.find((other) => other !== track && other.name !== undefined && other.name === winner);
  // One person is in one place. A track that is out of sight gives the name up; one in sight keeps it.
  if (holder?.misses) Object.assign(holder, { name: undefined, votes: [] });
  track.name = holder?.misses === 0 ? undefined : (winner ?? undefined);
  return track.name !== undefined && track.name !== before;
}
