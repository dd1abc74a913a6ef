// Lays the examples in dialogues/ out in tokens, exactly as the embedded model would read and write them.

import type { Token } from "node-llama-cpp";
import { adapted } from "../src/app/config.ts";
import { loadWorld } from "../src/app/robot.ts";
import { configFrom } from "../src/cli/configured.ts";
import type { Message } from "../src/contracts/brain.ts";
import type { Briefing, LanguageModel } from "../src/contracts/language-model.ts";
import { importRuntime } from "../src/io/runtimes.ts";
import { type Chance, createChance } from "../src/math/chance.ts";
import { ggufOf } from "../src/models/llama/model-file.ts";
import { hintAt } from "../src/models/llama/notation.ts";
import { endingOf, openingOf, sceneIn, withoutTurns } from "../src/models/llama/prompt.ts";
import { templateOf } from "../src/models/llama/template.ts";
import { type RunOptions, runScenario } from "../src/scenarios/run-scenario.ts";
import type { Example, Group } from "./dialogue-files.ts";

type Scope = Pick<RunOptions, "config" | "models" | "signal">;

/** One group. Robots with the same tools have the same `opening`. */
export interface AgentRow {
  opening: Token[];
  scene: Token[];
  /** From `spokenFrom` on, a reply is words to be spoken. */
  examples: { prompt: Token[]; reply: Token[]; spokenFrom: number }[];
}

/** The built-in tools that the agent most often hints at, rightly or not. */
const HINTED = ["later", "remind", "scheduled", "past_actions"];
const HANDLING = ["fetch", "put_back", "pick", "place", "hand_over", "operate", "holding"];
const HINTS = { right: 0.7, wrong: 0.15 };

/** What the agent tells its model on a simulated robot with these settings. */
async function briefingOf({ config, models, signal }: Scope): Promise<Briefing> {
  const told: Briefing[] = [];
  const listener: LanguageModel = {
    async *reply({ briefing }) {
      told.push(briefing);
      yield { type: "talk" };
    },
  };
  const steps = [{ say: "la la la" }, { wait: "idle" as const }];
  await runScenario(
    { file: "briefing", world: await loadWorld(config), steps, expect: [] },
    { config, models: { ...models, language: async () => listener }, signal },
  );
  return withoutTurns(told.find(({ lesson }) => lesson) as Briefing);
}

/** The lines of an English scene, once the earlier turns' calls have been made. */
function sceneAfter(scene: readonly string[], history: readonly Message[]): string[] {
  const done = history.flatMap((one) => (one.role === "calls" ? one.calls : []));
  return scene.map((line) =>
    done.reduce((now, { tool, args: { object, target, action }, outcome }) => {
      if (outcome?.status !== "succeeded" || !new RegExp(`^The ${object} (is|are) `).test(now)) return now;
      if (tool === "operate")
        return now.replace(/(?<=it is )\w+/, action === "close" ? "closed" : `${action}`);
      const where = scene.join(" ").match(`(on|in) the ${target}\\b`)?.[0] ?? `on the ${target}`;
      return tool === "fetch" ? now.replace(/(?<= is | are )[^,.]+/, target ? where : "with you") : now;
    }, line),
  );
}

/** The hints that a turn gets come from an embedder, and are often wrong. */
function hintsFor({ reply, text }: Example, { tools }: Group, chance: Chance): string[] {
  const names = [...HINTED, ...tools.map((tool) => tool.split("(")[0] ?? "")];
  const right = names.filter((name) => reply.includes(`\n${name}(`) && chance.happens(HINTS.right));
  const wrong = chance.happens(HINTS.wrong) ? [chance.pick(names) as string] : [];
  const hinted = [...new Set(chance.happens(0.5) ? [...right, ...wrong] : [...wrong, ...right])];
  return text && hinted.length > 0 ? [hintAt(hinted)] : [];
}

/** By the name that FORMAT.txt gives the robot. */
async function briefingsOf(scope: Scope): Promise<Record<string, Briefing> & { whole: Briefing }> {
  const of = (config: Scope["config"]): Promise<Briefing> => briefingOf({ ...scope, config });
  const social = await of({ ...scope.config, preset: "social" });
  const armless = social.tools.filter(({ name }) => !HANDLING.includes(name));
  return {
    whole: await of(scope.config),
    amnesic: await of(adapted(scope.config, { manner: ["amnesic"] })),
    german: await of({ ...scope.config, language: "de" }),
    team: await of(await configFrom({ task: "medication" }, scope.config)),
    social,
    armless: { ...social, tools: armless },
    fixed: { ...social, tools: armless.filter(({ travels }) => !travels) },
  };
}

export async function agentRows(groups: readonly Group[], base: string, scope: Scope): Promise<AgentRow[]> {
  const modelPath = await ggufOf(base, scope.models.setup.hub);
  const llama = await (await importRuntime("node-llama-cpp")).getLlama({ build: "never" });
  const model = await llama.loadModel({ modelPath, vocabOnly: true });
  const tokensOf = (text: string): Token[] => model.tokenize(text, false, "trimLeadingSpace");
  const template = templateOf(model);
  const briefings = await briefingsOf(scope);
  const chance = createChance(1);
  const contextOf = (lines: readonly string[]): string[] => lines.map((line, id) => `[${id}] ${line}`);

  return groups.map((group) => {
    const { robot, tools, examples } = group;
    const briefing =
      briefings[robot === "home" && chance.happens(0.5) ? "amnesic" : robot] ?? briefings.whole;
    const [opening, persona] = openingOf(briefing).map(({ text }) => text);
    const scene = [...sceneIn(contextOf(group.scene)).values()];
    const own = [...tools, persona ?? "", scene.join(" ")].filter(Boolean);
    return {
      opening: template.tokensOf([{ role: "system", text: opening ?? "" }]),
      scene: template.tokensOf(
        own.map((text) => ({ role: "system", text })),
        undefined,
        "system",
      ),
      examples: examples.map((example) => {
        const { history, text, notes, reply } = example;
        const now = contextOf(sceneAfter(group.scene, history));
        const context = [...now, ...notes, ...hintsFor(example, group, chance)];
        return {
          prompt: template.tokensOf(
            endingOf({ briefing, history, context, text }, scene),
            "assistant",
            "system",
          ),
          reply: [...tokensOf(reply), template.endToken],
          spokenFrom: tokensOf(reply.replace(/(?<=\nsay\(").*/, "")).length + 1,
        };
      }),
    };
  });
}
