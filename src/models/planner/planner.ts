import { existsSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { type PlanWriter, VERDICTS } from "../../contracts/plan-writer.ts";
import { InputError } from "../../core/errors.ts";
import { readYaml } from "../../io/yaml-file.ts";
import type { ModelSetup } from "../hub.ts";
import { startModel } from "../onnx/model.ts";
import type { Engine, EngineSettings } from "./engine.ts";

const CARD = z.object({ version: z.literal(1), base: z.string().min(1) });

/** As in training/planner_model.py. */
const END = "end";
const MOST_STEPS = 24;

function trained(folder: string, name: string, command: string): string {
  if (existsSync(join(folder, name))) return join(folder, name);
  throw new InputError(
    `${join(folder, name)} does not exist. Make it with training/${command}, or change team.weights.`,
  );
}

/** The name or folder of the model that a planner was fine-tuned from. */
export async function baseOf(folder: string): Promise<string> {
  return (await readYaml(trained(folder, "planner.json", "train_planner.py"), CARD)).base;
}

/** V2, or with its grounding head V3, from a folder that training/ wrote. */
export async function loadPlanner(
  folder: string,
  isGrounded: boolean,
  setup: ModelSetup,
): Promise<PlanWriter> {
  const { hub, threads } = setup;
  const base = await baseOf(folder);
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
    sees: false,
    isLocal: true,
    async write({ observation, feedback, stepsAfter }, abort) {
      let written = "";
      let lines = VERDICTS.map((verdict) => `arm ${verdict}`);
      for (let count = 0; count <= MOST_STEPS && lines.length > 0; count++) {
        const options = [...lines.map((line) => `${line}\n`), ...(written ? [END] : [])];
        const line = await worker.request("choose", { observation, feedback, written, options }, abort);
        if (line === END) break;
        written += line;
        lines = stepsAfter(written);
      }
      return written.trim();
    },
  };
}
