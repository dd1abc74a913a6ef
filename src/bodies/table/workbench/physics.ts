import type { MainModule, MjData, MjModel } from "@mujoco/mujoco";
import type { Posture } from "../../../contracts/arm.ts";
import type { Solid } from "../../../contracts/boards.ts";
import { lengthOf, minus, type Transform, times, type Vec3, vec3 } from "../../../math/space.ts";
import { FINGER_TRAVEL_M, GROUP, type Layout, MOST_TORQUE, mjcfOf, type Prop, STEP_MS } from "./mjcf.ts";

const SHAPES: Record<number, Solid["shape"]> = { 2: "sphere", 3: "capsule", 5: "cylinder", 6: "box" };
const SIGHT_GROUPS = [0, 1, 2, 3, 4, 5].map((group) => Number(group === GROUP.seen));
/** Once everything has been slower than this for this long, time passes without being computed. */
const REST = { speed: 0.003, ms: 200 };

let engine: Promise<MainModule> | undefined;
export function loadMujoco(): Promise<MainModule> {
  engine ??= import("@mujoco/mujoco").then(({ default: load }) => load());
  return engine;
}

/** MuJoCo's memory is not collected by itself. */
const leftovers = new FinalizationRegistry<{ delete(): void }[]>((handles) => {
  for (const handle of handles) handle.delete();
});

const slice = (values: Float64Array, from: number, count: number): number[] => [
  ...values.subarray(from, from + count),
];

/**
 * The workbench in MuJoCo. Arms and things go by their numbers. Each servo's joint is as far into the state as the
 * servo is into the controls, except for the head's, which come first in the one and last in the other.
 */
export class Physics {
  readonly layout: Layout;
  props: Prop[] = [];
  readonly #mujoco: MainModule;
  readonly #hit: InstanceType<MainModule["IntBuffer"]>;
  #model!: MjModel;
  #data!: MjData;
  #ids = { geoms: [] as number[], tools: [] as number[] };
  /** What is left of each control's way to its goal. */
  #ramps = new Map<number, { to: number; steps: number }>();
  #push: { thing: number; velocity: Vec3; steps: number } | undefined;
  #restedMs = 0;

  constructor(mujoco: MainModule, layout: Layout, props: Prop[]) {
    this.#mujoco = mujoco;
    this.layout = layout;
    this.#hit = new mujoco.IntBuffer(1);
    this.rebuild(props);
    this.sendHome();
  }

  /** Gives the things other bodies. Everything stays where it is. */
  rebuild(props: Prop[]): void {
    const { MjModel, MjData, mj_name2id, mjtObj } = this.#mujoco;
    const model = MjModel.from_xml_string(mjcfOf(this.layout, props));
    const data = new MjData(model);
    if (this.#data) {
      for (const field of ["qpos", "qvel", "ctrl", "mocap_pos"] as const) data[field].set(this.#data[field]);
      this.#data.delete();
      this.#model.delete();
    }
    [this.#model, this.#data, this.props] = [model, data, props];
    leftovers.unregister(this);
    leftovers.register(this, [data, model, this.#hit], this);
    this.#ids = {
      geoms: props.map((_, thing) => mj_name2id(model, mjtObj.mjOBJ_GEOM.value, `thing${thing}`)),
      tools: this.layout.arms.map((_, arm) => mj_name2id(model, mjtObj.mjOBJ_BODY.value, `tool${arm}`)),
    };
    this.#touched();
  }

  #touched(): void {
    this.#restedMs = 0;
    this.#mujoco.mj_kinematics(this.#model, this.#data);
  }

  /** Where an arm's servos begin among the controls. Past the last arm come the head's. */
  #controlOf(arm: number): number {
    return this.layout.arms.slice(0, arm).reduce((sum, { home }) => sum + home.length + 2, 0);
  }

  /** Where a thing begins in the positions, with 7 numbers each, or in the velocities, with 6. */
  #stateOf(thing: number, size: 6 | 7): number {
    return this.#controlOf(Infinity) + 2 + size * thing;
  }

  /** Puts the arms at home at once, with their fingers open. */
  sendHome(): void {
    const values = this.layout.arms.flatMap(({ home }) => [...home, FINGER_TRAVEL_M, FINGER_TRAVEL_M]);
    const head = [Math.PI / 2, 0.4];
    this.#data.ctrl.set([...values, ...head]);
    this.#data.qpos.set([...head, ...values]);
    this.#data.qvel.fill(0);
    this.#ramps.clear();
    this.#push = undefined;
    this.#touched();
  }

  command(arm: number, { joints, grip }: Posture, ms: number): void {
    const steps = Math.max(1, Math.round(ms / STEP_MS));
    for (const [index, to] of [...joints, grip * FINGER_TRAVEL_M, grip * FINGER_TRAVEL_M].entries())
      this.#ramps.set(this.#controlOf(arm) + index, { to, steps });
    this.#restedMs = 0;
  }

  /** `squeeze` is how far the fingers are held apart against their will, from 0 to 1. */
  read(arm: number): Posture & { load: number; squeeze: number } {
    const [from, count] = [this.#controlOf(arm), this.layout.arms[arm]?.home.length ?? 0];
    const [one = 0, other = 0] = slice(this.#data.qpos, from + 2 + count, 2);
    const grip = (one + other) / (2 * FINGER_TRAVEL_M);
    return {
      joints: slice(this.#data.qpos, from + 2, count),
      grip,
      load: Math.max(...slice(this.#data.actuator_force, from, count).map(Math.abs)) / MOST_TORQUE,
      squeeze: grip - this.#data.ctrl[from + count] / FINGER_TRAVEL_M,
    };
  }

  toolOf(arm: number): Vec3 {
    return vec3(slice(this.#data.xpos, 3 * (this.#ids.tools[arm] ?? 0), 3));
  }

  face(point: Vec3): void {
    const [x, y, z] = minus(point, this.layout.head);
    this.#data.ctrl.set([Math.atan2(y, x), Math.atan2(-z, Math.hypot(x, y))], this.#controlOf(Infinity));
  }

  poseOf(thing: number): Transform {
    const [x = 0, y = 0, z = 0, w = 1, i = 0, j = 0, k = 0] = slice(
      this.#data.qpos,
      this.#stateOf(thing, 7),
      7,
    );
    return { position: [x, y, z], rotation: [i, j, k, w] };
  }

  setPose(thing: number, { position, rotation: [x, y, z, w] }: Transform): void {
    this.#data.qpos.set([...position, w, x, y, z], this.#stateOf(thing, 7));
    this.#data.qvel.set([0, 0, 0, 0, 0, 0], this.#stateOf(thing, 6));
    this.#touched();
  }

  /** Slides a thing as a hand would, against whatever is in its way. */
  push(thing: number, by: Vec3, ms: number): void {
    this.#push = { thing, velocity: times(by, 1000 / ms), steps: Math.round(ms / STEP_MS) };
    this.#restedMs = 0;
  }

  /** With no position it is put away under the table. */
  holdCard(position: Vec3 = [0, 0, -1]): void {
    this.#data.mocap_pos.set(position);
    this.#touched();
  }

  /** Whether the first thing on the head's line of sight to a point is this one. */
  sees(thing: number, point: Vec3): boolean {
    const { head } = this.layout;
    const way = minus(point, head);
    this.#mujoco.mj_ray(
      this.#model,
      this.#data,
      head,
      times(way, 1 / lengthOf(way)),
      SIGHT_GROUPS,
      true,
      -1,
      this.#hit,
      null,
    );
    return this.#hit.GetView()[0] === this.#ids.geoms[thing];
  }

  /** Gives whether anything may have moved. */
  advance(steps: number): boolean {
    if (this.#restedMs >= REST.ms || steps === 0) return false;
    for (let step = 0; step < steps; step++) {
      const controls = this.#ramps.size > 0 && this.#data.ctrl;
      for (const [index, ramp] of this.#ramps) {
        controls[index] += (ramp.to - controls[index]) / ramp.steps;
        if (--ramp.steps === 0) this.#ramps.delete(index);
      }
      if (this.#push) {
        const { thing, velocity } = this.#push;
        const isOver = this.#push.steps-- === 0;
        this.#data.qvel.set([...times(velocity, Number(!isOver)), 0, 0, 0], this.#stateOf(thing, 6));
        if (isOver) this.#push = undefined;
      }
      this.#mujoco.mj_step(this.#model, this.#data);
    }
    const isStill =
      this.#ramps.size === 0 && this.#data.qvel.every((speed: number) => Math.abs(speed) < REST.speed);
    this.#restedMs = isStill ? this.#restedMs + steps * STEP_MS : 0;
    return true;
  }

  /** What there is to draw. */
  solids(): (Omit<Solid, "thing"> & { thing?: number })[] {
    const { geom_type: types, geom_size: sizes, geom_rgba: paints, geom_group: groups } = this.#model;
    const { geom_xpos: positions, geom_xmat: axes } = this.#data;
    const rounded = (values: number[]): number[] => values.map((value) => Math.round(value * 1e4) / 1e4);
    return [...(types as Int32Array)].flatMap((type, geom) => {
      const shape = SHAPES[type];
      if (!shape || groups[geom] === GROUP.rim || positions[3 * geom + 2] < -0.5) return [];
      const thing = this.#ids.geoms.indexOf(geom);
      return {
        shape,
        size: rounded(slice(sizes, 3 * geom, 3)),
        rgb: rounded(slice(paints, 4 * geom, 3)),
        position: rounded(slice(positions, 3 * geom, 3)),
        axes: rounded(slice(axes, 9 * geom, 9)),
        thing: thing < 0 ? undefined : thing,
      };
    });
  }
}
