import { mkdtempDisposableSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Command } from "commander";
import { z } from "zod";
import { CONFIG, configOf } from "../src/app/config.ts";
import { startRobot } from "../src/app/robot.ts";
import { createProgram } from "../src/cli/program.ts";
import { type JsonSchema, schemaOf } from "../src/contracts/schema.ts";
import { TOPICS } from "../src/contracts/topics.ts";
import { createVirtualClock } from "../src/core/clock.ts";
import { PACKAGE_FOLDER } from "../src/io/manifest.ts";
import { startReviewServer } from "../src/research/recording/review-server.ts";
import { coordinationScheme } from "../src/research/study/coding/scheme.ts";
import { loadStudy } from "../src/research/study/load.ts";
import { openRegister } from "../src/research/study/register.ts";
import { startStudyServer } from "../src/research/study/server.ts";
import { shareModels } from "../src/research/study/shared-models.ts";
import { startServer } from "../src/server/server.ts";
import { loadLanguage } from "../src/setup/language.ts";
import { createModels } from "../src/setup/models.ts";
import { exportedDeclarations } from "./declarations.ts";

export const SURFACE_FILE = new URL("../promises/surface.txt", import.meta.url);

function commandsOf(command: Command, before = ""): string[] {
  const name = `${before} ${command.name()}`.trim();
  const args = command.registeredArguments.map((one) => {
    const text = `${one.name()}${one.variadic ? "..." : ""}`;
    return one.required ? `<${text}>` : `[${text}]`;
  });
  const flags = command.options.map(({ flags, argChoices }) =>
    `${name} ${flags} ${argChoices?.join("|") ?? ""}`.trim(),
  );
  return [[name, ...args].join(" "), ...flags, ...command.commands.flatMap((one) => commandsOf(one, name))];
}

/** A line for each key, with its choices. */
function keysOf(schema: JsonSchema & { oneOf?: JsonSchema[] }, path: string): string[] {
  const { properties = {}, items, anyOf = [], oneOf = [] } = schema;
  const kind = properties.kind?.const;
  const inner = [
    ...Object.entries(properties).flatMap(([key, own]) =>
      keysOf(own, `${path}${kind ? `(${kind})` : ""}.${key}`),
    ),
    ...[...anyOf, ...oneOf].flatMap((own) => keysOf(own, path)),
    ...(items ? keysOf(items, `${path}[]`) : []),
  ];
  return inner.length > 0
    ? inner
    : [`${path} ${schema.enum?.join("|") ?? schema.const ?? schema.type ?? ""}`.trim()];
}

async function served(): Promise<{ routes: string[]; tools: string[] }> {
  const config = configOf({ preset: "social" });
  const models = createModels(config, { signal: AbortSignal.abort() });
  const robot = await startRobot({
    config,
    models,
    clock: createVirtualClock(),
    hears: false,
    speaks: false,
    brain: { async *think() {} },
  });
  const { console: phrases } = await loadLanguage();
  const server = await startServer({ ...robot, phrases, port: 0, about: { brain: "", notices: [] } });
  await server.close().then(robot.session.stop);
  const tools = [...robot.session.tools.values()].filter(({ name }) => !WITH_KEYS.includes(name));
  return { routes: server.routes, tools: tools.flatMap((tool) => keysOf(schemaOf(tool), tool.name)) };
}

async function studyRoutes(): Promise<string[]> {
  const loaded = await loadStudy(join(PACKAGE_FOLDER, "studies", "corridor.yaml"), configOf());
  using scratch = mkdtempDisposableSync(join(tmpdir(), "rapport-surface-"));
  const server = await startStudyServer({
    loaded,
    register: await openRegister(loaded, { folder: scratch.path, simulated: true }),
    modelsFor: shareModels({ signal: AbortSignal.abort() }),
    hears: false,
    speaks: false,
    port: 0,
    consolePort: 0,
  });
  await server.close();
  return server.routes;
}

async function reviewRoutes(): Promise<string[]> {
  const server = await startReviewServer(
    { sources: [], scheme: coordinationScheme((await loadLanguage()).review), phrases: {} },
    0,
  );
  await server.close();
  return server.routes;
}

/** Whether these are there depends on the environment. */
const WITH_KEYS = ["search_web", "weather", "play_video"];

/** All that a user's program can name. */
export async function surface(): Promise<string> {
  const [declarations, { routes, tools }] = await Promise.all([exportedDeclarations(), served()]);
  const settings = z.toJSONSchema(CONFIG, { io: "input", unrepresentable: "any" }) as JsonSchema;
  const lists = {
    "Commands and flags": commandsOf(createProgram()),
    "Routes of the console": routes,
    "Routes of a study": await studyRoutes(),
    "Routes of the review": await reviewRoutes(),
    Settings: keysOf(settings, "").map((line) => line.slice(1)),
    "Tools of the social preset": tools,
    Topics: Object.keys(TOPICS),
  };
  const sections = Object.entries(lists).map(
    ([title, lines]) => `# ${title}\n${[...new Set(lines)].sort().join("\n")}`,
  );
  return `${[`# Library\n${declarations.join("\n")}`, ...sections].join("\n\n")}\n`;
}
