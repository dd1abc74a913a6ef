import { execFile, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, onTestFinished, test, vi } from "vitest";
import { installInto } from "../../src/io/npm.ts";
import { startRegistry } from "./registry.ts";

const ENGINE = { name: "engine", version: "1.2.3", scripts: { postinstall: "echo > ran" } };
const INSTALL = { label: "engine 1.2.3", packages: { engine: "1.2.3" } };

async function setUp() {
  const registry = await startRegistry(ENGINE, { "index.js": "whole" });
  for (const [name, value] of Object.entries(registry.env)) vi.stubEnv(name, value);
  onTestFinished(() => void vi.unstubAllEnvs());
  const runtimes = join(registry.folder, "runtimes");
  return { ...registry, runtimes, target: join(runtimes, "engine") };
}

test("two processes install the same runtime at once, and no install script runs", async () => {
  const { runtimes, target } = await setUp();
  const program = `
    import { installInto } from ${JSON.stringify(new URL("../../src/io/npm.ts", import.meta.url).href)};
    await installInto(process.argv[1], ${JSON.stringify(INSTALL)});`;
  const install = () => promisify(execFile)(process.execPath, ["--input-type=module", "-e", program, target]);
  await Promise.all([install(), install()]);
  expect(readdirSync(runtimes)).toEqual(["engine"]);
  expect(readdirSync(join(target, "node_modules", "engine"))).toEqual(["index.js", "package.json"]);
});

test("a GPU build, which the lockfile keeps from every machine, is installed when it is asked for", async () => {
  const { folder, integrity, target } = await setUp();
  const lockfile = join(folder, "lock.json");
  const packages = { "node_modules/engine": { version: "1.2.3", integrity, cpu: ["gpu"], optional: true } };
  writeFileSync(lockfile, JSON.stringify({ lockfileVersion: 3, packages }));
  await installInto(target, { ...INSTALL, lockfile });
  expect(readFileSync(join(target, "node_modules", "engine", "index.js"), "utf8")).toBe("whole");
});

test("an install that is cut off or fails is never taken for a whole one, and its remains are cleared", async () => {
  const { runtimes, target, server, state } = await setUp();
  state.isStalled = true;
  const ending = new AbortController();
  const cut = installInto(target, { ...INSTALL, signal: ending.signal });
  await once(server, "request");
  ending.abort(new Error("ended"));
  await expect(cut).rejects.toThrow("ended");
  expect(existsSync(target)).toBe(false);

  state.isStalled = false;
  await expect(installInto(target, { label: "other 1.0.0", packages: { other: "1.0.0" } })).rejects.toThrow(
    /Installing other 1.0.0 failed: .*404.*run again/s,
  );
  mkdirSync(`${target}.${spawnSync(process.execPath, ["--version"]).pid}.part`);
  await installInto(target, INSTALL);
  expect(readdirSync(runtimes)).toEqual(["engine"]);
  expect(readFileSync(join(target, "node_modules", "engine", "index.js"), "utf8")).toBe("whole");
});
