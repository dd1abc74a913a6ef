import { z } from "zod";
import { messageOf } from "../../../core/errors.ts";
import type { Part } from "../../../core/part.ts";
import type { Event } from "../../../core/timeline.ts";
import type { Scope } from "../../../core/tool.ts";
import { startWorker } from "../../../io/worker.ts";
import { IDENTITY, type Quat, within } from "../../../math/space.ts";
import { poseFrom, type TrackerSettings } from "../../../setup/senses.ts";
import { poseOf, transformOf } from "../../../world/optics.ts";
import type { MarkerMethods } from "./marker-worker.ts";

/** Motion capture is exact to a millimetre, but the offset to the scene camera is measured by hand. */
const MOCAP_ERROR_M = 0.03;
/** It may report a thousand times a second. */
const MOCAP_EVERY_MS = 20;

const number = z.number();
const BODY = z.object({
  position: z.tuple([number, number, number.min(-20).max(50)]),
  rotation: z.tuple([number, number, number, number]).refine((q) => Math.abs(Math.hypot(...q) - 1) < 0.05),
});

type Complain = (message: string) => void;

function watchMarkers(scope: Scope, { name, markers }: TrackerSettings, complain: Complain): void {
  const { clock, timeline, signal } = scope;
  const placed = markers.map((marker) => ({ id: marker.id, sizeM: marker.sizeM, pose: poseFrom(marker) }));
  // The session does not wait for it, since it gets only the time that other work leaves.
  const loading = clock.hold(
    startWorker<MarkerMethods>({
      name: "marker finder",
      entry: new URL("./marker-worker.ts", import.meta.url),
      settings: {},
      remedy: "Install Rapport again.",
      background: true,
      signal,
    }),
  );
  loading.catch((error) => complain(messageOf(error)));
  let waiting: Event<"camera.framed"> | undefined;
  let isBusy = false;

  async function work(): Promise<void> {
    isBusy = true;
    for (let frame = waiting; frame && !signal.aborted; frame = waiting) {
      waiting = undefined;
      const { picture, lens } = frame.data;
      try {
        const worker = await loading;
        const location = await clock.hold(worker.request("locate", { picture, lens, placed }, signal));
        timeline.publish("camera.located", { camera: name, ...location }, { source: name, at: frame.at });
      } catch (error) {
        complain(messageOf(error));
      }
    }
    isBusy = false;
  }

  timeline.on(
    "camera.framed",
    (frame) => {
      if (frame.data.camera !== name) return;
      waiting = frame;
      if (!isBusy) void work();
    },
    signal,
  );
}

/** Finds where each pair of glasses is, by the markers that it sees and by motion capture. */
export function createLocating(trackers: readonly TrackerSettings[]): Part {
  return {
    name: "locating",
    async start(scope) {
      const { timeline, signal } = scope;
      const complaints = new Map<string, string>();
      const complainOf = (part: string) => (message: string) => {
        if (signal.aborted || complaints.get(part) === message) return;
        complaints.set(part, message);
        timeline.publish(
          "fault",
          { part, message: `${part} cannot be located. ${message}` },
          { source: part },
        );
      };
      const capturedMs = new Map<string, number>();

      timeline.on(
        "glasses.moved",
        ({ data, at }) => {
          const settings = trackers.find(({ name }) => name === data.tracker);
          const complain = complainOf(String(data.tracker));
          if (!settings) return complain(`The trackers are ${trackers.map(({ name }) => name).join(", ")}.`);
          const { name, mocap } = settings;
          if (Math.abs(at - (capturedMs.get(name) ?? -Infinity)) < MOCAP_EVERY_MS) return;
          const body = BODY.safeParse(data).data;
          if (!body)
            return complain(
              "Give position as [x, y, z] in metres, and rotation as a unit quaternion [x, y, z, w].",
            );
          capturedMs.set(name, at);
          const rotation = body.rotation.map((part) => part / Math.hypot(...body.rotation)) as Quat;
          const offset = mocap ? transformOf(poseFrom(mocap.offset)) : IDENTITY;
          const pose = poseOf(within({ position: body.position, rotation }, offset));
          const fix = { via: "mocap", pose, errorM: MOCAP_ERROR_M } as const;
          timeline.publish("camera.located", { camera: name, fix }, { source: name, at });
        },
        signal,
      );

      for (const settings of trackers) {
        const { name, markers, mocap } = settings;
        if (markers.length > 0) watchMarkers(scope, settings, complainOf(name));
        if (mocap?.ros) {
          const { followRos } = await import("./ros.ts");
          followRos(scope, name, { ...mocap, ros: mocap.ros }, complainOf(name));
        }
      }
    },
  };
}
