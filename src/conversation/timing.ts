import type { Stages, Turn } from "../contracts/topics.ts";
import type { Onset } from "../voice/voice.ts";

/** Splits the wait for a reply into stages. Work done before the person finished counts as nothing. */
export function timingOf(turn: Turn, onset: Onset): { turnId: string; totalMs: number; stages: Stages } {
  let reached = turn.endMs;
  const until = (at = reached): number => {
    const from = reached;
    reached = Math.min(Math.max(at, from), Math.max(onset.audibleAt, from));
    return reached - from;
  };
  const stages = {
    pauseMs: until(turn.recognised?.startMs),
    recogniseMs: until(turn.recognised?.endMs),
    thinkMs: until(onset.wordedAt),
    synthesiseMs: until(onset.readyAt),
    holdMs: until(onset.audibleAt),
  };
  return { turnId: turn.id, totalMs: reached - turn.endMs, stages };
}
