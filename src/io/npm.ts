// The `rapport` command also loads this file on Node 20, to get a newer one.
import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { mkdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { InputError, messageOf } from "../core/errors.ts";
import { abandonedParts, partOf } from "./parts.ts";

export interface Install {
  /** What the user is told it is. */
  label: string;
  /** Exact versions, by name. */
  packages: Record<string, string>;
  /** A lockfile, which pins whatever they depend on. */
  lockfile?: string;
  omitOptional?: boolean;
  /** Runs on the installed folder before it is put in place. */
  finish?: (folder: string) => Promise<void>;
  signal?: AbortSignal;
}

const ERROR_LINES = 4;

async function npm(args: string[], cwd: string, signal?: AbortSignal, env = {}): Promise<string> {
  // On Windows npm is a batch file, which needs a shell. So no argument holds a path or an address.
  const [command, rest] = process.platform === "win32" ? ["cmd", ["/c", "npm", ...args]] : ["npm", args];
  const options = { cwd, signal, env: { ...process.env, npm_config_update_notifier: "false", ...env } };
  return (await promisify(execFile)(command, rest, options)).stdout.trim();
}

function reasonOf(error: unknown): string {
  const { code, stderr } = error as { code?: unknown; stderr?: string };
  if (code === "ENOENT" && stderr === "") return "npm is not on the path";
  return (stderr?.trim() || messageOf(error)).split("\n").slice(0, ERROR_LINES).join("\n");
}

/**
 * Installs packages into a new folder with the user's own npm, and runs none of their scripts.
 * The folder appears whole or not at all, whoever else is installing it and whenever this is cut off.
 */
export async function installInto(target: string, install: Install): Promise<void> {
  const { label, packages, lockfile, omitOptional, finish, signal } = install;
  const part = partOf(target);
  const remove = (folder: string) => rm(folder, { recursive: true, force: true }).catch(() => {});
  try {
    await mkdir(dirname(target), { recursive: true });
    await Promise.all([part, ...(await abandonedParts(target))].map(remove));
    await mkdir(part);
    await writeFile(join(part, "package.json"), JSON.stringify({ private: true, dependencies: packages }));
    if (lockfile) {
      const lock = JSON.parse(await readFile(lockfile, "utf8"));
      // The lockfile gives the GPU builds a processor that no machine has, so that npm fetches none unasked.
      for (const name of Object.keys(packages)) delete lock.packages[`node_modules/${name}`]?.cpu;
      await writeFile(join(part, "package-lock.json"), JSON.stringify(lock));
    }
    // Asked here, since the user's project may name a registry of its own.
    const registry = await npm(["config", "get", "registry"], process.cwd(), signal).catch(() => undefined);
    await npm(
      [
        ...["install", "--prefix=.", "--global=false", "--package-lock", "--ignore-scripts", "--no-audit"],
        ...["--no-fund", "--loglevel=error", omitOptional ? "--omit=optional" : "--include=optional"],
      ],
      part,
      signal,
      registry ? { npm_config_registry: registry } : {},
    );
    await finish?.(part);
    await rename(part, target);
  } catch (error) {
    signal?.throwIfAborted();
    if (existsSync(target)) return;
    throw new InputError(
      `Installing ${label} failed: ${reasonOf(error)}\nCheck the network, npm's registry and the free space, and run again.`,
    );
  } finally {
    await remove(part);
  }
}
