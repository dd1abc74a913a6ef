// Between a policy's own numbers and the arm's radians and metres.

import type { Chain, Chunk, Joint, Posture } from "../../contracts/arm.ts";
import type { Skill } from "../../contracts/skill-file.ts";
import { ToolFailure } from "../../core/tool.ts";
import { type Phrases, phrase } from "../../language/phrases.ts";
import { IDENTITY, plus, product, radians, rotationBy, times, turnBetween, vec3 } from "../../math/space.ts";
import { toolOf } from "./kinematics.ts";
import type { Target } from "./limb.ts";

const MOST_STEPS = 500;

/** A joint's value is `zero` + `unit` × the policy's number. */
function scaleOf({ units }: Skill, joint: Joint): { zero: number; unit: number } {
  const { slides, travel: [lower, upper] = [joint.lower, joint.upper] } = joint;
  if (units.joints === "percent") return { zero: (lower + upper) / 2, unit: (upper - lower) / 200 };
  return { zero: 0, unit: units.joints === "degrees" && !slides ? radians(1) : 1 };
}

export function stateOf(skill: Skill, chain: Chain, posture: Posture): Record<string, number[]> {
  const { position, rotation } = toolOf(chain, posture.joints);
  const [closed, open] = skill.units.grip;
  const parts = {
    joints: chain.joints.map((joint, index) => {
      const { zero, unit } = scaleOf(skill, joint);
      return ((posture.joints[index] as number) - zero) / unit;
    }),
    grip: [closed + posture.grip * (open - closed)],
    position,
    rotation: turnBetween(IDENTITY.rotation, rotation),
    quaternion: rotation,
  };
  return Object.fromEntries(
    Object.entries(skill.state).map(([key, names]) => [key, names.flatMap((name) => parts[name])]),
  );
}

/** Throws a failure that says what is wrong with these samples, if anything is. */
export function checkChunks(chunks: readonly Chunk[], skill: Skill, chain: Chain, phrases: Phrases): void {
  const wanted = (skill.actions === "poses" ? 6 : chain.joints.length) + 1;
  const steps = chunks[0]?.length ?? 0;
  const rows = chunks.flat();
  const got = rows.find((row) => row.length !== wanted)?.length;
  const fault =
    (steps === 0 && "noActions") ||
    (got !== undefined && "wrongWidth") ||
    ((steps > MOST_STEPS || chunks.some(({ length }) => length !== steps)) && "wrongLength") ||
    (!rows.flat().every(Number.isFinite) && "notNumbers");
  if (fault) throw new ToolFailure(phrase(phrases, fault, { got, wanted, most: MOST_STEPS }));
}

/** Where each step ends, for a chunk that starts from the joints `from`. */
export function targetsOf(chunk: Chunk, skill: Skill, chain: Chain, from: readonly number[]): Target[] {
  const {
    grip: [closed, open],
    stepM,
    stepRad,
  } = skill.units;
  let [joints, tool] = [[...from], toolOf(chain, from)];
  return chunk.map((row) => {
    const grip = ((row.at(-1) as number) - closed) / (open - closed);
    if (skill.actions === "poses") {
      tool = {
        position: plus(tool.position, times(vec3(row), stepM)),
        rotation: product(rotationBy(times(vec3(row.slice(3)), stepRad)), tool.rotation),
      };
      return { tool, grip };
    }
    joints = chain.joints.map((joint, index) => {
      const { zero, unit } = scaleOf(skill, joint);
      const value = unit * (row[index] as number);
      return skill.actions === "joints" ? zero + value : (joints[index] as number) + value / skill.rateHz;
    });
    return { joints, tool: toolOf(chain, joints), grip };
  });
}
