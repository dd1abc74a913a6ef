import type { Brain } from "../contracts/brain.ts";
import type { Language } from "../contracts/language.ts";
import type { MemoryStore, Recollect } from "../contracts/memory.ts";
import type { Session } from "../contracts/session.ts";
import type { Clock } from "../core/clock.ts";
import type { Part } from "../core/part.ts";
import { helpTool } from "../features/help/help.ts";
import { createLater } from "../features/later/later.ts";
import type { MemoryEditor } from "../features/memory/editor.ts";
import { createEncounters } from "../features/memory/encounter.ts";
import { createMemory, openMemory } from "../features/memory/parts.ts";
import {
  callableOf,
  createRuleBook,
  loadRules,
  type RuleBook,
  rulesFileOf,
} from "../features/rules/rule-book.ts";
import { createRules } from "../features/rules/rules.ts";
import { createToolbox } from "../features/social/toolbox.ts";
import { phrase } from "../language/phrases.ts";
import { brainKindOf } from "../setup/brain-choice.ts";
import type { Models } from "../setup/models.ts";
import { hasToolbox } from "../setup/presets.ts";
import type { Config } from "./config.ts";
import type { Knowledge } from "./session.ts";

/** What would make two runs differ, for a caller that needs them not to. */
export interface Circumstances {
  /** In milliseconds since 1970. */
  date?(): number;
  /** For jokes, tunes and games. */
  seed?: number;
  /** In place of the one in the data folder. */
  store?: MemoryStore;
  /** In a study, the pseudonym of the one person whose store it is. The robot does not call them by it. */
  participant?: string;
  /** Whether timers are stored. Left out, they are on the real clock or with a `store`. */
  keepsTimers?: boolean;
}

export interface SocialOptions extends Circumstances {
  config: Config;
  models: Models;
  clock: Clock;
  /** The user's own, in place of the configured one. */
  brain?: Brain;
  /** The one being spoken. */
  language: Language;
  /** It is asked only once the session has started. */
  session(): Pick<Session, "tools" | "timeline">;
  /** The simulated room, by a name that changes with its layout. Absent for a real one. */
  room?: string;
  readsAll(): boolean;
}

export interface Editors {
  editor?: MemoryEditor;
  rules?: RuleBook;
}

export interface Social {
  /** `others` are the body and the user's parts. */
  parts(knowledge: Knowledge, others: readonly Part[]): Part[];
  recollect: Recollect;
  /** Checks the rules against the started session's tools, and gives what the console edits. */
  open(): Promise<Editors>;
}

/** Memory, timers, the toolbox and the rules, as far as the configuration has them. */
export async function prepareSocial(options: SocialOptions): Promise<Social> {
  const {
    config,
    models,
    language,
    session,
    room,
    readsAll,
    date = Date.now,
    seed = Date.now() % 2 ** 31,
  } = options;
  const first = [...(await loadRules(config, language))];
  const hasRules = hasToolbox(config) || config.rules !== undefined;
  const rules = createRules({
    rules: first,
    date,
    unknown: () => phrase(language.toolbox.phrases, "rule.unknown"),
  });
  const opened = config.memory.on ? openMemory(config, models, options.store) : undefined;
  const tools = (): string[] => callableOf(session().tools);
  const { clock, keepsTimers = clock.isReal || options.store !== undefined } = options;
  const originMs = date() - clock.now();
  const site = room ? "simulator" : "room";
  const later = createLater({
    language,
    site,
    store: keepsTimers ? opened?.store : undefined,
    date: clock.isReal || options.date ? date : () => originMs + clock.now(),
  });
  const help: Part = { name: "help", tools: [helpTool(language, models.notify)] };
  let memory: ReturnType<typeof createMemory> | undefined;

  return {
    recollect: (words) => memory?.recollect(words),
    parts(knowledge, others) {
      const has = (name: string): boolean =>
        others.some(({ tools = [] }) => tools.some((tool) => tool.name === name));
      memory =
        opened &&
        createMemory({
          ...{ ...knowledge, opened, language, others, date, readsAll },
          clock: options.clock,
          participant: options.participant,
          embeds: !options.brain && brainKindOf(config) !== "script",
          offLimits: config.limits.offLimits,
          ...{ site, frame: room, tools: () => session().tools },
          settings: { ...config.memory, plans: config.memory.plans && config.brain.recall },
        });
      const toolbox = { ...knowledge, language, date, seed, has, limits: config.limits };
      const encounters = createEncounters(language, config.memory.silenceMs);
      const unlessTaken = (part: Part): Part => ({
        ...part,
        tools: part.tools?.filter(({ name }) => !has(name)),
      });
      return [
        ...[encounters, later, help].map(unlessTaken),
        ...(hasToolbox(config) ? createToolbox(toolbox) : []),
        ...(memory?.parts ?? []),
        ...(hasRules ? [rules] : []),
      ];
    },
    async open() {
      await loadRules(config, language, tools());
      if (opened) session().timeline.publish("memory.changed", {});
      return {
        editor: memory?.editor(session().timeline),
        rules: hasRules ? createRuleBook(rulesFileOf(config), first, rules.use, tools) : undefined,
      };
    },
  };
}
