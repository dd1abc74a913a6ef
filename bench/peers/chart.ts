import { figuresOf, type Measured, waitsOf } from "./figures.ts";
import { MODELS_MS } from "./model-server.ts";

const WIDTH = 820;
const [LEFT, RIGHT, TOP, ROW] = [220, 30, 70, 90];
const STEP_MS = 250;

const text = (x: number, y: number, words: string, more = ""): string =>
  `<text x="${x}" y="${y}" ${more}>${words}</text>`;

/** A row for each system, with a dot for each turn's wait. */
export function chartOf(runs: readonly [name: string, run: Measured][]): string {
  const mostMs =
    STEP_MS * Math.ceil(Math.max(1000, ...runs.flatMap(([, { trials }]) => waitsOf(trials))) / STEP_MS);
  const x = (ms: number): number => Math.round(LEFT + ((WIDTH - LEFT - RIGHT) * ms) / mostMs);
  const bottom = TOP + ROW * runs.length;
  const small = 'font-size="12" fill="#555"';
  const stepMs = STEP_MS * Math.ceil(mostMs / STEP_MS / 10);
  const ticks = Array.from({ length: Math.floor(mostMs / stepMs) + 1 }, (_, i) => i * stepMs).flatMap(
    (ms) => [
      `<path d="M${x(ms)} ${TOP}V${bottom}" stroke="#ddd"/>`,
      text(x(ms), bottom + 18, `${ms}`, `${small} text-anchor="middle"`),
    ],
  );
  const rows = runs.flatMap(([name, run], index) => {
    const { medianMs, falseCutoffs, unanswered } = figuresOf(run);
    const y = TOP + ROW * (index + 0.5);
    const colour = index === 0 ? "#0b6bcb" : "#777";
    const dots = waitsOf(run.trials).map(
      (ms, i) =>
        `<circle cx="${x(ms)}" cy="${y - 16 + ((i * 13) % 40)}" r="3" fill="${colour}" opacity=".45"/>`,
    );
    return [
      text(20, y - 8, name, 'font-weight="600"'),
      text(20, y + 10, `${falseCutoffs} cut off, ${unanswered} unanswered`, small),
      text(
        20,
        y + 26,
        `${run.trials.length} turns${run.savedOn ? `, saved ${run.savedOn.slice(0, 10)}` : ""}`,
        small,
      ),
      ...dots,
      ...(dots.length === 0
        ? []
        : [
            `<path d="M${x(medianMs)} ${y - 22}v52" stroke="#111" stroke-width="2"/>`,
            text(x(medianMs), y - 27, `${Math.round(medianMs)} ms`, 'text-anchor="middle"'),
          ]),
    ];
  });
  const title = "From the end of speech to the first sound of the reply, in ms";
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${bottom + 36}" font-family="sans-serif" font-size="14">`,
    `<title>${title}</title>`,
    '<rect width="100%" height="100%" fill="#fff"/>',
    text(20, 28, title, 'font-size="17" font-weight="600"'),
    text(20, 48, "A dot is a turn, and the bar is the median. The shade is the models' own delay.", small),
    `<rect x="${LEFT}" y="${TOP}" width="${x(MODELS_MS) - LEFT}" height="${bottom - TOP}" fill="#f0f0f0"/>`,
    ...ticks,
    ...rows,
    "</svg>\n",
  ].join("\n");
}
