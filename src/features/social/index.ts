import { hasToolbox } from "../../setup/presets.ts";
import type { Feature } from "../feature.ts";
import { createToolbox } from "./toolbox.ts";

/** The social robot's toolbox: company, pastimes and games. */
export const feature: Feature = {
  install: ({ config, language, options: { date = Date.now, seed = Date.now() % 2 ** 31 } }) => ({
    parts: ({ world, has }) =>
      hasToolbox(config) ? createToolbox({ world, language, date, seed, has, limits: config.limits }) : [],
  }),
};
