import { spawnSync } from "node:child_process";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("..", import.meta.url));

/** Runs an installed development tool on the project's own Node, and ends this process if it fails. */
export function runTool(command: string, args: readonly string[]): void {
  const PATH = [join(ROOT, "node_modules", ".bin"), process.env.PATH].join(delimiter);
  const options = { cwd: ROOT, env: { ...process.env, PATH }, shell: process.platform === "win32" };
  const { status } = spawnSync(command, args, { ...options, stdio: "inherit" });
  if (status !== 0) process.exit(status ?? 1);
}
