import { z } from "zod";
import { TEAM_TOOLS } from "./task-file.ts";

const text = z.string().trim().min(1).max(500);
const name = z.string().regex(/^[a-z][a-z0-9_]{0,39}$/, "must be one word in lower case");
const ids = z.union([text.transform((one) => [one]), z.array(text).min(1).max(100)]);
const range = z.tuple([z.number(), z.number()]);
const rising = range.refine(([least, most]) => least < most, "must be the least and then the most");
const angles = z.array(z.number()).min(1).max(20);

const ARM = z.strictObject({
  urdf: text,
  tip: text,
  base: z
    .strictObject({
      x: z.number().default(0),
      y: z.number().default(0),
      z: z.number().default(0),
      yawDeg: z.number().default(0),
    })
    .prefault({}),
  homeDeg: angles,
});

const LIMITS = z.strictObject({
  speedMps: z.number().positive().max(3).default(0.25),
  jointSpeedDps: z.number().positive().max(720).default(90),
  workspace: z.strictObject({ x: rising, y: rising, z: rising }).partial().prefault({}),
  travelZ: z.number().optional(),
  handM: z.number().min(0).max(3).default(0.15),
  load: z.number().positive().max(1).default(0.8),
});

const CAMERA = z.strictObject({
  camera: text,
  size: z.tuple([z.int().min(8).max(2048), z.int().min(8).max(2048)]).default([224, 224]),
  channelsFirst: z.boolean().default(false),
});

const STATE_PARTS = ["joints", "grip", "position", "rotation", "quaternion"] as const;

const OFFERED = {
  name: name.refine(
    (own) => own === "carry" || !TEAM_TOOLS.includes(own),
    "is the name of another tool. Choose a different one",
  ),
  description: text.optional(),
  say: text.optional(),
  examples: z.array(text).max(50).default([]),
  object: ids.optional(),
  target: ids.optional(),
};

const LEARNED = z.strictObject({
  ...OFFERED,
  server: z.url({ protocol: /^wss?$/, error: "must be an address such as ws://localhost:8000" }).optional(),
  weights: text.optional(),
  keyEnv: text.optional(),
  prompt: z.string().max(500).default(""),
  arm: text.optional(),
  cameras: z.record(text, CAMERA).default({}),
  state: z.record(text, z.array(z.enum(STATE_PARTS)).min(1).max(10)).default({}),
  actions: z.enum(["poses", "joints", "velocities"]),
  units: z
    .strictObject({
      joints: z.enum(["radians", "degrees", "percent"]).default("radians"),
      grip: range
        .refine(([closed, open]) => closed !== open, "must differ: closed, then open")
        .default([0, 1]),
      stepM: z.number().positive().default(1),
      stepRad: z.number().positive().default(1),
    })
    .prefault({}),
  rateHz: z.number().min(1).max(100).default(10),
  every: z.int().min(1).max(100).default(4),
  samples: z.int().min(1).max(32).default(1),
  smoothing: z.int().min(1).max(20).default(1),
  threshold: z.number().optional(),
  failing: z.number().optional(),
  homeDeg: angles.optional(),
  holds: z.enum(["before", "after"]).optional(),
  success: z.enum(["detector", "person", "timeout"]),
  timeoutMs: z.number().min(500).max(600_000).default(30_000),
  answerMs: z.number().min(100).max(120_000).default(10_000),
  staleMs: z.number().min(50).max(60_000).default(2000),
});

const SEQUENCE = z.strictObject({ ...OFFERED, steps: z.array(name).min(1).max(10) });

/** docs/formats.md explains each key. */
export const SKILL_FILE = z
  .strictObject({
    version: z.literal(1).optional(),
    arms: z.record(name, ARM).optional(),
    limits: LIMITS.optional(),
    skills: z.array(LEARNED).min(1).max(100),
    sequences: z.array(SEQUENCE).max(100).default([]),
  })
  .superRefine(({ skills, sequences }, context) => {
    const complain = (message: string, ...path: (string | number)[]): void =>
      context.addIssue({ code: "custom", path, message });
    const names = [...new Set(skills.map((skill) => skill.name))];
    for (const [index, { server, weights, actions }] of skills.entries()) {
      if (!server === !weights)
        complain("A skill needs one policy. Give server or weights.", "skills", index);
      if (weights && actions !== "poses")
        complain("A built-in policy gives poses. Write actions: poses.", "skills", index, "actions");
    }
    for (const [index, sequence] of sequences.entries()) {
      const stray = sequence.steps.find((step) => !names.includes(step));
      if (stray)
        complain(`There is no skill "${stray}". Use ${names.join(", ")}.`, "sequences", index, "steps");
      if (names.includes(sequence.name))
        complain("A skill has this name already. Choose another.", "sequences", index, "name");
    }
  });

export const DEFAULT_ARM_LIMITS = LIMITS.parse({});

export type SkillFile = z.output<typeof SKILL_FILE>;
export type Skill = z.output<typeof LEARNED>;
export type Sequence = z.output<typeof SEQUENCE>;
export type ArmLimits = z.output<typeof LIMITS>;
