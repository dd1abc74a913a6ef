import { execFile, spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { createInterface } from "node:readline";
import type { Readable } from "node:stream";
import { promisify } from "node:util";
import { InputError } from "../../src/core/errors.ts";
import type { Order, Report } from "./wire.ts";

export const SYSTEMS = { rapport: "Rapport", livekit: "LiveKit Agents JS", pipecat: "Pipecat" };
export type System = keyof typeof SYSTEMS;

const here = (path: string): string => join(import.meta.dirname, path);
const PYTHON = here("pipecat/.venv/bin/python");
const START_MS = 180_000;

const COMMANDS: Record<System, [string, string]> = {
  rapport: [process.execPath, here("rapport.ts")],
  livekit: [process.execPath, here("livekit/agent.ts")],
  pipecat: [PYTHON, here("pipecat/agent.py")],
};

const INSTALLS = {
  livekit: { list: "package-lock.json", into: "node_modules", steps: [["npm", "ci", "--ignore-scripts"]] },
  pipecat: {
    list: "requirements.txt",
    into: ".venv",
    steps: [
      ["python3", "-m", "venv", ".venv"],
      [PYTHON, "-m", "pip", "install", "-q", "-r", "requirements.txt"],
    ],
  },
};

export async function install(system: System): Promise<void> {
  if (system === "rapport") return;
  const { list, into, steps } = INSTALLS[system];
  const cwd = here(system);
  const stamp = join(cwd, into, ".installed");
  const wanted = createHash("sha256")
    .update(await readFile(join(cwd, list)))
    .digest("hex");
  if ((await readFile(stamp, "utf8").catch(() => "")) === wanted) return;
  process.stderr.write(`Installing ${SYSTEMS[system]} in ${cwd}\n`);
  for (const [program = "", ...args] of steps) {
    await promisify(execFile)(program, args, { cwd }).catch(() => {
      throw new InputError(
        `${SYSTEMS[system]} could not be installed. Run "${[program, ...args].join(" ")}" in ${cwd} to see why.`,
      );
    });
  }
  await writeFile(stamp, wanted);
}

/** No key, proxy or collector of the user's reaches a system, so it has nothing to talk to but the model server. */
function environment(): NodeJS.ProcessEnv {
  const kept = Object.entries(process.env).filter(([name]) =>
    /^(PATH|HOME|TMPDIR|LANG|XDG_\w+|RAPPORT_\w+)$/.test(name),
  );
  return {
    ...Object.fromEntries(kept),
    OTEL_SDK_DISABLED: "true",
    ORT_DISABLE_TELEMETRY: "1",
    DO_NOT_TRACK: "1",
    // NumPy's threads spin, which made Pipecat's turn model half as slow again on two cores.
    OPENBLAS_NUM_THREADS: "1",
  };
}

/** Resolves when the system is ready to hear. Its log goes to standard error. */
export async function startSystem(
  system: System,
  args: readonly string[],
  onReport: (report: Report) => void,
  signal: AbortSignal,
) {
  const [program, entry] = COMMANDS[system];
  const child = spawn(program, [entry, ...args], { stdio: ["pipe", 2, 2, "pipe"], env: environment() });
  const exited = once(child, "exit");
  const died = exited.then(([code]) =>
    Promise.reject(new Error(`${SYSTEMS[system]} ended with ${code}. Its log is above.`)),
  );
  const ready = Promise.withResolvers<void>();
  createInterface(child.stdio[3] as Readable).on("line", (line) => {
    const report: Report = JSON.parse(line);
    if (report.type === "ready") ready.resolve();
    else onReport(report);
  });
  child.stdin?.on("error", () => {});
  signal.addEventListener("abort", () => child.kill(), { once: true });
  AbortSignal.timeout(START_MS).onabort = () => ready.reject(new Error(`${SYSTEMS[system]} did not start.`));
  await Promise.race([ready.promise, died]);
  return {
    pid: child.pid as number,
    died,
    exited,
    send: (order: Order): void => void child.stdin?.write(`${JSON.stringify(order)}\n`),
  };
}
