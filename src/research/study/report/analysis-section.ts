import { html } from "hono/html";
import type { Note } from "../../stats/notes.ts";
import type { Line, Outcome } from "./analyse.ts";
import type { Markup, Table } from "./apa.ts";
import { plotOf } from "./plot.ts";
import type { Analysis } from "./schema.ts";

/** Numbers the tables and figures of one page, in the order of the calls. */
export interface Press {
  table(table: Table): Markup;
  figure(title: string, body: Markup): Markup;
  labelOf(measure: string): string;
}

const ADJUSTED = "Bonferroni's and Holm's corrections allow for every comparison of a factor in this table.";
const T_TESTS = `Each difference is the first level minus the second, and d uses the deviation pooled over all levels. ${ADJUSTED}`;
const SPHERICITY = "GG and HF are the corrections of Greenhouse and Geisser and of Huynh and Feldt.";

const TESTS: Record<Analysis["test"], [name: string, note?: string]> = {
  describe: ["Descriptive statistics"],
  welch: ["Welch's t-tests", T_TESTS],
  "paired-t": ["Paired t-tests", T_TESTS],
  pairwise: [
    "Pairwise comparisons",
    `Welch's t between groups, and the paired t within subjects. ${T_TESTS}`,
  ],
  "cohen-d": ["Cohen's d", "d uses the deviation pooled over all levels."],
  "mann-whitney": ["Mann-Whitney tests", ADJUSTED],
  wilcoxon: ["Wilcoxon signed-rank tests", ADJUSTED],
  "games-howell": [
    "Games-Howell tests",
    "p allows for the number of groups, and not for the number of measures.",
  ],
  manova: ["MANOVA"],
  "rm-anova": ["Repeated-measures ANOVA", SPHERICITY],
  "mixed-anova": ["Mixed ANOVA", SPHERICITY],
  "bayes-rm-anova": [
    "Bayesian repeated-measures ANOVA",
    "Each model is compared with one that has only the subjects.",
  ],
};

const STATISTICS: Record<string, string> = {
  pillai: "Pillai's trace",
  wilks: "Wilks's Λ",
  hotelling: "Hotelling's trace",
  roy: "Roy's largest root",
};

const KINDS: Record<Note["kind"], string> = {
  missing: "Missing",
  assumption: "Assumption",
  method: "Method",
};

export function notesOf(notes: readonly Note[]): Markup | "" {
  const items = notes.map(({ kind, text }) => html`<li class="${kind}"><b>${KINDS[kind]}.</b> ${text}</li>`);
  return items.length > 0 ? html`<ul class="notes">${items}</ul>` : "";
}

export function analysisSection(outcome: Outcome, press: Press): Markup {
  const { analysis, described, result, effects, posthoc, notes } = outcome;
  const { test, between, within, where } = analysis;
  const [name, note] = TESTS[test];
  const factors = [between ?? [], within].flat();
  const by = factors.length > 0 ? ` by ${factors.join(" and ")}` : "";
  const only = Object.entries(where).map(
    ([factor, levels]) => `${factor} is ${[levels].flat().join(" or ")}`,
  );

  function table(title: string, lines: readonly Line[] = [], note?: string): Markup | "" {
    const worded = lines.map((line) => ({
      ...line,
      measure: line.measure && press.labelOf(String(line.measure)),
      statistic: STATISTICS[String(line.statistic)],
      factor: factors.length > 1 ? line.factor : undefined,
      pair: line.a === undefined ? undefined : `${line.a} − ${line.b}`,
    }));
    return lines.length > 0 ? press.table({ title, lines: worded, note }) : "";
  }

  const drawn = described.filter(({ cells }) => cells.some(({ n }) => n > 0));
  const plots = drawn.map(({ measure, cells }) => plotOf(press.labelOf(measure), cells));
  const cells = described.flatMap(({ measure, cells }) => cells.map((cell) => ({ measure, ...cell })));
  const sums = test === "mixed-anova" ? ` Sums of squares are of type ${analysis.sums}.` : "";
  return html`<section>
<h3>${analysis.title ?? name + by}</h3>
<p class="muted">${name}${by}, of ${analysis.measures.join(", ")}${only.length > 0 ? `, where ${only.join(" and ")}` : ""}.</p>
${result ? "" : html`<p class="banner"><b>This analysis could not be run.</b> The notes below say why.</p>`}
${plots.length > 0 ? press.figure(`Each participant${by}, and the mean with its 95% confidence interval`, html`<div class="plots">${plots}</div>`) : ""}
${table(`Descriptive statistics${by}`, cells, "n counts every participant with a value, also one whom a test leaves out. Several trials of one participant in a condition are averaged.")}
${test === "describe" ? "" : table(name + by, result, note && note + sums)}
${table("Evidence for each effect", effects, "The models that have an effect are weighed against the same models without it.")}
${table("Post hoc Bayesian t-tests", posthoc, "The posterior odds allow for the number of levels, and the Bayes factors do not.")}
${notesOf(notes)}
</section>`;
}
