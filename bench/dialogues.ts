import { readFile } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { configOf } from "../src/app/config.ts";
import { loadWorld } from "../src/app/robot.ts";
import type { WorldSpec } from "../src/bodies/sim/world-file.ts";
import { DIALOGUE, type Dialogue } from "../src/diagnostics/dialogues/dialogue.ts";
import { createDialoguePlayer, type DialogueTrial } from "../src/diagnostics/dialogues/player.ts";
import { median, quantile } from "../src/math/numbers.ts";
import { type Benchmark, share } from "./benchmark.ts";
import { loadStockModel } from "./stock-model.ts";

/** Tune on the `dev` ones, and keep the others unread for the final figures. Counting is for the code brain. */
export const SETS = ["dev", "held-out", "german", "counting-dev", "counting"];

const dataFile = (name: string): string => fileURLToPath(new URL(`data/${name}`, import.meta.url));

export async function readDialogues(set: string): Promise<Dialogue[]> {
  const text = await readFile(dataFile(`dialogues.${set}.jsonl`), "utf8");
  return text
    .trim()
    .split("\n")
    .map((line) => DIALOGUE.parse(JSON.parse(line)));
}

export const worldOf = ({ world }: Dialogue): Promise<WorldSpec> =>
  loadWorld({ ...configOf(), world: world && dataFile(`${world}.yaml`) });

const isRight = ({ faults }: DialogueTrial): boolean => faults.length === 0;

export const dialogues: Benchmark = {
  about: "Everyday dialogues in three worlds, scored by what the robot did and said",
  async run(scope) {
    const { config, models, set = "held-out", turns, signal, record } = scope;
    // Each world's dialogues come together, since a new scene takes seconds to read and no live robot changes its world.
    const all = [
      ...Map.groupBy((await readDialogues(set)).slice(0, turns), ({ world }) => world).values(),
    ].flat();
    const stock = scope.stock && (await loadStockModel(scope));
    // A fallback would score the embedded model in the server's name.
    const brain = { ...config.brain, fallback: false, ...(stock && { recall: false, server: undefined }) };
    const play = createDialoguePlayer({
      config: {
        ...config,
        brain,
        ...(set === "german" && { language: "de" }),
        ...(set.startsWith("counting") && { preset: "gaze-guide" }),
      },
      models: stock ? { ...models, language: async () => stock } : models,
      signal,
    });

    const trials: DialogueTrial[] = [];
    for (const dialogue of all) {
      const trial = await play(dialogue, await worldOf(dialogue));
      trials.push(trial);
      record({ set, world: dialogue.world ?? "home", ...trial });
      process.stderr.write(
        `${trials.length}/${all.length} ${trial.kind}: ${isRight(trial) ? "right" : "missed"}\n`,
      );
    }

    const waits = trials.flatMap(({ waitsMs }) => waitsMs);
    const kinds = [...Map.groupBy(trials, ({ kind }) => kind)].map(([kind, some]) => [
      kind,
      `${some.filter(isRight).length}/${some.length}`,
    ]);
    return {
      set,
      model: `${stock ? "stock " : ""}${brain.server?.model ?? models.chosen.language}`,
      dialogues: trials.length,
      right: share(trials, isRight),
      wrongDeeds: trials.filter(({ wrongDeed }) => wrongDeed).length,
      modelTurns: waits.length,
      modelMedianMs: median(waits),
      modelP95Ms: quantile(waits, 0.95),
      kinds: Object.fromEntries(kinds),
    };
  },
};
