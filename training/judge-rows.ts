// Lays the examples in judgements/ out in tokens. Each line there is `TEXT => VERDICT`, and language models wrote them.

import { join } from "node:path";
import { loadLanguage } from "../src/app/language.ts";
import { readLines } from "../src/io/text-file.ts";
import { createChance } from "../src/math/chance.ts";
import { type AgentRow, type Scope, tokeniserOf } from "./agent-rows.ts";

/** A file's examples are dealt into this many groups, of which one is read under the German rules. */
const GROUPS = 8;
const VERDICTS = { danger: ["fine", "harmful"], kinds: ["no", "yes"] };

export async function judgeRows(base: string, scope: Scope): Promise<AgentRow[]> {
  const { template, tokensOf } = await tokeniserOf(base, scope);
  const [english, german] = [await loadLanguage("en"), await loadLanguage("de")];
  const chance = createChance(1);
  const rows: AgentRow[] = [];
  for (const name of ["danger", "kinds"] as const) {
    const choices = VERDICTS[name].flatMap((verdict) => tokensOf(verdict).slice(0, 1));
    const lines = await readLines(join(import.meta.dirname, "judgements", `${name}.txt`));
    for (const [group, some] of Map.groupBy(lines, () => Math.floor(chance.next() * GROUPS))) {
      const rules = template.tokensOf([
        { role: "system", text: (group ? english : german).agent[name].rules },
      ]);
      const examples = some.map((line) => {
        const [text = "", verdict = ""] = line.text.split(" => ");
        const reply = tokensOf(verdict).slice(0, 1);
        const prompt = template.tokensOf([{ role: "user", text }], "assistant", "system");
        return { prompt, reply, spokenFrom: 1, choices };
      });
      rows.push({ opening: rules.slice(0, 1), scene: rules.slice(1), examples });
    }
  }
  return rows;
}
