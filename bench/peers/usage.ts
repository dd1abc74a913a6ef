import { readdirSync, readFileSync } from "node:fs";

const TICK_MS = 10;

function familyOf(pid: number): number[] {
  const children = readdirSync(`/proc/${pid}/task`).flatMap(
    (task) => textOf(`${pid}/task/${task}/children`).match(/\d+/g) ?? [],
  );
  return [pid, ...children.map(Number).flatMap(familyOf)];
}

/** A thread or a process may end while it is being read. */
function textOf(path: string): string {
  try {
    return readFileSync(`/proc/${path}`, "utf8");
  } catch {
    return "";
  }
}

/** The CPU time so far and the peak resident memory of a process and all under it. Only Linux tells them. */
export function usageOf(pid: number): { cpuMs: number; peakMb: number } {
  if (process.platform !== "linux") return { cpuMs: Number.NaN, peakMb: Number.NaN };
  const usage = { cpuMs: 0, peakMb: 0 };
  for (const member of familyOf(pid)) {
    // Its own user and system time, and those of its children that have ended.
    const ticks = textOf(`${member}/stat`).split(") ").at(-1)?.split(" ").slice(11, 15) ?? [];
    for (const count of ticks) usage.cpuMs += TICK_MS * Number(count);
    usage.peakMb += Number(/VmHWM:\s*(\d+)/.exec(textOf(`${member}/status`))?.[1] ?? 0) / 1024;
  }
  return usage;
}
