import { html } from "hono/html";
import type { Line } from "./analyse.ts";

/** Only `html` makes it, and that escapes whatever text is put into it. */
export type Markup = ReturnType<typeof html>;

const NONE = "—";
const minus = (text: string): string => text.replace(/^-(?=.*[1-9])/, "−").replace(/^-/, "");

/** Two decimals, or two digits of a figure too small for those. */
export function decimal(value: unknown): string {
  if (typeof value !== "number" || Number.isNaN(value)) return NONE;
  if (!Number.isFinite(value)) return value > 0 ? "∞" : "−∞";
  const size = Math.abs(value);
  const places = size < 0.01 && size > 1e-9 ? 1 - Math.floor(Math.log10(size)) : 2;
  return minus(value.toLocaleString("en", { minimumFractionDigits: places, maximumFractionDigits: places }));
}

const fixed = (value: unknown, places = 2): string =>
  typeof value === "number" && Number.isFinite(value) ? minus(value.toFixed(places)) : decimal(value);
/** APA drops the zero of a figure that cannot pass 1. */
export const bounded = (value: unknown, places = 2): string =>
  fixed(value, places).replace(/^(−?)0\./, "$1.");
export const probability = (value: unknown): string =>
  typeof value === "number" && value < 0.001
    ? "< .001"
    : typeof value === "number" && value > 0.999
      ? "> .999"
      : bounded(value, 3);
const count = (value: unknown): string => (Number.isInteger(value) ? `${value}` : fixed(value));
const range = (write: (value: unknown) => string) => (value: unknown) =>
  Array.isArray(value) && value.every(Number.isFinite)
    ? `[${value.map((end) => write(end)).join(", ")}]`
    : NONE;

function factor(value: unknown): string {
  if (typeof value !== "number" || !Number.isFinite(value) || (value >= 0.001 && value < 1e5))
    return decimal(value);
  const [digits, power = ""] = value.toExponential(2).split("e");
  return `${digits} × 10${[...power.replace("+", "")].map((sign) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[Number(sign)] ?? "⁻").join("")}`;
}

export type Column = [head: Markup | string, write?: (value: unknown) => string];

/** The heading and the form of each figure. A column with no form holds words. */
export const COLUMNS = {
  measure: ["Measure"],
  cell: ["Condition"],
  scale: ["Scale"],
  statistic: ["Statistic"],
  model: ["Model"],
  effect: ["Effect"],
  factor: ["Factor"],
  pair: ["Comparison"],
  items: ["Items", count],
  n: [html`<i>n</i>`, count],
  n_a: [html`<i>n</i><sub>1</sub>`, count],
  n_b: [html`<i>n</i><sub>2</sub>`, count],
  mean: [html`<i>M</i>`, decimal],
  sd: [html`<i>SD</i>`, decimal],
  median: [html`<i>Mdn</i>`, decimal],
  min: ["Min", decimal],
  max: ["Max", decimal],
  diff: ["Difference", decimal],
  ci95: ["95% CI", range(decimal)],
  missing: ["Missing", count],
  alpha: ["Cronbach's α", bounded],
  alphaCi: ["95% CI", range(bounded)],
  value: ["Value", (value) => fixed(value, 3)],
  t: [html`<i>t</i>`, fixed],
  U: [html`<i>U</i>`, count],
  W: [html`<i>W</i>`, count],
  F: [html`<i>F</i>`, fixed],
  df: [html`<i>df</i>`, count],
  df1: [html`<i>df</i><sub>1</sub>`, count],
  df2: [html`<i>df</i><sub>2</sub>`, count],
  p: [html`<i>p</i>`, probability],
  p_bonferroni: [html`<i>p</i><sub>Bonf</sub>`, probability],
  p_holm: [html`<i>p</i><sub>Holm</sub>`, probability],
  gg_epsilon: [html`ε<sub>GG</sub>`, bounded],
  gg_p: [html`<i>p</i><sub>GG</sub>`, probability],
  hf_p: [html`<i>p</i><sub>HF</sub>`, probability],
  partial_eta2: [html`η<sub>p</sub><sup>2</sup>`, bounded],
  d: [html`<i>d</i>`, fixed],
  rank_biserial: [html`<i>r</i><sub>rb</sub>`, bounded],
  bf10: [html`BF<sub>10</sub>`, factor],
  posterior_odds: ["Posterior odds", factor],
  error_percent: ["Error %", fixed],
  evidence: ["Evidence"],
} satisfies Record<string, Column>;

export interface Table {
  title: string;
  lines: readonly Line[];
  note?: Markup | string;
  /** Left out, they are those of COLUMNS that the lines have. */
  columns?: Record<string, Column>;
}

/** As APA's seventh edition sets a table. Several lines about one measure stand under a spanner. */
export function tableOf(number: number, { title, lines, note, columns = COLUMNS }: Table): Markup {
  const present = Object.entries<Column>(columns).filter(([key]) =>
    lines.some((line) => line[key] !== undefined),
  );
  const isSpanned = present[0]?.[0] === "measure" && present[1]?.[1][1] === undefined;
  const shown = present.slice(Number(isSpanned));
  const heads = shown.map(
    ([, [head, write]]) => html`<th scope="col" class="${write ? "figure" : "words"}">${head}</th>`,
  );
  function rowOf(line: Line): Markup {
    const cells = shown.map(([key, [, write]], place) => {
      if (write) return html`<td class="figure">${write(line[key])}</td>`;
      const words = html`<bdi>${line[key] ?? NONE}</bdi>`;
      return place === 0
        ? html`<th scope="row" class="words">${words}</th>`
        : html`<td class="words">${words}</td>`;
    });
    return html`<tr>${cells}</tr>\n`;
  }
  const bodies = [...Map.groupBy(lines, ({ measure }) => isSpanned && measure)].map(([measure, some]) => {
    const spanner = isSpanned
      ? html`<tr><th scope="rowgroup" colspan="${shown.length}">${measure}</th></tr>`
      : "";
    return html`<tbody>${spanner}${some.map(rowOf)}</tbody>`;
  });
  return html`<figure>
<figcaption id="table-${number}"><b>Table ${number}</b><i>${title}</i></figcaption>
<div class="scroll" role="region" aria-labelledby="table-${number}" tabindex="0">
<table><thead><tr>${heads}</tr></thead>${bodies}</table></div>
${note ? html`<p class="note"><i>Note.</i> ${note}</p>` : ""}</figure>`;
}
