import type { Progress } from "../models/hub.ts";

const BAR = 24;
const REDRAW_MS = 100;
/** Small files come and go too quickly for a bar. */
const SMALLEST_BYTES = 1e6;

function lineOf({ label, done, total }: Progress, width: number): string {
  const share = total > 0 ? Math.min(1, done / total) : 0;
  const bar = "█".repeat(Math.round(share * BAR)).padEnd(BAR, "░");
  const size = total >= SMALLEST_BYTES ? ` of ${Math.round(total / 1e6)} MB` : "";
  return `${bar} ${String(Math.floor(share * 100)).padStart(3)}%${size}  ${label}`.slice(0, width - 1);
}

/** Progress bars on standard error: redrawn in a terminal, and a line for each quarter in a log. */
export function createProgress(out: NodeJS.WriteStream = process.stderr): {
  update(progress: Progress): void;
  note(text: string): void;
} {
  const active = new Map<string, Progress>();
  const width = (): number => (out.isTTY && out.columns) || 200;
  let drawn = 0;
  let drawnAt = 0;

  function draw(above: string): void {
    const bars = out.isTTY ? [...active.values()].map((progress) => `${lineOf(progress, width())}\n`) : [];
    out.write(`${drawn > 0 ? `\x1b[${drawn}A\x1b[J` : ""}${above}${bars.join("")}`);
    drawn = bars.length;
    drawnAt = performance.now();
  }

  return {
    note: (text) => draw(`${text}\n`),
    update(progress) {
      if (progress.label.includes("/") && progress.total < SMALLEST_BYTES) return;
      const quarter = (of?: Progress): number =>
        of ? Math.floor((4 * of.done) / (of.total || Infinity)) : -1;
      const advanced = quarter(progress) > quarter(active.get(progress.label)) && quarter(progress) < 4;
      if (progress.finished) active.delete(progress.label);
      else active.set(progress.label, progress);
      if (progress.finished || (!out.isTTY && advanced)) draw(`${lineOf(progress, width())}\n`);
      else if (out.isTTY && performance.now() - drawnAt > REDRAW_MS) draw("");
    },
  };
}
