import { z } from "zod";
import { phrase } from "../../language/phrases.ts";
import { hasToolbox } from "../../setup/presets.ts";
import type { Feature, Installation } from "../feature.ts";
import { ruleRoutes } from "./routes.ts";
import { callableOf, createRuleBook, loadRules, type RuleBook, rulesFileOf } from "./rule-book.ts";
import { createRules } from "./rules.ts";

export type { RuleBook } from "./rule-book.ts";
export { createRuleBook, loadRules, rulesFileOf };

const FILE = z.string().min(1).optional();

declare module "../../setup/config.ts" {
  interface FeatureSettings {
    rules: typeof FILE;
  }
}

/** What the robot does by itself when something happens. Without the toolbox or a file of rules there is no `book`. */
export const feature: Feature<Installation & { book?: RuleBook }> = {
  settings: { rules: FILE },
  locate: ({ rules }, path) => ({ rules: rules && path(rules) }),
  async install({ config, language, options: { date = Date.now }, topics, session }) {
    if (!hasToolbox(config) && config.rules === undefined) return {};
    const first = [...(await loadRules(config, language(), { topics }))];
    const unknown = (): string => phrase(language().toolbox.phrases, "rule.unknown");
    const rules = createRules({ rules: first, date, unknown });
    const tools = (): string[] => callableOf(session().tools);
    const book = createRuleBook(rulesFileOf(config), first, rules.use, { topics, tools });
    return {
      book,
      parts: () => [rules],
      // Only now are the tools known, against which the rules are checked.
      ready: async () => void (await loadRules(config, language(), { topics, tools })),
      routes: () => ruleRoutes(book),
    };
  },
};
