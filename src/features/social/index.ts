import { z } from "zod";
import { WORDED } from "../../contracts/language.ts";
import { hasToolbox } from "../../setup/presets.ts";
import { brainSees } from "../../setup/privacy.ts";
import type { Feature } from "../feature.ts";
import type { Guesser } from "./games/games.ts";
import { guessDrawing } from "./games/guess.ts";
import { createToolbox } from "./toolbox.ts";

const WORDS = {
  toolbox: WORDED.extend({
    jokes: z.array(z.string()),
    /** The right answer comes first. */
    quiz: z.array(z.tuple([z.string(), z.string(), z.string(), z.string(), z.string()])),
  }),
};

declare module "../../contracts/language.ts" {
  interface FeatureWords {
    social: typeof WORDS;
  }
}

/** The social robot's toolbox: company, pastimes and games. */
export const feature: Feature = {
  words: { folder: import.meta.dirname, files: WORDS },
  install: ({
    config,
    current,
    models,
    language,
    session,
    options: { date = Date.now, seed = Date.now() % 2 ** 31 },
  }) => {
    const guess: Guesser = async (url, signal) =>
      brainSees(current()) ? undefined : guessDrawing(url, models.visionLanguage, signal);
    function asksAboutView(): boolean {
      const { tools, timeline } = session();
      const hasCamera = timeline
        .latest("cameras.changed")
        ?.data.cameras.some(({ status }) => status === "live");
      return Boolean(hasCamera) && tools.has("ask_about_view") && !brainSees(current());
    }
    return {
      parts: ({ world, has }) =>
        hasToolbox(config)
          ? createToolbox({ world, language, date, seed, has, limits: config.limits, guess, asksAboutView })
          : [],
    };
  },
};
