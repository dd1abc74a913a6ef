import { appendFile } from "node:fs/promises";
import { z } from "zod";
import { DISTURBANCES } from "../contracts/arm.ts";
import { InputError, messageOf } from "../core/errors.ts";
import { parseJson } from "../io/json.ts";
import { readBytes } from "../io/read-bytes.ts";
import { decodeText } from "../io/text-file.ts";

const VERSION = 1;
const MOST_BYTES = 200e6;

const ROLLOUT = z.object({
  success: z.boolean(),
  disturbance: z.enum(DISTURBANCES).optional(),
  chunks: z.array(
    z.object({
      skill: z.string(),
      arm: z.string(),
      progress: z.number(),
      path: z.array(z.array(z.number())),
      uncertainty: z
        .object({
          by: z.enum(["entropy", "overlap"]),
          value: z.number(),
          threshold: z.number().optional(),
          failing: z.number().optional(),
        })
        .optional(),
      /** Since the skill began. */
      ms: z.number(),
      /** What the robot had then noticed of the thing, such as "fallen". */
      noticed: z.array(z.string()),
    }),
  ),
});

/** One run of one skill. */
export type Rollout = z.output<typeof ROLLOUT>;

/** Adds to the file, so that collecting can stop and go on another day. */
export async function appendRollouts(file: string, rollouts: readonly Rollout[]): Promise<void> {
  const lines = rollouts.map((rollout) => `${JSON.stringify({ version: VERSION, ...rollout })}\n`);
  await appendFile(file, lines.join("")).catch((error) => {
    throw new InputError(
      `${file} cannot be written: ${messageOf(error)}. Give a file in a folder that you can write to.`,
    );
  });
}

export async function readRollouts(file: string): Promise<Rollout[]> {
  const lines = decodeText(await readBytes(file, MOST_BYTES, "Keep only its newest lines.")).split(
    /\r\n|\r|\n/,
  );
  return lines.flatMap((line, index) => {
    if (!line.trim()) return [];
    const given = parseJson(line) as { version?: unknown } | undefined;
    if (Number(given?.version) > VERSION)
      throw new InputError(
        `${file} is of version ${given?.version}, and this Rapport reads ${VERSION}. Update Rapport.`,
      );
    const { data } = ROLLOUT.safeParse(given);
    if (data) return data;
    throw new InputError(
      `${file}:${index + 1}: this is no rollout. Delete the line, or give a file that "rapport rollouts" wrote.`,
    );
  });
}
