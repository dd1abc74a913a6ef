import { existsSync, readFileSync } from "node:fs";
import { readdir, rm, writeFile } from "node:fs/promises";
import { createRequire, findPackageJSON } from "node:module";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { cacheFolder } from "./folders.ts";
import { IS_BUILT, MANIFEST, PACKAGE_FOLDER } from "./manifest.ts";
import { installInto } from "./npm.ts";

/** The heavy packages that an install gets only when it needs them. They are pinned as development dependencies. */
interface Modules {
  "onnxruntime-node": typeof import("onnxruntime-node");
  "node-llama-cpp": typeof import("node-llama-cpp");
  "@mujoco/mujoco": typeof import("@mujoco/mujoco");
  "@livekit/rtc-ffi-bindings": { default: typeof import("@livekit/rtc-ffi-bindings") };
  "@modelcontextprotocol/client": typeof import("@modelcontextprotocol/client");
  "@modelcontextprotocol/server": typeof import("@modelcontextprotocol/server");
  "cmu-pronouncing-dictionary": typeof import("cmu-pronouncing-dictionary");
  openai: typeof import("openai");
  phonemize: typeof import("phonemize");
}
export type Runtime = keyof Modules;

interface Entries extends Modules {
  "@modelcontextprotocol/client/stdio": typeof import("@modelcontextprotocol/client/stdio");
  "@modelcontextprotocol/server/stdio": typeof import("@modelcontextprotocol/server/stdio");
}

/** llama.cpp's builds for the CPU, and for Metal. Left to itself, npm would add 600 MB for other GPUs. */
export const LLAMA_BUILDS: Record<string, string> = {
  "linux-x64": "@node-llama-cpp/linux-x64",
  "linux-arm64": "@node-llama-cpp/linux-arm64",
  "linux-arm": "@node-llama-cpp/linux-armv7l",
  "darwin-arm64": "@node-llama-cpp/mac-arm64-metal",
  "darwin-x64": "@node-llama-cpp/mac-x64",
  "win32-x64": "@node-llama-cpp/win-x64",
  "win32-arm64": "@node-llama-cpp/win-arm64",
};

const PLATFORM = `${process.platform}-${process.arch}`;
/** npm leaves a package's own lockfile out, so the build keeps a copy. */
const LOCKFILE = join(PACKAGE_FOLDER, IS_BUILT ? "dist/lock.json" : "package-lock.json");
/** A module in the runtime's folder, from which names resolve as they would in any project. */
const LOADER = "load.mjs";

const versionOf = (name: Runtime): string => MANIFEST.devDependencies[name] ?? "";
const shortOf = (name: Runtime): string =>
  name.replace("@modelcontextprotocol/", "mcp-").replace(/^@.*\//, "");
export const labelOf = (name: Runtime): string => `${shortOf(name)} ${versionOf(name)}`;

const folderOf = (name: Runtime, cache: string): string =>
  join(cache, "runtimes", `${shortOf(name)}-${versionOf(name)}-${PLATFORM}`);

/** As in a clone, or in a project that installed the same version itself. */
function isBesideRapport(name: Runtime): boolean {
  try {
    return (
      JSON.parse(readFileSync(findPackageJSON(name, import.meta.url) ?? "", "utf8")).version ===
      versionOf(name)
    );
  } catch {
    return false;
  }
}

export const hasRuntime = (name: Runtime, cache: string): boolean =>
  isBesideRapport(name) || existsSync(folderOf(name, cache));

/** ONNX Runtime's one package holds every platform's build. */
async function keepOwnBuild(folder: string): Promise<void> {
  const builds = join(folder, "node_modules", "onnxruntime-node", "bin", "napi-v6");
  for (const system of await readdir(builds))
    for (const arch of await readdir(join(builds, system)))
      if (`${system}-${arch}` !== PLATFORM) await rm(join(builds, system, arch), { recursive: true });
}

/** Types and source maps are most of some packages, and nothing reads them here. */
async function keepWhatRuns(folder: string): Promise<void> {
  for (const file of await readdir(folder, { recursive: true, withFileTypes: true }))
    if (file.isFile() && /\.(map|[cm]?ts)$/.test(file.name)) await rm(join(file.parentPath, file.name));
}

/** llama.cpp's builds for a graphics card that this machine has a driver for. It falls back to the CPU by itself. */
function gpuBuilds(build: string): string[] {
  if (process.arch !== "x64") return [];
  const system = join(process.env.SystemRoot ?? "", "System32");
  const has = (...files: string[]): boolean => files.some(existsSync);
  return [
    ...(has("/proc/driver/nvidia/version", join(system, "nvcuda.dll"))
      ? [`${build}-cuda`, `${build}-cuda-ext`]
      : []),
    ...(has("/dev/dri/renderD128", join(system, "vulkan-1.dll")) ? [`${build}-vulkan`] : []),
  ];
}

export function installRuntime(name: Runtime, cache: string, signal: AbortSignal): Promise<void> {
  const build = name === "node-llama-cpp" ? LLAMA_BUILDS[PLATFORM] : undefined;
  return installInto(folderOf(name, cache), {
    label: labelOf(name),
    lockfile: LOCKFILE,
    omitOptional: build !== undefined,
    signal,
    packages: Object.fromEntries(
      [name, ...(build ? [build, ...gpuBuilds(build)] : [])].map((one) => [one, versionOf(name)]),
    ),
    async finish(folder) {
      if (name === "onnxruntime-node") await keepOwnBuild(folder);
      await keepWhatRuns(folder);
      await writeFile(join(folder, LOADER), "export default (name) => import(name);\n");
    },
  });
}

const loaderOf = (name: Runtime): string => pathToFileURL(join(folderOf(name, cacheFolder()), LOADER)).href;

/** Loads a runtime that the hub has provided. */
export async function importRuntime<Entry extends keyof Entries>(entry: Entry): Promise<Entries[Entry]> {
  const name = entry.replace(/\/stdio$/, "") as Runtime;
  // ONNX Runtime reads this as it loads, and otherwise keeps a device id and reports to its makers.
  process.env.ORT_DISABLE_TELEMETRY = "1";
  return isBesideRapport(name) ? import(entry) : (await import(loaderOf(name))).default(entry);
}

/** The same, for one whose ES module does not load in Node. */
export function requireRuntime<Name extends Runtime>(name: Name): Modules[Name] {
  return createRequire(isBesideRapport(name) ? import.meta.url : loaderOf(name))(name);
}
