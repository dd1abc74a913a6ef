// The workbench in MuJoCo's own format. Everything is named by its number, so no user's text enters it.

import type { Chain } from "../../../contracts/arm.ts";
import { lengthOf, type Transform, type Vec3 } from "../../../math/space.ts";

/** A thing's body. */
export interface Prop {
  shape: "cylinder" | "box";
  widthM: number;
  depthM: number;
  heightM: number;
  massKg: number;
  friction: number;
}

export interface Layout {
  widthM: number;
  depthM: number;
  arms: { chain: Chain; home: number[] }[];
  head: Vec3;
}

export const HEAD: Vec3 = [0.65, -0.2, 0.68];
export const STEP_MS = 5;
export const FINGER_TRAVEL_M = 0.04;
export const MOST_TORQUE = 40;
/** Sight passes through the geoms of the last group: the head's own, and the table's unseen rim. */
export const GROUP = { seen: 0, head: 1, rim: 2 };

const RGBA = { shell: "0.93 0.94 0.96 1", joint: "0.16 0.45 0.85 1", dark: "0.16 0.18 0.22 1" };
/** Of an arm only the hand collides. Things have the type 1, the hand 2 and the table 4. */
const HAND = `contype="2" conaffinity="5"`;
const placed = ({ position, rotation: [x, y, z, w] }: Transform): string =>
  `pos="${position.join(" ")}" quat="${w} ${x} ${y} ${z}"`;

/** It points along the tool's x, and closes along its y. */
function gripper(arm: number, tip: Transform): string {
  const finger = (side: number): string => `
    <body pos="0 ${side * 0.005} 0" gravcomp="1">
      <joint name="finger${arm}.${side}" type="slide" axis="0 ${side} 0" range="0 ${FINGER_TRAVEL_M}" armature="0.2"/>
      <geom type="box" size="0.034 0.005 0.013" pos="-0.02 0 0" mass="0.03" rgba="${RGBA.dark}" ${HAND}/>
    </body>`;
  return `<body name="tool${arm}" ${placed(tip)} gravcomp="1">
    <geom type="box" size="0.012 0.052 0.017" pos="-0.066 0 0" mass="0.15" rgba="${RGBA.shell}" ${HAND}/>
    ${finger(1)}${finger(-1)}
  </body>`;
}

function armOf({ joints, tip }: Chain, arm: number): string {
  return joints.reduceRight(
    (inner, { origin, axis, lower, upper, slides }, index) => {
      const next = joints[index + 1]?.origin.position ?? [tip.position[0] - 0.08, 0, 0];
      const radiusM = 0.036 - 0.004 * index;
      const link = `<geom type="capsule" size="${radiusM * 0.75}" fromto="0 0 0 ${next.join(" ")}" mass="0.2" rgba="${RGBA.shell}"/>`;
      return `<body ${placed(origin)} gravcomp="1">
      <joint name="joint${arm}.${index}" type="${slides ? "slide" : "hinge"}" axis="${axis.join(" ")}" range="${lower} ${upper}" armature="0.1"/>
      <geom type="sphere" size="${radiusM}" mass="0.1" rgba="${RGBA.joint}"/>
      ${lengthOf(next) > 0.01 ? link : ""}${inner}
    </body>`;
    },
    gripper(arm, tip),
  );
}

function torsoOf({ arms, head: [x, y, z] }: Layout): string {
  const strut = (to: Vec3): string =>
    `<geom type="capsule" size="0.035" fromto="${x} ${y} ${to[2] - 0.03} ${to.join(" ")}" rgba="${RGBA.shell}"/>`;
  const eye = (side: number): string =>
    `<geom type="sphere" size="0.017" pos="0.068 ${side * 0.032} 0.012" rgba="${RGBA.dark}" group="${GROUP.head}"/>`;
  return `
    <geom type="capsule" size="0.085" fromto="${x} ${y} -0.05 ${x} ${y} ${z - 0.24}" rgba="${RGBA.shell}"/>
    <geom type="capsule" size="0.025" fromto="${x} ${y} ${z - 0.2} ${x} ${y} ${z}" rgba="${RGBA.joint}" group="${GROUP.head}"/>
    ${arms.map(({ chain }) => strut(chain.joints[0]?.origin.position ?? [x, y, z])).join("")}
    <body pos="${x} ${y} ${z}" gravcomp="1">
      <joint name="head.pan" axis="0 0 1" armature="0.1"/><joint name="head.tilt" axis="0 1 0" armature="0.1"/>
      <geom type="sphere" size="0.085" mass="0.5" rgba="${RGBA.shell}" group="${GROUP.head}"/>${eye(1)}${eye(-1)}
    </body>`;
}

function tableOf({ widthM, depthM }: Layout): string {
  const rim = (position: string, normal: string): string =>
    `<geom type="plane" size="1 1 1" pos="${position}" zaxis="${normal}" contype="0" conaffinity="1" group="${GROUP.rim}"/>`;
  return `
    ${rim("0 0 0", "0 0 1").replace('contype="0"', 'contype="4"')}
    <geom type="box" size="${widthM / 2} ${depthM / 2} 0.015" pos="${widthM / 2} ${depthM / 2} -0.0155" rgba="0.85 0.74 0.58 1"/>
    ${rim("0 0 0", "1 0 0")}${rim("0 0 0", "0 1 0")}${rim(`${widthM} 0 0`, "-1 0 0")}${rim(`0 ${depthM} 0`, "0 -1 0")}`;
}

function propOf({ shape, widthM, depthM, heightM, massKg, friction }: Prop, index: number): string {
  const size = shape === "box" ? [widthM, depthM, heightM] : [widthM, heightM];
  // Its priority makes its own friction the one that counts.
  return `<body name="thing${index}"><freejoint name="thing${index}"/>
    <geom name="thing${index}" type="${shape}" size="${size.map((side) => side / 2).join(" ")}" mass="${massKg}"
      contype="1" conaffinity="7" priority="1" condim="6" friction="${friction} ${0.005 * friction} 0.0008"/>
  </body>`;
}

export function mjcfOf(layout: Layout, props: readonly Prop[]): string {
  const servo = (joint: string, kp: number, most: number): string =>
    `<position name="${joint}" joint="${joint}" kp="${kp}" dampratio="1" forcerange="${-most} ${most}"/>`;
  const servos = layout.arms.flatMap(({ chain }, arm) => [
    ...chain.joints.map((_, index) => servo(`joint${arm}.${index}`, 1500, MOST_TORQUE)),
    ...[1, -1].map((side) => servo(`finger${arm}.${side}`, 200, 8)),
  ]);
  return `<mujoco>
    <compiler angle="radian"/>
    <option timestep="${STEP_MS / 1000}" integrator="implicitfast" cone="elliptic" impratio="10" tolerance="1e-6">
      <flag sleep="enable"/>
    </option>
    <default><geom contype="0" conaffinity="0" solref="0.012 1"/></default>
    <worldbody>
      ${tableOf(layout)}${torsoOf(layout)}
      ${layout.arms.map(({ chain }, arm) => armOf(chain, arm)).join("")}
      ${props.map(propOf).join("")}
      <body mocap="true" pos="0 0 -1"><geom name="card" type="box" size="0.04 0.04 0.002" rgba="0.72 0.55 0.34 1"/></body>
    </worldbody>
    <actuator>${servos.join("")}${servo("head.pan", 5, 5)}${servo("head.tilt", 5, 5)}</actuator>
  </mujoco>`;
}
