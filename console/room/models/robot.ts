import { Group, type Object3D, Vector3 } from "three";
import type { Layout, RobotState } from "../../../src/contracts/scene.ts";
import { fadingDisc } from "./glow.ts";
import { model, QUARTER, SIDES } from "./kit.ts";
import { CHARCOAL, STEEL, TEAL } from "./palette.ts";

const SHELL = "#ffffff";
const VISOR = "#17262b";
const EYES = "#6ff5df";
const UP = new Vector3(0, 0, 1);
/** The face is seen from above, and would otherwise always seem to look down. */
const CHIN_UP_RAD = 0.3;
/** Each link of the arm, at rest. It telescopes to reach further. */
const LINK_M = 0.27;
/** The simulator's gripper is at the underside of what it holds; the fingers close above that. */
const GRIP_RISE_M = 0.08;

export interface RobotModel {
  object: Group;
  pose(state: RobotState): void;
}

function headModel(): Group {
  return model((k) => {
    k.box([0.36, 0.48, 0.33], SHELL, [0, 0, -0.14], { round: 0.14 });
    k.box([0.2, 0.37, 0.21], VISOR, [0.095, 0, -0.07], { round: 0.085 });
    k.rod(0.01, 0.1, STEEL, [-0.03, 0, 0.18]);
    k.ball(0.034, TEAL, [-0.03, 0, 0.29]);
    for (const side of SIDES) {
      k.ball([0.02, 0.04, 0.056], EYES, [0.187, side * 0.078, 0.045], { glow: true });
      k.rod(0.075, 0.04, TEAL, [0, side * 0.225, 0.025], { turn: [-side * QUARTER, 0, 0] });
    }
  });
}

function bodyModel(radiusM: number, neckM: number): Group {
  const r = 1.15 * radiusM;
  return model((k) => {
    k.rod(r * 0.88, 0.07, CHARCOAL, [0, 0, 0.01]);
    k.rod([r, r * 0.94], 0.14, SHELL, [0, 0, 0.07]);
    k.ring(r * 0.98, 0.032, TEAL, [0, 0, 0.1]);
    k.ball([r * 0.94, r * 0.94, 0.1], SHELL, [0, 0, 0.21]);
    k.rod([0.1, 0.085], neckM * 0.4, CHARCOAL, [0, 0, 0.24]);
    k.ball([0.18, 0.21, neckM * 0.29], SHELL, [0, 0, neckM * 0.67]);
    k.ring(0.17, 0.028, TEAL, [0, 0, neckM * 0.56]);
    k.ball([0.02, 0.045, 0.045], EYES, [0.165, 0, neckM * 0.76], { glow: true });
    k.rod(0.055, 0.16, CHARCOAL, [0, 0, neckM - 0.1]);
  });
}

function gripperModel(): Group {
  return model((k) => {
    k.ball(0.055, TEAL, [-0.14, 0, 0]);
    k.box([0.04, 0.2, 0.05], CHARCOAL, [-0.11, 0, -0.025], { round: 0.015 });
    for (const side of SIDES)
      k.box([0.17, 0.028, 0.05], CHARCOAL, [-0.03, side * 0.1, -0.025], { round: 0.012 });
  });
}

function span(link: Object3D, from: Vector3, to: Vector3): void {
  link.position.copy(from);
  link.scale.z = from.distanceTo(to);
  link.quaternion.setFromUnitVectors(UP, to.clone().sub(from).normalize());
}

/** The mobile robot. Unlike the other models it faces +x, as its pose does. */
export function robotModel({ radiusM, headHeightM }: Layout["robot"]): RobotModel {
  const neckM = headHeightM - 0.14;
  const head = headModel();
  const gripper = gripperModel();
  const link = (radius: number): Group => model((k) => k.rod(radius, 1, SHELL));
  const joint = (radius: number): Group => model((k) => k.ball(radius, TEAL, [0, 0, 0]));
  const [upperArm, forearm, shoulder, elbow] = [link(0.046), link(0.038), joint(0.075), joint(0.058)];
  const shadow = fadingDisc(2.1 * radiusM, "#2c1a08", 0.9);
  const object = new Group();
  object.add(bodyModel(radiusM, neckM), head, shoulder, upperArm, elbow, forearm, gripper, shadow);
  head.position.z = headHeightM;
  head.scale.setScalar(1.12);
  head.rotation.order = "ZYX";
  shoulder.position.set(0, -0.22, neckM * 0.8);
  shadow.position.set(0.03, 0, 0.012);

  return {
    object,
    pose({ pose, head: { panRad, tiltRad }, gripper: tip, holding }) {
      object.position.set(pose.x, pose.y, 0);
      object.rotation.z = pose.yawRad;
      object.updateMatrixWorld();
      head.rotation.set(0, -tiltRad - CHIN_UP_RAD, panRad);

      const grip = object.worldToLocal(new Vector3(tip.x, tip.y, tip.z + GRIP_RISE_M));
      const swingRad = Math.atan2(grip.y, grip.x);
      gripper.position.copy(grip);
      gripper.rotation.z = swingRad;
      gripper.scale.y = holding ? 1 : 0.65;

      const wrist = new Vector3(-0.14, 0, 0).applyAxisAngle(UP, swingRad).add(grip);
      const reach = wrist.clone().sub(shoulder.position);
      const bendM = Math.sqrt(Math.max(0.003, LINK_M ** 2 - reach.lengthSq() / 4));
      const outwards = new Vector3(0.2, -0.6, -1).projectOnPlane(reach).setLength(bendM);
      elbow.position.copy(shoulder.position).addScaledVector(reach, 0.5).add(outwards);
      span(upperArm, shoulder.position, elbow.position);
      span(forearm, elbow.position, wrist);
    },
  };
}
