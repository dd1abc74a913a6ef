import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { MANIFEST, PACKAGE_FOLDER } from "../../src/io/manifest.ts";
import { LLAMA_BUILDS } from "../../src/io/runtimes.ts";

interface Entry {
  version: string;
  integrity?: string;
  resolved?: string;
  os?: string[];
  cpu?: string[];
  optional?: boolean;
  hasInstallScript?: boolean;
  dependencies?: Record<string, string>;
  optionalDependencies?: Record<string, string>;
}

const LOCK: Record<string, Entry> = JSON.parse(
  readFileSync(join(PACKAGE_FOLDER, "package-lock.json"), "utf8"),
).packages;
const ENTRIES = Object.entries(LOCK).filter(([path]) => path !== "");
const PLATFORMS = ["linux-x64", "linux-arm64", "darwin-arm64", "darwin-x64", "win32-x64"];
const nameOf = (path: string): string => path.split("node_modules/").at(-1) ?? "";

/** What happens on a platform for which one of these has no build. */
const FALLBACKS: Record<string, string> = {
  vite: "Its native parts only watch files and processes, and a build uses neither.",
  "onnxruntime-node on darwin-x64": "It runs no local model, and can still attach a robot.",
};

/** As Node would find it from the package at `from`. */
function find(name: string, from: string): Entry | undefined {
  const own = LOCK[`${from}${from && "/"}node_modules/${name}`];
  return own ?? (from ? find(name, from.replace(/\/?node_modules\/(@[^/]+\/)?[^/]+$/, "")) : undefined);
}

function fits({ os, cpu }: Entry, platform: string): boolean {
  const [system = "", arch = ""] = platform.split("-");
  return (os?.includes(system) ?? true) && (cpu?.includes(arch) ?? true);
}

test("everything that a package names is locked by its hash, to no registry in particular", () => {
  const unlocked = Object.entries(LOCK).flatMap(([path, { dependencies, optionalDependencies }]) =>
    Object.keys({ ...dependencies, ...optionalDependencies }).filter((name) => !find(name, path)?.integrity),
  );
  expect(unlocked).toEqual([]);
  expect(ENTRIES.filter(([, { resolved }]) => resolved)).toEqual([]);
});

test.each(PLATFORMS)("every native package has a build for %s, or a fallback", (platform) => {
  const lacking = ENTRIES.filter(([path, entry]) => {
    if (!fits(entry, platform)) return !entry.optional;
    const builds = Object.keys(entry.optionalDependencies ?? {})
      .map((name) => find(name, path) as Entry)
      .filter(({ os }) => os);
    return builds.length > 0 && !builds.some((build) => fits(build, platform));
  }).map(([path]) => nameOf(path));

  // These two carry every platform's build in one package.
  const [system, arch] = platform.split("-");
  const carried = {
    "onnxruntime-node": `bin/napi-v6/${system}/${arch}`,
    "@serialport/bindings-cpp": `prebuilds/${system === "darwin" ? "darwin-x64+arm64" : platform}`,
  };
  for (const [name, build] of Object.entries(carried))
    if (!existsSync(join(PACKAGE_FOLDER, "node_modules", name, build))) lacking.push(name);
  expect(lacking.filter((name) => !FALLBACKS[name] && !FALLBACKS[`${name} on ${platform}`])).toEqual([]);

  const llama = find(LLAMA_BUILDS[platform] ?? "", "") as Entry;
  expect([llama.version, fits(llama, platform)]).toEqual([MANIFEST.devDependencies["node-llama-cpp"], true]);
});

test("no package has an install script that has not been read for what it sends", () => {
  expect(ENTRIES.filter(([, entry]) => entry.hasInstallScript).map(([path]) => nameOf(path))).toEqual([
    "@serialport/bindings-cpp",
    "msgpackr-extract",
    "node",
    "node-llama-cpp",
  ]);
});

// npm keeps these two edits of the lockfile until the package is upgraded. Then make them again by hand.
test("a clone downloads no GPU build, with any version of npm", () => {
  const builds = ENTRIES.filter(([path]) => /-(cuda|vulkan)/.test(path));
  expect(builds.map(([, { cpu }]) => cpu)).toEqual(Array(6).fill(["gpu"]));
  // All that its script does is download CUDA's libraries.
  expect(find("onnxruntime-node", "")).not.toHaveProperty("hasInstallScript");
});
