import { html } from "hono/html";
import type { Cell } from "./analyse.ts";
import { decimal, type Markup } from "./apa.ts";

/** Round numbers that take in both ends. */
export function ticksFor(least: number, most: number): number[] {
  const reach = most - least > 1e-9 * Math.abs(most) ? 0 : Math.abs(most) / 10 || 1;
  const [low, high] = [least - reach, most + reach];
  const power = 10 ** Math.floor(Math.log10((high - low) / 4));
  const step = power * ([1, 2, 5].find((times) => (high - low) / (times * power) <= 4) ?? 10);
  const first = Math.floor(low / step + 1e-9);
  return Array.from({ length: Math.ceil(high / step - 1e-9) - first + 1 }, (_, index) =>
    Number(((first + index) * step).toPrecision(12)),
  );
}

/** A dot for each participant, and the mean with its interval. Places are in percent, so the words keep their size. */
export function plotOf(label: string, cells: readonly Cell[]): Markup {
  const all = cells.flatMap(({ values, ci95 }) => [...values, ...ci95]).filter(Number.isFinite);
  const ticks = ticksFor(Math.min(...all), Math.max(...all));
  const [low = 0, high = 1] = [ticks[0], ticks.at(-1)];
  const x = (value: number): string => `${(6 + (88 * (value - low)) / (high - low)).toFixed(2)}%`;
  const grid = ticks.map((tick) => html`<line class="grid" x1="${x(tick)}" x2="${x(tick)}" y2="100%"/>`);
  const rows = cells.map(({ cell, values, mean, ci95: [from, to], n }) => {
    // Neighbours in value get different heights, so that equal answers do not hide each other.
    const dots = values
      .toSorted((a, b) => a - b)
      .map(
        (value, index) =>
          html`<circle cx="${x(value)}" cy="${(10 + 13 * ((index * 0.618) % 1)).toFixed(1)}" r="3"/>`,
      );
    const interval = Number.isFinite(from)
      ? html`<line class="mean" x1="${x(from)}" x2="${x(to)}" y1="31" y2="31"/>`
      : "";
    const centre = n > 0 ? html`<circle class="mean" cx="${x(mean)}" cy="31" r="4"/>` : "";
    return html`<bdi>${cell}</bdi><svg height="46" role="img" aria-label="${cell}: mean ${decimal(mean)}, of ${n}">${grid}${dots}${interval}${centre}</svg>\n`;
  });
  const numbers = ticks.map(
    (tick) =>
      html`<text x="${x(tick)}" y="14">${tick.toLocaleString("en", { maximumSignificantDigits: 8 }).replace("-", "−")}</text>`,
  );
  return html`<div class="plot"><p>${label}</p>${rows}<span></span><svg height="20" aria-hidden="true">${numbers}</svg></div>`;
}
