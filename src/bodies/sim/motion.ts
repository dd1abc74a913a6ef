import type { ToolScope } from "../../core/tool.ts";
import { bearing, distance, type Point, type Position, wrapAngle } from "../../math/geometry.ts";
import { mix } from "./shapes.ts";
import { eyeOn } from "./sight.ts";
import { type Arm, type Joints, type Stage, TUCKED } from "./stage.ts";

const TICK_MS = 50;
/** After a stall the motion goes on from where it was, and does not leap to where it should be. */
const LONGEST_TICK_MS = 150;
const TURN_RAD_PER_S = 2;
const HEAD_RAD_PER_S = 3;
const ARM_MPS = 0.8;

export type Head = Joints["head"];
export const LEVEL: Head = { panRad: 0, tiltRad: 0 };

/** One run's use of the joints. After the scope's signal aborts, each method rejects and nothing moves. */
export interface Motion {
  turnBy(rad: number, onFraction?: (fraction: number) => void): Promise<void>;
  face(point: Point): Promise<void>;
  /** Drives straight without turning. It does not look for obstacles. */
  slide(to: Point, speedMps: number, onFraction?: (fraction: number) => void): Promise<void>;
  /** Turns towards each corner and drives to it, and reports the progress. */
  follow(path: Point[], speedMps: number): Promise<void>;
  aimHead(head: Head): Promise<void>;
  /** Looks straight ahead, unless a run that claims the head is using it. */
  levelHead(): Promise<void>;
  /** Points the head at a position, once no run that claims the head is using it. */
  glance(target: Position): Promise<void>;
  moveArm(arm: Arm): Promise<void>;
  reachFor(target: Position): Promise<void>;
  tuck(): Promise<void>;
  pause(ms: number): Promise<void>;
}

export function headOn({ layout, joints: { pose } }: Stage, target: Position): Head {
  const { yawRad, tiltRad } = eyeOn(layout, pose, target);
  return { panRad: wrapAngle(yawRad - pose.yawRad), tiltRad };
}

function eased(fraction: number): number {
  return fraction * fraction * (3 - 2 * fraction);
}

export function createMotion(stage: Stage, scope: ToolScope, isHeadClaimed: () => boolean): Motion {
  const { clock, signal } = scope;
  const { joints } = stage;

  const pause = (ms: number): Promise<void> => clock.sleep(ms, signal);

  async function animate(seconds: number, apply: (fraction: number) => void): Promise<void> {
    signal.throwIfAborted();
    let endMs = clock.now() + 1000 * seconds;
    for (let leftMs = 1000 * seconds; leftMs > 1e-3; ) {
      await pause(Math.min(TICK_MS, leftMs));
      // An abort can fall between the timer and this line.
      signal.throwIfAborted();
      endMs = Math.max(endMs, clock.now() + leftMs - LONGEST_TICK_MS);
      leftMs = endMs - clock.now();
      apply(leftMs > 1e-3 ? 1 - leftMs / (1000 * seconds) : 1);
      stage.moved();
    }
  }

  function aimHead(to: Head, mayMove = (): boolean => true): Promise<void> {
    const from = joints.head;
    const sweepRad = Math.hypot(to.panRad - from.panRad, to.tiltRad - from.tiltRad);
    return animate(sweepRad / HEAD_RAD_PER_S, (fraction) => {
      if (!mayMove()) return;
      const part = eased(fraction);
      joints.head = {
        panRad: mix(from.panRad, to.panRad, part),
        tiltRad: mix(from.tiltRad, to.tiltRad, part),
      };
    });
  }

  const motion: Motion = {
    pause,
    aimHead,
    levelHead: () => aimHead(isHeadClaimed() ? joints.head : LEVEL, () => !isHeadClaimed()),
    turnBy(rad, onFraction) {
      const from = joints.pose;
      return animate(Math.abs(rad) / TURN_RAD_PER_S, (fraction) => {
        joints.pose = { ...from, yawRad: wrapAngle(from.yawRad + rad * eased(fraction)) };
        onFraction?.(eased(fraction));
      });
    },
    face: (point) => motion.turnBy(wrapAngle(bearing(joints.pose, point) - joints.pose.yawRad)),
    slide(to, speedMps, onFraction) {
      const from = joints.pose;
      return animate(distance(from, to) / speedMps, (fraction) => {
        joints.pose = { ...from, x: mix(from.x, to.x, fraction), y: mix(from.y, to.y, fraction) };
        onFraction?.(fraction);
      });
    },
    async follow(path, speedMps) {
      const legsM = path.map((corner, index) => distance(path[index - 1] ?? joints.pose, corner));
      const totalM = legsM.reduce((sum, legM) => sum + legM, 0);
      let doneM = 0;
      try {
        for (const [index, corner] of path.entries()) {
          const legM = legsM[index] as number;
          if (legM < 1e-6) continue;
          joints.path = path.slice(index);
          await motion.face(corner);
          await motion.slide(corner, speedMps, (fraction) =>
            scope.progress((doneM + fraction * legM) / totalM),
          );
          doneM += legM;
        }
      } finally {
        joints.path = undefined;
        stage.moved();
      }
    },
    async glance(target) {
      let interrupted = true;
      while (interrupted) {
        while (isHeadClaimed()) await pause(TICK_MS);
        interrupted = false;
        await aimHead(headOn(stage, target), () => {
          interrupted ||= isHeadClaimed();
          return !interrupted;
        });
      }
    },
    moveArm(to) {
      const from = joints.arm;
      const swingM = (to.swingRad - from.swingRad) * Math.min(from.reachM, to.reachM);
      return animate(
        Math.hypot(swingM, to.reachM - from.reachM, to.heightM - from.heightM) / ARM_MPS,
        (fraction) => {
          const part = eased(fraction);
          joints.arm = {
            swingRad: mix(from.swingRad, to.swingRad, part),
            reachM: mix(from.reachM, to.reachM, part),
            heightM: mix(from.heightM, to.heightM, part),
          };
        },
      );
    },
    reachFor: (target) =>
      motion.moveArm({
        swingRad: headOn(stage, target).panRad,
        reachM: distance(joints.pose, target),
        heightM: target.z,
      }),
    tuck: () => motion.moveArm(TUCKED),
  };
  return motion;
}
