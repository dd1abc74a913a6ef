import { existsSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import type { PlanWriter } from "../../contracts/plan-writer.ts";
import { InputError } from "../../core/errors.ts";
import { readYaml } from "../../io/yaml-file.ts";
import { chooseLines } from "../../language/plan-lines.ts";
import type { ModelSetup } from "../hub.ts";
import { startModel } from "../onnx/model.ts";
import type { Engine, EngineSettings } from "./engine.ts";

/** Version 2 adds `sees`. */
const CARD = z.object({
  version: z.literal([1, 2]),
  base: z.string().min(1),
  sees: z.boolean().default(false),
});

function trained(folder: string, name: string, command: string): string {
  if (existsSync(join(folder, name))) return join(folder, name);
  throw new InputError(
    `${join(folder, name)} does not exist. Make it with training/${command}, or change team.weights.`,
  );
}

const cardOf = (folder: string): Promise<z.output<typeof CARD>> =>
  readYaml(trained(folder, "planner.json", "train_planner.py"), CARD);

/** The name or folder of the model that a planner was fine-tuned from. */
export const baseOf = async (folder: string): Promise<string> => (await cardOf(folder)).base;

/** V2, or with its grounding head V3, from a folder that training/ wrote. */
export async function loadPlanner(
  folder: string,
  isGrounded: boolean,
  setup: ModelSetup,
): Promise<PlanWriter> {
  const { hub, threads } = setup;
  const { base, sees } = await cardOf(folder);
  if (sees && isGrounded)
    throw new InputError(
      `${folder} holds a planner that sees, which has no grounding head. Set team.variant to v2.`,
    );
  const settings: EngineSettings = {
    threads,
    adapter: trained(folder, "planner.safetensors", "train_planner.py"),
    head: isGrounded ? trained(folder, "head.safetensors", "train_head.py") : undefined,
    config: await hub.file(base, "config.json"),
    tokenizer: await hub.file(base, "tokenizer.json"),
    weights: await hub.file(base, "model.safetensors"),
  };
  const entry = new URL("./worker.ts", import.meta.url);
  const worker = await startModel<Engine>("planner", entry, settings, {
    ...setup,
    remedy: "Check team.weights.",
  });
  return {
    sees,
    isLocal: true,
    write: ({ observation, feedback, images, stepsAfter }, abort) =>
      chooseLines(
        (written, options) =>
          worker.request(
            "choose",
            { observation, feedback, picture: images[0]?.url, written, options },
            abort,
          ),
        stepsAfter,
      ),
  };
}
