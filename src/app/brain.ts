import { createCodeBrain } from "../brains/code/code-brain.ts";
import { withRecall } from "../brains/recall/recall.ts";
import { createScreen } from "../brains/screen.ts";
import { createTextBrain } from "../brains/text/text-brain.ts";
import type { Brain } from "../vocabulary/brain.ts";
import type { Language } from "../vocabulary/language.ts";
import { phrase } from "../vocabulary/phrases.ts";
import type { Config } from "./config.ts";
import type { Models } from "./models.ts";
import { presetOf } from "./presets.ts";
import type { Knowledge } from "./session.ts";

export function brainKindOf(config: Config): NonNullable<Config["brain"]["kind"]> {
  return config.brain.kind ?? (config.brain.server && presetOf(config).serverBrain) ?? "text";
}

/** Loads what the configured brain needs, and gives the function that makes it for one session. */
export async function prepareBrain(
  config: Config,
  models: Models,
  language: Language,
): Promise<(knowledge: Knowledge) => Brain> {
  const { brain: settings } = config;
  const [embedder, model] = await Promise.all([models.embedder(), models.language()]);
  const sandbox = brainKindOf(config) === "code" ? await models.sandbox() : undefined;
  const { prompt, retries, recall: examples } = settings;
  const { words, phrases, instructions } = language.conversation;
  const persona = settings.persona ?? instructions.presets[config.preset ?? ""];
  const refusal = phrase(phrases, "refuse");
  return ({ world, references }) => {
    const screen = createScreen(embedder, language);
    const brain = sandbox
      ? createCodeBrain({ model, sandbox, screen, language, world, prompt, retries })
      : createTextBrain({ model, screen, language, references, persona, retries });
    return withRecall(brain, { embedder, screen, words, world, references, refusal, examples });
  };
}
