import type { Config } from "../../app/config.ts";
import type { Knowledge } from "../../app/session.ts";
import type { Language } from "../../contracts/language.ts";
import type { LanguageModel } from "../../contracts/language-model.ts";
import type { Hands } from "../../contracts/teamwork.ts";
import { InputError } from "../../core/errors.ts";
import type { Body, Part } from "../../core/part.ts";
import { isEnglish } from "../../language/language-set.ts";
import type { Models } from "../../setup/models.ts";
import { makesOffers, presetOf } from "../../setup/presets.ts";
import { openStores } from "../../storage/stores.ts";
import { type ArmOptions, prepareArm } from "../arm/equip.ts";
import { createOffers } from "./offers.ts";
import { createPartner, type PartnerOptions } from "./partner.ts";
import { createRedirectLog } from "./redirects.ts";
import { loadTask, type SharedTask, workspaceOf } from "./task-files.ts";
import { createTeammate } from "./teammate.ts";
import { tunedPlanner } from "./tuned-planner.ts";

interface TeamOptions extends Pick<ArmOptions, "adaptSkills"> {
  config: Config;
  models: Models;
  world?: unknown;
  date?(): number;
  /** A scenario or a benchmark neither reads nor leaves habits. */
  simulated?: boolean;
  partner?: Pick<PartnerOptions, "onWish" | "wants">;
}

interface Surroundings extends Knowledge {
  /** As it is now. */
  config(): Config;
  /** The body and the user's parts. */
  others: readonly Part[];
  model(): LanguageModel | undefined;
  tell(text: string): void;
}

export interface Team {
  task?: SharedTask;
  /** The task's simulated table or kitchen, unless the user has brought a robot. */
  workspace?: Body & { hands: Hands };
  /** The executor, the planner where there is a task or the preset asks for it, the offers, and a simulated partner. */
  parts(surroundings: Surroundings): Part[];
}

export async function prepareTeam(
  options: TeamOptions,
  language: Language,
  robot: Body | undefined,
): Promise<Team> {
  const { config: first, models } = options;
  const { teams } = presetOf(first);
  const hasOwnScene = robot || options.world || first.world || first.cameras.length > 0;
  // A scenario with a world of its own has the mobile robot.
  const hasArms = first.arm.skills !== undefined && !options.world;
  const hasDefault = (teams && !hasOwnScene) || (hasArms && !robot);
  const taskName = first.team.task ?? (hasDefault ? "medication" : undefined);
  const task = taskName === undefined ? undefined : await loadTask(taskName);
  const simulation = { phrases: language.teamwork, seed: first.team.seed };
  const arm = hasArms ? await prepareArm({ ...options, language, robot, task }) : undefined;
  const workspace =
    arm?.workbench ?? (task && !robot ? workspaceOf(task, { ...simulation, ...first.limits }) : undefined);
  await tunedPlanner(first, models);
  if (options.partner && !workspace)
    throw new InputError("A simulated partner needs a task with a table or a kitchen.");
  const loadEmbedder = isEnglish(language.tag) ? models.embedder : models.multilingualEmbedder;
  const embedder = makesOffers(first) ? await loadEmbedder() : undefined;

  function parts({ config, others, model, tell, world, references }: Surroundings): Part[] {
    const words = { world, references, phrases: language.teamwork };
    const made = [createRedirectLog(world), ...(arm ? [arm.executor({ world, references }, config)] : [])];
    const names = new Set([...others, ...made].flatMap(({ tools = [] }) => tools.map(({ name }) => name)));
    if (task || teams)
      made.push(
        createTeammate({
          ...{ ...words, model, tasks: task ? [task] : [], words: language.conversation.words },
          hasTool: (name) => names.has(name) || (name === "fetch" && names.has("hand_over")),
          settings: () => config().team,
          tuned: () => tunedPlanner(config(), models),
        }),
      );
    if (embedder)
      made.push(
        createOffers({
          ...{ ...words, embedder, date: () => new Date(options.date?.() ?? Date.now()) },
          habits: options.simulated ? undefined : openStores().habits,
          offers() {
            const own = config().team.offers;
            return Array.isArray(own) ? own : language.offers.offers;
          },
        }),
      );
    if (options.partner && task && workspace)
      made.push(createPartner({ ...simulation, ...options.partner, task, hands: workspace.hands, tell }));
    return made;
  }
  return { task, workspace, parts };
}
