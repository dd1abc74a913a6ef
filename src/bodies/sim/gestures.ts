import { clamp } from "../../math/numbers.ts";
import { type Action, type Actions, mayStumble } from "./action.ts";
import { type Head, headOn, LEVEL } from "./motion.ts";
import { TUCKED } from "./stage.ts";

const POINTING = { reachM: 0.6, holdMs: 1200 };
const LOOKS: Record<"left" | "right" | "up" | "down" | "ahead", Head> = {
  left: { panRad: 1.1, tiltRad: 0 },
  right: { panRad: -1.1, tiltRad: 0 },
  up: { panRad: 0, tiltRad: 0.6 },
  down: { panRad: 0, tiltRad: -0.7 },
  ahead: LEVEL,
};

/** Swings the head by these amounts from where it is, and back. */
async function wag(action: Action, swings: Partial<Head>[]): Promise<void> {
  await mayStumble(action, "headSlipped");
  const rest = action.stage.joints.head;
  for (const { panRad = 0, tiltRad = 0 } of [...swings, LEVEL]) {
    await action.motion.aimHead({ panRad: rest.panRad + panRad, tiltRad: rest.tiltRad + tiltRad });
  }
}

export const GESTURES: Actions<"look_at" | "turn_head" | "point" | "nod" | "shake_head"> = {
  async look_at({ target }, action) {
    const { stage, motion } = action;
    const { position, isHeld } = stage.aim(target);
    await mayStumble(action, "headSlipped");
    await motion.aimHead(isHeld ? LOOKS.down : headOn(stage, position));
  },

  async turn_head({ direction }, action) {
    await mayStumble(action, "headSlipped");
    await action.motion.aimHead(LOOKS[direction]);
  },

  async point({ target }, action) {
    const { stage, motion } = action;
    const { position, isHeld } = stage.aim(target);
    await mayStumble(action, "armSlipped");
    await motion.tuck();
    if (!isHeld) {
      await motion.face(position);
      await motion.glance(position);
    }
    const heightM = clamp(position.z, TUCKED.heightM - 0.15, TUCKED.heightM + 0.3);
    await motion.moveArm({ swingRad: 0, reachM: POINTING.reachM, heightM });
    await motion.pause(POINTING.holdMs);
    await motion.tuck();
  },

  nod: (_, action) => wag(action, [{ tiltRad: -0.5 }, { tiltRad: 0.1 }, { tiltRad: -0.5 }]),
  shake_head: (_, action) =>
    wag(action, [{ panRad: 0.45 }, { panRad: -0.45 }, { panRad: 0.45 }, { panRad: -0.45 }]),
};
