import type { Feature } from "../feature.ts";
import { helpTool } from "./help.ts";

/** The call for a person's help. */
export const feature: Feature = {
  install: ({ language, models }) => ({
    parts: ({ yielding }) => [yielding({ name: "help", tools: [helpTool(language, models.notify)] })],
  }),
};
