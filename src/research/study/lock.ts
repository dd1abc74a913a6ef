import { existsSync, mkdirSync, readdirSync, readFileSync, rmdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { InputError, messageOf } from "../../core/errors.ts";

function isAlive(pid: number): boolean {
  try {
    return pid > 0 && pid !== process.pid && process.kill(pid, 0);
  } catch {
    return false;
  }
}

/** A second process would take a running trial for a crashed one, or erase files that are still being written. */
export function lockFolder(folder: string): Disposable {
  const file = join(folder, "in-use.pid");
  const holder = existsSync(file) ? Number(readFileSync(file, "utf8")) : 0;
  if (isAlive(holder))
    throw new InputError(
      `${folder} is in use by process ${holder}. Use that study's page, or stop it. If it is not Rapport, delete ${file}.`,
    );
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    writeFileSync(file, `${process.pid}`);
  } catch (error) {
    throw new InputError(
      `${folder} cannot be written: ${messageOf(error)}. Name another folder with --data.`,
    );
  }
  return {
    [Symbol.dispose]() {
      rmSync(file, { force: true });
      if (existsSync(folder) && readdirSync(folder).length === 0) rmdirSync(folder);
    },
  };
}
