import { dirname, resolve } from "node:path";
import type { z } from "zod";
import { adapted, CONFIG, locatedAt } from "../../app/config.ts";
import { withPersona } from "../../app/persona.ts";
import { merged } from "../../app/settings.ts";
import { narrowed, wordIssue } from "../../io/schema-issues.ts";
import type { Config } from "../../setup/config.ts";
import { planFor } from "../../setup/profile.ts";
import type { Levels } from "./data.ts";
import { cellsOf, conditionOf } from "./design.ts";
import { type Overrides, STUDY, type Study, type StudyTask } from "./file.ts";
import { readStudy } from "./read.ts";

/** A study file, and the configuration of each of its trials. */
export interface LoadedStudy {
  study: Study;
  /** The folder of its file. */
  home: string;
  /** By `keyOf`. */
  configs: Map<string, Config>;
}

/** What would let one trial differ from the next. A study that wants any of it says so. */
const STEADY: Overrides = { brain: { fallback: false } };

export const keyOf = ({ condition, task }: { condition: string; task: string }): string =>
  `${condition} ${task}`;

type Layer = { path: PropertyKey[]; overrides: Overrides };

function layersOf(study: Study, levels: Levels, task: StudyTask): Layer[] {
  const ofLevels = Object.entries(levels).map(([factor, level]): Layer => {
    const kind = Object.hasOwn(study.between, factor) ? "between" : "within";
    return { path: [kind, factor, level], overrides: study[kind][factor]?.[level] ?? {} };
  });
  const ofTask = { path: ["tasks", study.tasks.indexOf(task), "config"], overrides: task.config };
  return [{ path: ["config"], overrides: study.config }, ofTask, ...ofLevels];
}

/** How many keys of the path these overrides have. */
function depthIn(value: unknown, [key, ...rest]: readonly PropertyKey[]): number {
  const has = key !== undefined && typeof value === "object" && value !== null && Object.hasOwn(value, key);
  return has ? 1 + depthIn((value as Record<PropertyKey, unknown>)[key], rest) : 0;
}

/**
 * A model that is named is never replaced by a smaller one when it cannot be downloaded. The language model's fallback
 * is the same model, converted here, so it stays open.
 */
function pinned(config: Config): Config {
  const { profile, models } = planFor(config);
  const { recogniser, carefulRecogniser, multilingualRecogniser } = models;
  const first = {
    recogniser: recogniser[0],
    carefulRecogniser: carefulRecogniser[0],
    multilingualRecogniser: multilingualRecogniser[0],
  };
  return { ...config, profile, models: { ...(!config.brain.fallback && first), ...config.models } };
}

/** `base` is this machine's own configuration, which names the robot and the models. The study overrides it. */
export async function loadStudy(file: string, { file: _, ...base }: Config): Promise<LoadedStudy> {
  const configs = new Map<string, Config>();

  function configure(study: Study, context: z.RefinementCtx): void {
    if (context.issues.length > 0) return;
    for (const levels of cellsOf({ ...study.between, ...study.within }))
      for (const task of study.tasks) {
        const layers = layersOf(study, levels, task);
        const settings = [STEADY, ...layers.map(({ overrides }) => overrides)].reduce<unknown>(
          merged,
          adapted(base, { manner: ["steady"] }),
        );
        const { data, error } = CONFIG.safeParse(settings, { error: wordIssue });
        if (data)
          configs.set(keyOf({ condition: conditionOf(levels), task: task.id }), locatedAt(data, file));
        for (const issue of error?.issues.flatMap(narrowed) ?? []) {
          const path = [...issue.path, ...(issue.code === "unrecognized_keys" ? issue.keys : [])];
          const depth = ({ overrides }: Layer): number => depthIn(overrides, path);
          const blamed = layers.reduce((best, layer) => (depth(layer) >= depth(best) ? layer : best));
          context.addIssue({ ...issue, path: [...blamed.path, ...issue.path] });
        }
      }
  }

  const study = await readStudy(file, STUDY.superRefine(configure));
  for (const [key, config] of configs) configs.set(key, pinned(await withPersona(config)));
  return { study, home: resolve(dirname(file)), configs };
}
