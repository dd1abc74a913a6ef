import { reportCamera } from "../contracts/rosters.ts";
import type { Frame, LinkStatus, Mount } from "../contracts/vision.ts";
import { messageOf } from "../core/errors.ts";
import type { Scope } from "../core/tool.ts";
import type { Captured, Sink } from "./capture.ts";

/** Where a camera's pictures, sound and state join the timeline. */
export interface Outlet {
  frame(frame: Frame, time: Captured): void;
  sound: Sink<Float32Array>;
  /** The pictures go on without it. */
  soundFailed(error: unknown): void;
  report(status: LinkStatus, reason?: string): void;
}

export function createOutlet({ timeline }: Scope, camera: string, mount: Mount): Outlet {
  let reported = "";
  let soundFault = "";
  let hearing = false;

  function closeSound(): void {
    if (hearing) timeline.publish("audio.closed", {}, { source: camera });
    hearing = false;
  }

  function report(status: LinkStatus, reason?: string): void {
    if (status !== "live") closeSound();
    if (reported === `${status} ${reason}`) return;
    reported = `${status} ${reason}`;
    reportCamera(timeline, { camera, mount, status, ...(reason && { reason }) });
  }

  return {
    report,
    frame(frame, { at, deviceMs }) {
      report("live");
      timeline.publish("camera.framed", { ...frame, deviceMs }, { source: camera, at });
    },
    sound(samples, { at }) {
      hearing = true;
      timeline.publish("audio.heard", { samples }, { source: camera, at });
    },
    soundFailed(error) {
      closeSound();
      const message = `There is no sound from ${camera}. ${messageOf(error)}`;
      if (message !== soundFault) timeline.publish("fault", { part: camera, message }, { source: camera });
      soundFault = message;
    },
  };
}
