import { createFrames } from "../../../bodies/ros/frames.ts";
import { STAMPED_POSE, TF } from "../../../bodies/ros/messages.ts";
import { follow, type Reader } from "../../../bodies/ros/robot.ts";
import { nodeOf } from "../../../bodies/ros1/node.ts";
import { openBridge } from "../../../bodies/ros2/bridge.ts";
import type { Scope } from "../../../core/tool.ts";
import { createClockAlignment } from "../../../io/clock-alignment.ts";
import { keepConnected, type Link } from "../../../io/reconnect.ts";
import { type Transform, within } from "../../../math/space.ts";

interface RosMocap {
  ros: string;
  /** A topic if it starts with a slash, and otherwise a frame of tf. */
  body?: string;
  room: string;
}

const SURVEY_MS = 1000;
/** Time for tf to tell how its frames are joined. */
const PATIENT_SURVEYS = 5;

/** Publishes `glasses.moved` for a rigid body that ROS 1 or ROS 2 reports, until the scope ends. */
export function followRos(
  scope: Scope,
  tracker: string,
  { ros: address, body = tracker, room }: RosMocap,
  complain: (message: string) => void,
): void {
  const { clock, timeline } = scope;
  const isTopic = body.startsWith("/");
  const openNode = nodeOf({ address, types: {} });

  async function attend({ signal }: Link): Promise<void> {
    const graph = await (address.startsWith("http") ? openNode(clock) : openBridge({ address }, clock));
    try {
      const reader: Reader = { graph, clock, topics: await graph.topics(), notify: complain };
      const [frames, alignment] = [createFrames(), createClockAlignment()];
      let last = "";
      let wasHeard = false;
      let trouble = `Nothing arrives for ${body} from ${address}. Check mocap.body.`;

      function moved({ ms, frame }: { ms: number; frame: string }, transform: Transform): void {
        const outer = frames.find(frame, room);
        if (!outer) {
          trouble = `Its poses are in the frame "${frame}", which tf does not join to "${room}". Join them, or set mocap.room to the frame that the robot's positions are in.`;
          return;
        }
        wasHeard = true;
        // A system that has lost the body may repeat its last pose, whereas a measured one always trembles.
        const isRepeated = last === JSON.stringify(transform);
        last = JSON.stringify(transform);
        alignment.arrived(ms, clock.now());
        const origin = { source: tracker, at: ms > 0 ? ms + alignment.offsetMs() : clock.now() };
        if (isRepeated || Math.hypot(...transform.rotation) === 0)
          timeline.publish("camera.located", { camera: tracker, doubt: "mocapLost" }, origin);
        else timeline.publish("glasses.moved", { tracker, ...within(outer, transform) }, origin);
      }

      frames.attach(reader);
      if (isTopic) follow(reader, body, STAMPED_POSE, ({ header, pose }) => moved(header, pose));
      else
        follow(reader, "/tf", TF, ({ transforms }) => {
          for (const { header, child_frame_id, transform } of transforms)
            if (child_frame_id === body) moved(header, transform);
        });
      for (let surveys = 1; ; surveys++) {
        await clock.sleep(SURVEY_MS, AbortSignal.any([signal, graph.closed]));
        // The system's node may start after we do.
        reader.topics = await graph.topics();
        if (surveys >= PATIENT_SURVEYS && !wasHeard) complain(trouble);
      }
    } finally {
      await graph.close();
    }
  }

  void keepConnected(scope, attend, complain);
}
