import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import {
  cpSync,
  globSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { dirname, join, relative } from "node:path";
import { createInterface } from "node:readline";
import { promisify } from "node:util";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { parse, stringify } from "yaml";
import * as library from "../../src/index.ts";
import { MANIFEST, PACKAGE_FOLDER } from "../../src/io/manifest.ts";
import { startRegistry } from "./registry.ts";

const scratch = mkdtempSync(join(tmpdir(), "rapport-tarball-"));
const [clone, app] = [join(scratch, "clone"), join(scratch, "app")];
const installed = join(app, "node_modules", "rapport");
const BIN = join(installed, "bin", "rapport.mjs");
const { dependencies } = JSON.parse(readFileSync(join(PACKAGE_FOLDER, "package.json"), "utf8"));
const TOO_OLD = 'data:text/javascript,Object.defineProperty(process.versions,"node",{value:"20.0.0"})';

const run = async (command: string, args: string[], env = {}, cwd = app): Promise<string> =>
  (
    await promisify(execFile)(command, args, { cwd, env: { ...process.env, ...env } }).catch((error) =>
      Promise.reject(new Error(`${error.message}${error.stdout}`)),
    )
  ).stdout;
const node = (program: string, env = {}, ...flags: string[]) =>
  run(process.execPath, [...flags, "--input-type=module", "-e", program], env);

/** Stands in for a download. */
function link(...names: string[]): void {
  for (const name of names) {
    mkdirSync(dirname(join(app, "node_modules", name)), { recursive: true });
    symlinkSync(join(PACKAGE_FOLDER, "node_modules", name), join(app, "node_modules", name));
  }
}

// It is packed from a copy, so that the build touches nothing that other tests use.
beforeAll(async () => {
  const filter = (path: string) => !/[/\\](node_modules|dist|bench|test|\.git|\.scratch)$/.test(path);
  cpSync(PACKAGE_FOLDER, clone, {
    recursive: true,
    filter: (path) => path === PACKAGE_FOLDER || filter(path),
  });
  symlinkSync(join(PACKAGE_FOLDER, "node_modules"), join(clone, "node_modules"));
  await run(process.execPath, ["scripts/build.ts"], {}, clone);
  // Its prepare script would install through the link.
  const { scripts: _, ...manifest } = JSON.parse(readFileSync(join(clone, "package.json"), "utf8"));
  writeFileSync(join(clone, "package.json"), JSON.stringify(manifest));
  const tarball = join(clone, (await run("npm", ["pack", "--loglevel=error"], {}, clone)).trim());
  mkdirSync(installed, { recursive: true });
  await run("tar", ["xzf", tarball, "--strip-components=1"], {}, installed);
  writeFileSync(
    join(app, "package.json"),
    JSON.stringify({ type: "module", dependencies: { rapport: `file:${relative(app, tarball)}` } }),
  );
  link(...Object.keys(dependencies), "@types/node");
});
afterAll(() => rmSync(scratch, { recursive: true, force: true }));

test("the JavaScript imports nothing that an install lacks", () => {
  const imported = globSync("dist/**/*.js", { cwd: installed }).flatMap((file) =>
    [
      ...readFileSync(join(installed, file), "utf8").matchAll(
        /(?:^(?:import|export) [^;=]*?from |\bimport\(|createRequire\(import\.meta\.url\)\()"((?:@[\w-]+\/)?\w[\w.-]*)["/]/gm,
      ),
    ].map(([, name = ""]) => name),
  );
  expect([...new Set(imported)].toSorted()).toEqual(Object.keys(dependencies).toSorted());
});

test("the console comes with the licences of what it bundles", () => {
  expect(readFileSync(join(installed, "console", "dist", "LICENCES.md"), "utf8")).toContain("## react");
});

test("a strict TypeScript project gets the library's types", async () => {
  writeFileSync(
    join(app, "program.ts"),
    `import { type Settings, startSession } from "rapport";
    const features: (keyof Settings)[] = ["arm", "mcp", "memory", "rules", "team", "vision", "web"];
    const session = await startSession();
    const message: string | undefined = session.timeline.latest("fault")?.data.message;
    // @ts-expect-error There is no such topic.
    session.timeline.latest(message ? "no.such" : "topic");`,
  );
  const examples = ["custom-tool.ts", "custom-robot.ts", "own-detector.ts"];
  for (const name of examples) cpSync(join(installed, "examples", name), join(app, name));
  const flags = "--strict --noEmit --module nodenext --target es2024 --types node".split(" ");
  expect(
    await run(join(PACKAGE_FOLDER, "node_modules", ".bin", "tsc"), [...flags, "program.ts", ...examples]),
  ).toBe("");
});

test("the library exports what the source does, and on an old Node says what to do", async () => {
  const program = `
    const library = await import("rapport");
    console.log(Object.keys(library).filter((name) => library[name]).join());
    await library.startSession({ config: "none.yaml" }).catch((error) => console.log(error.message));`;
  const names = Object.keys(library).toSorted().join();
  expect(await node(program)).toMatch(new RegExp(`^${names}\n.*none.yaml`));
  expect(await node(program, {}, "--import", TOO_OLD)).toMatch(
    new RegExp(`^${names}\nRapport needs Node 24.*npx`),
  );
});

test("a runtime is installed into the cache when it is first needed, and never offline", async () => {
  const name = "onnxruntime-node";
  const manifest = { name, version: MANIFEST.devDependencies[name] ?? "", type: "module" };
  const { env, folder, integrity, state } = await startRegistry(manifest, {
    "index.js": "export const word = 'hello';",
    "bin/napi-v6/aix/ppc64/build": "",
  });
  const lockfile = join(installed, "dist", "lock.json");
  const lock = JSON.parse(readFileSync(lockfile, "utf8"));
  // The registry has only this package.
  delete lock.packages[`node_modules/${name}`].dependencies;
  writeFileSync(lockfile, JSON.stringify(lock));
  const use = (offline: boolean) =>
    node(
      `import { createHub } from "./node_modules/rapport/dist/models/hub.js";
      import { importRuntime } from "./node_modules/rapport/dist/io/runtimes.js";
      const onProgress = ({ label, finished }) => finished || console.log(label);
      await createHub({ cache: process.env.RAPPORT_CACHE, offline: ${offline}, onProgress }).runtime("${name}");
      console.log((await importRuntime("${name}")).word);`,
      { ...env, RAPPORT_CACHE: join(folder, "cache") },
    );
  await expect(use(true)).rejects.toThrow("downloads are off");
  writeFileSync(join(folder, "offline.yaml"), "offline: true");
  const flags = ["--import", TOO_OLD, BIN, "doctor", "--config", join(folder, "offline.yaml")];
  await expect(run(process.execPath, flags, { ...env, RAPPORT_CACHE: folder })).rejects.toThrow(
    "Downloads are off",
  );
  expect(state.requests).toBe(0);

  // This registry's package is not the one that was locked.
  await expect(use(false)).rejects.toThrow("EINTEGRITY");
  lock.packages[`node_modules/${name}`].integrity = integrity;
  writeFileSync(lockfile, JSON.stringify(lock));
  expect(await use(false)).toBe(`Installing ${name} ${manifest.version}\nhello\n`);
  expect(await use(true)).toBe("hello\n");
});

test("init makes an application that depends on the tarball, passes its scenario and serves the console", async () => {
  const rapport = (...args: string[]) => run(process.execPath, [BIN, ...args]);
  await rapport("init", "My Robot");
  await expect(rapport("init", "My Robot")).rejects.toThrow("already has lamp.mts");
  const made = join(app, "My Robot");
  expect(JSON.parse(readFileSync(join(made, "package.json"), "utf8"))).toMatchObject({
    name: "my-robot",
    dependencies: { rapport: `file:${join(clone, `rapport-${MANIFEST.version}.tgz`)}` },
  });

  link("onnxruntime-node", "node-llama-cpp");
  // Recall answers the whole scenario. A server that refuses saves the embedded model from reading a new prompt.
  const server = createServer((_, response) => response.writeHead(400).end()).listen(0, "127.0.0.1");
  onTestFinished(() => void server.close());
  await once(server, "listening");
  const brain = {
    fallback: false,
    server: { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, model: "none" },
  };
  const config = join(made, "rapport.yaml");
  writeFileSync(config, stringify({ ...parse(readFileSync(config, "utf8")), brain }));
  expect(await rapport("run", join(made, "scenario.yaml"), "--config", config)).toContain("1 of 1 passed");

  const start = spawn(process.execPath, [BIN, "start", "--port=0", "--no-open", "--json"], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  onTestFinished(() => void start.kill("SIGKILL"));
  const { value: line } = await createInterface(start.stdout)[Symbol.asyncIterator]().next();
  const { url } = JSON.parse(line);
  const script = /src="([^"]+\.js)"/.exec(await (await fetch(url)).text())?.[1];
  expect((await fetch(`${url}/${script}`)).headers.get("content-type")).toContain("javascript");
  start.kill("SIGTERM");
  expect(await once(start, "exit")).toEqual([0, null]);
});
