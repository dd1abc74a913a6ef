import type { Session } from "../setup/session.ts";

export interface HealthReport {
  /** `degraded` while a robot, camera or tracker is lost, or the local brain stands in. */
  status: "ok" | "degraded" | "halted";
  problems: string[];
  activity: string;
  uptimeS: number;
  /** Of the main process. */
  memoryMb: number;
  /** In the last five minutes. */
  faults: number;
  lastReplyMs: number | null;
  batteryPercent: number | null;
}

const RECENT_MS = 300_000;

/** It holds nothing that anybody said. */
export function healthOf({ timeline, clock }: Pick<Session, "timeline" | "clock">): HealthReport {
  const bodies = timeline.latest("bodies.changed")?.data.bodies ?? [];
  const links = [
    ...bodies.map(({ body, status }) => [body, status]),
    ...(timeline.latest("cameras.changed")?.data.cameras ?? []).map(({ camera, status }) => [camera, status]),
    ...(timeline.latest("trackers.changed")?.data.trackers ?? []).map(({ tracker, status }) => [
      tracker,
      status,
    ]),
  ];
  const problems = [
    ...links.flatMap(([name, status]) => (status === "lost" ? `${name} is lost` : [])),
    ...(timeline.latest("brain.changed")?.data.fallback ? ["the brain cannot be reached"] : []),
  ];
  const replyMs = timeline.latest("turn.timed")?.data.totalMs;
  return {
    status: problems.length > 0 ? "degraded" : timeline.latest("halt.changed")?.data.halted ? "halted" : "ok",
    problems,
    activity: timeline.latest("status.changed")?.data.status ?? "listening",
    uptimeS: Math.round(clock.now() / 1000),
    memoryMb: Math.round(process.memoryUsage.rss() / 1e6),
    faults: timeline.between("fault", clock.now() - RECENT_MS, Infinity).length,
    lastReplyMs: replyMs === undefined ? null : Math.round(replyMs),
    batteryPercent: bodies.find(({ batteryPercent }) => batteryPercent !== undefined)?.batteryPercent ?? null,
  };
}
