import { execFile, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdir, mkdtemp, rm, truncate, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { createRealClock } from "../src/core/clock.ts";
import { InputError } from "../src/core/errors.ts";
import { preparePages } from "../src/io/pages.ts";
import { startRecordedRobot } from "../src/research/replay/capture.ts";
import { databaseFile } from "../src/storage/database.ts";
import type { Benchmark, BenchScope } from "./benchmark.ts";
import { openConsole } from "./soak/console.ts";
import { sendHalts } from "./soak/halts.ts";

const DISK_BYTES = 256e6;
const HOLD_READ = `const sql = new (require("node:sqlite").DatabaseSync)(process.argv[1], { timeout: 5000 });
  sql.exec("BEGIN; SELECT count(*) FROM memories"); console.log("held"); setInterval(() => {}, 1000)`;

/** Each begins a trouble, and gives what ends it. */
const TROUBLES: Record<string, (home: string) => Promise<() => unknown>> = {
  none: async () => () => {},
  async lockedDatabase() {
    const holder = spawn(process.execPath, ["-e", HOLD_READ, databaseFile()]);
    await once(holder.stdout, "data");
    return () => holder.kill();
  },
  async stalledDisk(home) {
    await promisify(execFile)("fsfreeze", ["--freeze", home]);
    return () => execFileSync("fsfreeze", ["--unfreeze", home]);
  },
};

async function timeUnder(trouble: string, home: string, { config, models, record, turns = 300 }: BenchScope) {
  const robot = await startRecordedRobot({
    config: {
      ...config,
      log: join(home, "log.jsonl"),
      memory: { ...config.memory, on: true, person: "visitor" },
    },
    models: { ...models, language: async () => ({ reply: async function* () {} }) },
    clock: createRealClock(),
    record: join(home, `${trouble}.mcap`),
    hears: false,
    speaks: false,
  });
  await robot.session.call("remember", { fact: "the database exists" }).done;
  const page = await openConsole(robot.session, config.language);
  const end = await TROUBLES[trouble]?.(home);
  try {
    return await sendHalts(robot, page, turns, (ms) => record({ trouble, ms }));
  } finally {
    end?.();
    await Promise.all([page.close(), robot.session.stop()]);
  }
}

export const halts: Benchmark = {
  about:
    "--turns halts each with a sound disk, a locked database and a frozen file system; it needs root on Linux",
  async run(scope) {
    await preparePages();
    const folder = await mkdtemp(join(tmpdir(), "rapport-halts-"));
    const [image, home] = [join(folder, "disk.img"), join(folder, "home")];
    try {
      await Promise.all([mkdir(home), writeFile(image, "").then(() => truncate(image, DISK_BYTES))]);
      execFileSync("mkfs.ext4", ["-q", image]);
      execFileSync("mount", ["-o", "loop", image, home]);
    } catch {
      await rm(folder, { recursive: true });
      throw new InputError(
        "A disk of its own could not be mounted. Run this as root, on Linux with e2fsprogs.",
      );
    }
    process.env.RAPPORT_HOME = home;
    try {
      const figures: Record<string, unknown> = {};
      for (const trouble of Object.keys(TROUBLES)) figures[trouble] = await timeUnder(trouble, home, scope);
      return figures;
    } finally {
      execFileSync("umount", ["--lazy", home]);
      await rm(folder, { recursive: true });
    }
  },
};
