import { join } from "node:path";
import { z } from "zod";
import { PHRASES } from "../../contracts/language.ts";
import type { Hands } from "../../contracts/teamwork.ts";
import { InputError } from "../../core/errors.ts";
import type { Body } from "../../core/part.ts";
import { PACKAGE_FOLDER } from "../../io/manifest.ts";
import { isEnglish } from "../../language/language-set.ts";
import { phrase } from "../../language/phrases.ts";
import { mean } from "../../math/numbers.ts";
import type { Config } from "../../setup/config.ts";
import { presetOf } from "../../setup/presets.ts";
import { openStores } from "../../storage/stores.ts";
import { feature as arm } from "../arm/index.ts";
import type { Feature, Installation } from "../feature.ts";
import { measure } from "./measures.ts";
import { createOffers } from "./offers.ts";
import { createPartner } from "./partner.ts";
import { createRedirectLog } from "./redirects.ts";
import { loadTask, OFFER, TEAM, taskFileOf, workspaceOf } from "./task-files.ts";
import { createTeammate } from "./teammate.ts";
import { tunedPlanner } from "./tuned-planner.ts";

declare module "../../setup/config.ts" {
  interface FeatureSettings {
    team: z.ZodPrefault<typeof TEAM>;
  }
}

const makesOffers = (config: Config): boolean => Boolean(config.team.offers ?? presetOf(config).teams);

interface Installed extends Installation {
  /** The task's simulated table or kitchen, unless the user has brought a robot. */
  body?: Body & { hands: Hands };
}

const WORDS = { teamwork: PHRASES, offers: z.strictObject({ offers: z.array(OFFER) }) };

declare module "../../contracts/language.ts" {
  interface FeatureWords {
    teamwork: typeof WORDS;
  }
}

/** A task that the robot shares with a person: its planner, its narrator, offers of help and a simulated partner. */
export const feature: Feature<Installed> = {
  settings: { team: TEAM.prefault({}) },
  locate: ({ team }, path) => ({
    team: {
      ...team,
      task: team.task?.includes(".") ? path(team.task) : team.task,
      weights: team.weights && path(team.weights),
    },
  }),
  topics: {
    "step.changed": { keep: 64, privacy: "personal" },
    "plan.briefed": { keep: 1, privacy: "personal" },
  },
  words: { folder: import.meta.dirname, files: WORDS },
  instructions: (config, { teamwork }) => (makesOffers(config) ? phrase(teamwork, "offer.rule") : undefined),
  adapt: ({ team }, { task = team.task, seed = team.seed, manner }) => ({
    team: {
      ...team,
      seed,
      task: task ?? undefined,
      ...(manner?.includes("unassisted") && { variant: "v1", offers: false }),
    },
  }),
  summarise: ({ team: { task, seed, variant, weights, intent, gate, unsureBelow, patienceMs }, arm }) => ({
    task,
    seed,
    team: { intent, gate, unsureBelow, patienceMs },
    files: [
      task && taskFileOf(task),
      variant !== "v1" || arm.skills ? (weights ?? join(PACKAGE_FOLDER, "weights")) : undefined,
    ],
  }),
  isRecorded: true,
  checkChange({ team }) {
    if (["task", "seed", "offers"].some((key) => Object.hasOwn(team ?? {}, key)))
      throw new InputError(
        "team.task, team.seed and team.offers cannot be changed while running. Start Rapport again.",
      );
  },
  measure(events) {
    const details = measure(events);
    const { jobs, completionMs, failures, fluency, needsCoder: _, ...rest } = details;
    const completionS = completionMs.length > 0 ? mean(completionMs) / 1000 : null;
    return { details, figures: jobs > 0 ? { ...rest, completionS, ...failures, ...fluency } : {} };
  },
  async install(host) {
    const { config, current, models, language, options, robot, hasOwnWorld, session, model, installed } =
      host;
    const { teams } = presetOf(config);
    const { simulate } = installed(arm);
    const hasOwnScene = robot || hasOwnWorld || config.world || config.cameras.length > 0;
    const name = config.team.task ?? ((teams && !hasOwnScene) || simulate ? "medication" : undefined);
    const task = name === undefined ? undefined : await loadTask(name);
    const simulation = { phrases: () => language().teamwork, seed: config.team.seed };
    const body =
      (await simulate?.(task?.table)) ??
      (task && !robot ? workspaceOf(task, { ...simulation, ...config.limits }) : undefined);
    await tunedPlanner(config, models);
    const { partner } = options;
    if (partner && !body) throw new InputError("A simulated partner needs a task with a table or a kitchen.");
    const loadEmbedder = isEnglish(language().tag) ? models.embedder : models.multilingualEmbedder;
    const embedder = makesOffers(config) ? await loadEmbedder() : undefined;

    return {
      about: { team: JSON.stringify({ ...config.team, task: task?.name }) },
      body,
      parts({ world, references, earlier }) {
        const words = { world, references, phrases: () => language().teamwork };
        const names = new Set(earlier.flatMap(({ tools = [] }) => tools.map((tool) => tool.name)));
        const teammate =
          (task || teams) &&
          createTeammate({
            ...words,
            model,
            isEmbedded: () => !current().brain.server,
            tasks: task ? [task] : [],
            words: () => language().conversation.words,
            hasTool: (tool) => names.has(tool) || (tool === "fetch" && names.has("hand_over")),
            settings: () =>
              current().brain.explains ? current().team : { ...current().team, intent: "none" },
            tuned: () => tunedPlanner(current(), models),
          });
        const offers =
          embedder &&
          createOffers({
            ...words,
            embedder,
            date: () => new Date(options.date?.() ?? Date.now()),
            // A scenario or a benchmark neither reads nor leaves habits.
            habits: options.simulated ? undefined : openStores().habits,
            offers() {
              const own = current().team.offers;
              return Array.isArray(own) ? own : language().offers.offers;
            },
          });
        const tell = (text: string): void => session().tell(text);
        const person =
          partner &&
          task &&
          body &&
          createPartner({ ...simulation, ...partner, task, hands: body.hands, tell });
        return [createRedirectLog(world), teammate, offers, person].flatMap((part) => part || []);
      },
    };
  },
};
