import { setTimeout as sleep } from "node:timers/promises";
import { z } from "zod";
import { type BridgeOptions, type Nodes, startRosbridge } from "./rosbridge.ts";
import { type Change, fresh, type StandIn, type Truth } from "./stand-in.ts";

/* robot.py again, as ROS 2 would show it. Its base times out as diff_drive_controller does. */

const TICK_MS = 40;
const SKEW_MS = -1_000_000;
const TIMEOUT_MS = 300;
const CONTROLLERS = { head: ["head_pan", "head_tilt"], arm: ["shoulder", "elbow", "finger"] };
const [SUCCEEDED, CANCELED, ABORTED] = [4, 5, 6];

const fields = <Shape extends z.ZodRawShape>(shape: Shape) => z.strictObject(shape).partial();
const xyz = fields({ x: z.number(), y: z.number(), z: z.number() });
const time = fields({ sec: z.int(), nanosec: z.int().min(0) });
const header = fields({ stamp: time, frame_id: z.string() });
const twist = fields({ linear: xyz, angular: xyz });
const pose = fields({ position: xyz, orientation: xyz.extend({ w: z.number() }) });
const trajectory = fields({
  header,
  joint_names: z.array(z.string()),
  points: z.array(fields({ positions: z.array(z.number()), time_from_start: time })),
});

const msOf = ({ sec = 0, nanosec = 0 }): number => 1000 * sec + nanosec / 1e6;
const headerIn = (frame_id: string, ms = Date.now() + SKEW_MS) => ({
  frame_id,
  stamp: { sec: Math.floor(ms / 1000), nanosec: 1e6 * (ms % 1000) },
});
const at = (x: number, y: number, yawRad = 0) => ({
  position: { x, y, z: 0 },
  orientation: { x: 0, y: 0, z: Math.sin(yawRad / 2), w: Math.cos(yawRad / 2) },
});
const tf = (parent: string, child_frame_id: string, [x, y, z]: number[], rotation: object) => ({
  transforms: [
    { header: headerIn(parent), child_frame_id, transform: { translation: { x, y, z }, rotation } },
  ],
});
const base64 = (values: ArrayBufferView): string => Buffer.from(values.buffer).toString("base64");
const TONE = base64(
  Int16Array.from({ length: 2560 }, (_, i) => (i % 2 ? 0 : 16_384 * Math.sin((i * Math.PI) / 64))),
);

export async function startRos2(options?: BridgeOptions) {
  const joints = Object.fromEntries(
    Object.values(CONTROLLERS).flatMap((names) => names.map((name) => [name, 0])),
  );
  const state = { ...fresh(), joints, movedAtMs: 0 } as Truth & Required<Change>;
  const moves = new Map<string, { position: number; dueAt: number }>();
  let command = { forward: 0, turn: 0, at: 0 };
  const note = (name: string, message: unknown): void => {
    state.heard[name] = [...(state.heard[name] ?? []), message];
  };

  const topics: Nodes["topics"] = new Map();
  const published = {
    "/odom": "nav_msgs/msg/Odometry",
    "/joint_states": "sensor_msgs/msg/JointState",
    "/tf": "tf2_msgs/msg/TFMessage",
    "/eye/image_raw": "sensor_msgs/msg/Image",
    "/eye/camera_info": "sensor_msgs/msg/CameraInfo",
    "/audio": "audio_common_msgs/msg/AudioData",
    "/battery_state": "sensor_msgs/msg/BatteryState",
    "/door": "std_msgs/msg/String",
    "/diary": "std_msgs/msg/String",
  };
  for (const [topic, type] of Object.entries(published)) topics.set(topic, { type });
  topics.set("/tf_static", {
    type: "tf2_msgs/msg/TFMessage",
    latched: tf("base_link", "eye_optical", [0.1, 0, 0.9], { x: -0.5, y: 0.5, z: -0.5, w: 0.5 }),
  });
  topics.set("/map", {
    type: "nav_msgs/msg/OccupancyGrid",
    latched: {
      info: { width: 3, height: 2, resolution: 0.5, origin: at(-1, 0) },
      data: [0, 100, -1, 0, 0, 0],
    },
  });
  for (const topic of ["/horn", "/winch"])
    topics.set(topic, {
      type: "std_msgs/msg/Int16",
      shape: fields({ data: z.int() }),
      take: (message) => note(topic, message),
    });
  topics.set("/speaker", {
    type: "audio_common_msgs/msg/AudioData",
    take: ({ data }) => note("/speaker", { data: [...Buffer.from(data, "base64")] }),
  });
  for (const [part, names] of Object.entries(CONTROLLERS))
    topics.set(`/${part}_controller/command`, {
      type: "trajectory_msgs/msg/JointTrajectory",
      shape: trajectory,
      take({ joint_names, points: [{ positions, time_from_start }] }) {
        if (joint_names.toSorted().join() !== names.toSorted().join()) return;
        for (const [index, name] of joint_names.entries())
          moves.set(name, { position: positions[index], dueAt: Date.now() + msOf(time_from_start) });
      },
    });

  function fitWheels(stamped: boolean): void {
    topics.set("/cmd_vel", {
      type: `geometry_msgs/msg/${stamped ? "TwistStamped" : "Twist"}`,
      shape: stamped ? fields({ header, twist }) : twist,
      take(message) {
        if (stamped && Math.abs(msOf(message.header.stamp) - SKEW_MS - Date.now()) > 500) return;
        const { linear, angular } = stamped ? message.twist : message;
        command = { forward: linear.x, turn: angular.z, at: Date.now() };
        state.commands.push([linear.x, angular.z]);
      },
    });
  }
  fitWheels(false);

  function switchLamp(request: unknown) {
    note("/lamp", request);
    return { success: !state.stuck, message: state.stuck ? "The bulb is gone." : "switched" };
  }

  const actions: Nodes["actions"] = new Map();
  actions.set("/navigate_to_pose", {
    type: "nav2_msgs/action/NavigateToPose",
    shape: fields({ pose: fields({ header, pose }), behavior_tree: z.string() }),
    takesCancel: () => !state.stubborn,
    async run({ pose: { header, pose } }, goal) {
      const [{ goals }, { position, orientation }] = [state, pose];
      const index = goals.push("running") - 1;
      const left = () => [position.x - 1 - state.pose[0], position.y - 2 - state.pose[1]] as const;
      const isPossible = position.x <= 10 && header.frame_id === "map";
      while (isPossible && !goal.isCancelled && !isOver && Math.hypot(...left()) > 0.06) {
        state.pose[2] = Math.atan2(left()[1], left()[0]);
        command = { forward: state.plannerMps, turn: 0, at: Date.now() };
        await sleep(TICK_MS);
        goal.feedback({
          current_pose: { pose: at(state.pose[0] + 1, state.pose[1] + 2) },
          distance_remaining: Math.hypot(...left()),
        });
      }
      command = { forward: 0, turn: 0, at: 0 };
      goals[index] = !isPossible ? "aborted" : goal.isCancelled ? "cancelled" : "succeeded";
      if (!isPossible) return [ABORTED, { error_code: 208, error_msg: "No plan was found." }];
      if (!goal.isCancelled) state.pose[2] = 2 * Math.atan2(orientation.z, orientation.w);
      return [goal.isCancelled ? CANCELED : SUCCEEDED, { error_code: 0, error_msg: "" }];
    },
  });
  actions.set("/lift", {
    type: "actionlib/action/Test",
    shape: fields({ goal: z.int() }),
    async run(args, goal) {
      note("/lift", args);
      for (const endAt = Date.now() + 10 * args.goal; Date.now() < endAt && !goal.isCancelled; )
        await sleep(10);
      if (goal.isCancelled) note("/lift", "cancelled");
      return [goal.isCancelled ? CANCELED : SUCCEEDED, { result: args.goal }];
    },
  });

  const bridge = await startRosbridge(
    { topics, actions, services: new Map([["/lamp", switchLamp]]) },
    options,
  );
  let [lastAt, ticks, isOver] = [Date.now(), 0, false];

  function step(ms: number): void {
    const { forward, turn } =
      state.stuck || lastAt - command.at > TIMEOUT_MS ? { forward: 0, turn: 0 } : command;
    const [x, y, yaw] = state.pose;
    const metres = (forward * ms) / 1000;
    state.pose = [x + metres * Math.cos(yaw), y + metres * Math.sin(yaw), yaw + (turn * ms) / 1000];
    if (forward || turn) state.movedAtMs = lastAt;
    for (const [name, { position, dueAt }] of moves)
      joints[name] =
        (joints[name] ?? 0) + ((position - (joints[name] ?? 0)) * ms) / Math.max(ms, dueAt - lastAt + ms, 1);
  }

  const timer = setInterval(() => {
    const ms = Date.now() - lastAt;
    lastAt += ms;
    step(ms);
    if (state.silent) return;
    const speed = { twist: { linear: { x: command.forward, y: 0, z: 0 } } };
    bridge.publish("/odom", { header: headerIn("odom"), pose: { pose: at(...state.pose) }, twist: speed });
    bridge.publish("/joint_states", {
      name: Object.keys(joints),
      position: Object.values(joints),
      effort: [null, null, -2, 1, 0],
    });
    bridge.publish("/audio", { data: TONE });
    if (ticks++ % 5 > 0) return;
    bridge.publish("/eye/image_raw", {
      header: headerIn("eye_optical"),
      width: 2,
      height: 1,
      step: 8,
      encoding: "bgr8",
      is_bigendian: 0,
      data: base64(Uint8Array.of(1, 2, 3, 4, 5, 6, 0, 0)),
    });
    bridge.publish("/eye/camera_info", {
      width: 4,
      height: 2,
      distortion_model: "",
      d: [],
      k: [6, 0, 2, 0, 6, 1, 0, 0, 1],
    });
    bridge.publish("/tf", tf("map", "odom", [1, 2, 0], { x: 0, y: 0, z: 0, w: 1 }));
    bridge.publish("/door", { data: "open <now>" });
    bridge.publish("/diary", { data: "private" });
    bridge.publish("/battery_state", { percentage: 0.5, power_supply_status: 1 });
  }, TICK_MS);

  const standIn: StandIn = {
    link: { kind: "ros2", address: bridge.address },
    async truth({ stamped, listen = [], ...change } = {}) {
      if (stamped !== undefined) fitWheels(stamped);
      for (const topic of listen) topics.set(topic, { type: "", take: (message) => note(topic, message) });
      return structuredClone(Object.assign(state, change));
    },
    stop() {
      isOver = true;
      clearInterval(timer);
      return bridge.close();
    },
  };
  return { ...standIn, bridge, topics };
}
