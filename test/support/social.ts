import { mkdtempSync } from "node:fs";
import { join } from "node:path";
import { afterAll, onTestFinished } from "vitest";
import { configOf, loadConfig } from "../../src/app/config.ts";
import { startRobot } from "../../src/app/robot.ts";
import type { ModelOutput, ModelRequest } from "../../src/contracts/language-model.ts";
import type { MemoryKind, MemoryStore } from "../../src/contracts/memory.ts";
import { type Clock, createVirtualClock } from "../../src/core/clock.ts";
import type { Part } from "../../src/core/part.ts";
import type { Topic } from "../../src/core/timeline.ts";
import { feature as memory } from "../../src/features/memory/index.ts";
import { feature as rules } from "../../src/features/rules/index.ts";
import type { Settings } from "../../src/setup/config.ts";
import { createModels, type Models } from "../../src/setup/models.ts";
import { createDatabase } from "../../src/storage/database.ts";
import { createMemoryStore } from "../../src/storage/memory-store.ts";
import { openStores } from "../../src/storage/stores.ts";

const NOON = Date.UTC(2030, 4, 6, 12);

const shared = new AbortController();
const real = createModels(await loadConfig(), { signal: shared.signal });
afterAll(() => shared.abort());

export const newFolder = () => mkdtempSync(join(process.env.RAPPORT_HOME ?? "", "case-"));

export const as = (person: string) => ({ memory: { person } });

/** What a camera sees of one face, or with no id of an empty room. */
export const face = (id?: string, name?: string) => ({
  camera: "eye",
  width: 9,
  height: 9,
  people: (id ? [id] : []).map((own) => ({
    id: own,
    name,
    box: [0, 0, 1, 1] as never,
    distanceM: 1,
    bearingRad: 0,
    head: { yawRad: 0, pitchRad: 0 },
    lookingMs: 1,
  })),
});

export interface SocialOptions {
  settings?: Settings;
  /** Share one between robots to restart one. */
  folder?: string;
  /** Stands for a model on a server. */
  model?: (request: ModelRequest) => ModelOutput[];
  sees?: boolean;
  daysLater?: number;
  clock?: Clock;
  parts?: Part[];
  participant?: string;
  /** Stands between the session and its store. */
  through?(store: MemoryStore): MemoryStore;
}

/** The social preset as it is really wired, with only its language model scripted. */
export async function startSocial(options: SocialOptions = {}) {
  const { folder = newFolder(), clock = createVirtualClock(), daysLater = 0 } = options;
  const config = configOf({
    preset: "social",
    ...options.settings,
    brain: { kind: "text", ...options.settings?.brain },
  });
  const over = new AbortController();
  const requests: ModelRequest[] = [];
  const model = {
    sees: options.sees,
    async *reply(request: ModelRequest) {
      requests.push(JSON.parse(JSON.stringify(request)));
      yield* options.model?.(request) ?? [{ type: "text" as const, text: "I see." }];
    },
  };
  const notices: string[] = [];
  const models: Models = {
    ...createModels(config, { signal: over.signal, onNotice: (notice) => notices.push(notice) }),
    embedder: real.embedder,
    language: async () => model,
    visionLanguage: async () => undefined,
  };
  const file = join(folder, "rapport.sqlite");
  /** What is on the disk, as another program would find it. */
  const store = createMemoryStore(createDatabase(file));
  const { memories } = openStores(file);
  const date = () => NOON + daysLater * 86_400_000 + clock.now();
  const robot = await startRobot({
    config,
    models,
    clock,
    date,
    seed: 1,
    participant: options.participant,
    store: options.through?.(memories) ?? memories,
    hears: false,
    speaks: false,
    additions: options.parts,
  });
  const { session } = robot;
  const { timeline } = session;
  onTestFinished(() => session.stop().finally(() => over.abort()));
  const all = <T extends Topic>(topic: T) => timeline.between(topic, 0, Infinity).map(({ data }) => data);
  const said: string[] = [];
  timeline.on("voice.ended", ({ data }) => said.push(data.heard), over.signal);

  /** Gives all that the robot says until it is at rest again. */
  async function after(action: () => unknown): Promise<string> {
    const since = said.length;
    await action();
    await session.idle();
    await clock.sleep(10);
    await session.idle();
    return said.slice(since).join(" ");
  }
  return {
    editors: { memory: robot.features.of(memory).editor, rules: robot.features.of(rules).book },
    ...robot,
    notices,
    timeline,
    clock,
    folder,
    file,
    store,
    requests,
    all,
    after,
    ask: (text: string) => after(() => session.tell(text)),
    /** Says each in turn, and gives the last answer. */
    async talk(...texts: string[]) {
      let answer = "";
      for (const text of texts) answer = await after(() => session.tell(text));
      return answer;
    },
    stored: (...kinds: MemoryKind[]) =>
      store
        .list({ kinds }, -1)
        .map(({ text }) => text)
        .sort(),
    via: () => all("reply.decided").at(-1)?.via,
    ran: () =>
      all("run.ended").flatMap(({ tool, parent, outcome }) =>
        tool === "say" || parent ? [] : `${tool}:${outcome.status}`,
      ),
  };
}
