import type { WebSocket } from "ws";
import { after } from "../core/clock.ts";
import { isMotion } from "../core/tool.ts";
import type { Session } from "../setup/session.ts";

export const PING_MS = 1000;
/** Pings are counted, and not time, so that a stall of our own drops nobody. */
export const MOST_MISSED = 5;
/** Long enough to reload a page. */
export const GRACE_MS = 3000;

/**
 * Drops a page that has gone silent, which a pulled cable never reports. A console holds the halt button, so
 * losing the last one in mid-motion is a fault. Returns the function that watches one page.
 */
export function watchAttendance(
  { clock, timeline }: Session,
  signal: AbortSignal,
): (page: WebSocket) => void {
  const moving = new Set<number>();
  let pages = 0;
  let dropGrace = (): void => {};
  timeline.on(
    ["run.started", "run.ended"],
    ({ topic, data }) => {
      if (topic === "run.ended") moving.delete(data.id);
      else if (isMotion(data.claims) && data.actor !== "idle") moving.add(data.id);
    },
    signal,
  );

  function miss(): void {
    const message =
      "The last console went away while the robot moved. Open it again, and repeat the request.";
    if (moving.size > 0) timeline.publish("fault", { part: "console", message, lost: "console" });
  }

  return (page) => {
    let missed = 0;
    const timer = setInterval(
      () => (missed++ < MOST_MISSED ? page.ping() : page.terminate()),
      PING_MS,
    ).unref();
    pages++;
    dropGrace();
    page.on("pong", () => {
      missed = 0;
    });
    page.on("close", () => {
      clearInterval(timer);
      if (--pages === 0) dropGrace = after(clock, GRACE_MS, miss, signal);
    });
  };
}
