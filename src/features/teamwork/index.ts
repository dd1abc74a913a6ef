import type { z } from "zod";
import type { Hands } from "../../contracts/teamwork.ts";
import { InputError } from "../../core/errors.ts";
import type { Body } from "../../core/part.ts";
import { isEnglish } from "../../language/language-set.ts";
import { makesOffers, presetOf } from "../../setup/presets.ts";
import { openStores } from "../../storage/stores.ts";
import { feature as arm } from "../arm/index.ts";
import type { Feature, Installation } from "../feature.ts";
import { createOffers } from "./offers.ts";
import { createPartner, type PartnerOptions } from "./partner.ts";
import { createRedirectLog } from "./redirects.ts";
import { loadTask, TEAM, workspaceOf } from "./task-files.ts";
import { createTeammate } from "./teammate.ts";
import { tunedPlanner } from "./tuned-planner.ts";

export { type Measures, measure } from "./measures.ts";
export * from "./redirects.ts";

declare module "../../setup/config.ts" {
  interface FeatureSettings {
    team: z.ZodPrefault<typeof TEAM>;
  }
}

declare module "../feature.ts" {
  interface FeatureOptions {
    /** Adds a simulated person, who asks for the shared task and works on it. */
    partner?: Pick<PartnerOptions, "onWish" | "wants">;
  }
}

interface Installed extends Installation {
  /** The shared task's name. */
  task?: string;
  /** The task's simulated table or kitchen, unless the user has brought a robot. */
  body?: Body & { hands: Hands };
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
  async install({
    config,
    current,
    models,
    language,
    options,
    robot,
    hasOwnWorld,
    session,
    model,
    installed,
  }) {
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
      task: task?.name,
      body,
      parts({ world, references, earlier }) {
        const words = { world, references, phrases: () => language().teamwork };
        const names = new Set(earlier.flatMap(({ tools = [] }) => tools.map((tool) => tool.name)));
        const teammate =
          (task || teams) &&
          createTeammate({
            ...words,
            model,
            tasks: task ? [task] : [],
            words: () => language().conversation.words,
            hasTool: (tool) => names.has(tool) || (tool === "fetch" && names.has("hand_over")),
            settings: () => current().team,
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
