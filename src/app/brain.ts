import { createCodeBrain } from "../brains/code/code-brain.ts";
import { withRecall } from "../brains/recall/recall.ts";
import { createScreen } from "../brains/screen.ts";
import { createTextBrain } from "../brains/text/text-brain.ts";
import { phrase } from "../vocabulary/phrases.ts";
import { brainKindOf } from "./brain-choice.ts";
import type { Config } from "./config.ts";
import type { Models } from "./models.ts";
import type { BrainMaker } from "./session.ts";

export interface PreparedBrain {
  make: BrainMaker;
  /** What answers, such as a model's name. */
  name: string;
  /** Whether it can afford to read the whole scene with each turn, and does not get that another way. */
  readsScene: boolean;
}

/** Loads what the configured brain needs. */
export async function prepareBrain(config: Config, models: Models): Promise<PreparedBrain> {
  const { brain: settings } = config;
  const [embedder, model] = await Promise.all([models.embedder(), models.language(config)]);
  const sandbox = brainKindOf(config) === "code" ? await models.sandbox() : undefined;
  const { prompt, retries, recall: examples } = settings;
  return {
    name: settings.server?.model ?? models.chosen.language ?? "",
    readsScene: model.reasons && !sandbox,
    make({ world, references }, language) {
      const { words, phrases, instructions } = language.conversation;
      const persona = settings.persona ?? instructions.presets[config.preset ?? ""];
      const screen = createScreen(embedder, language);
      const brain = sandbox
        ? createCodeBrain({ model, sandbox, screen, language, world, prompt, retries })
        : createTextBrain({ model, screen, language, references, persona, retries });
      const refusal = phrase(phrases, "refuse");
      return withRecall(brain, { embedder, screen, words, world, references, refusal, examples });
    },
  };
}
