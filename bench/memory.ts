import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { startRobot } from "../src/app/robot.ts";
import type { MemoryStore } from "../src/contracts/memory.ts";
import { createRealClock, createVirtualClock } from "../src/core/clock.ts";
import { openMemory } from "../src/features/memory/parts.ts";
import { createChance } from "../src/math/chance.ts";
import { dot, median, quantile } from "../src/math/numbers.ts";
import { openStores } from "../src/storage/stores.ts";
import { type Benchmark, type BenchScope, share } from "./benchmark.ts";

const PERSON = "Ada";
const SIZES = [1000, 100_000];
/** Embedding them all would take minutes, so the rest are mixtures of these. */
const EMBEDDED = 1000;

/** Wordings that no example has, each with a first and a second thing or place. */
const REQUESTS: [frame: string, first: string, second: string][] = [
  ["haul _ to the sofa", "the book", "the red cup"],
  ["lug _ over to the table", "the book", "the blue cup"],
  ["trundle over to _", "the shelf", "the sofa"],
  ["roll across to _", "the table", "the shelf"],
  ["scoop up _", "the book", "the red cup"],
  ["have a look at _", "the lamp", "the sofa"],
  ["glance at _", "the shelf", "the table"],
  ["hunt down _", "the book", "the blue cup"],
  ["bring along _", "the red cup", "the book"],
  ["walk near _", "the sofa", "the table"],
];

const WHO = ["I", "My sister", "My son", "Our neighbour", "My boss"];
const DID = [
  "bought",
  "lost",
  "painted",
  "repaired",
  "borrowed",
  "sold",
  "cleaned",
  "found",
  "ordered",
  "broke",
];
const WHAT =
  "bicycle kettle piano coat camera boat lamp tent watch ladder violin sofa laptop mirror rug clock stove kite desk fan".split(
    " ",
  );
const FACTS = WHO.flatMap((who) => DID.flatMap((did) => WHAT.map((what) => `${who} ${did} a ${what}`)));
const QUESTIONS = WHAT.map((what, index) => `who ${DID[index % DID.length]} the ${what}`);

const settingsOf = ({ config }: BenchScope) => ({
  ...config,
  memory: { ...config.memory, on: true, plans: true, talk: false, person: PERSON },
});

/** From a typed turn to its first call, on the real clock. The run itself takes virtual time. */
async function secondTimes(scope: BenchScope, store: MemoryStore) {
  const trials = [];
  for (const [frame, ...fillers] of REQUESTS) {
    const times = [];
    for (const filler of fillers) {
      // A restart in between, so that what is recalled has been stored.
      const clock = createVirtualClock();
      const { session } = await startRobot({
        ...scope,
        config: settingsOf(scope),
        store,
        clock,
        hears: false,
        speaks: false,
      });
      await clock.sleep(1000);
      const startMs = performance.now();
      let ms = Number.NaN;
      session.timeline.on(
        "run.requested",
        () => {
          ms ||= performance.now() - startMs;
        },
        scope.signal,
      );
      session.tell(frame.replace("_", filler));
      await session.idle();
      const { via, ran = [] } = session.timeline.latest("turn.finished")?.data ?? {};
      times.push({ ms, via, tools: ran.map(({ tool, status }) => `${tool} ${status}`).join() });
      await session.stop();
    }
    const [first, second] = times as [(typeof times)[0], (typeof times)[0]];
    scope.record({ frame, first, second });
    if (first.via === "model") trials.push({ first, second });
  }
  return {
    requests: trials.length,
    recalledSecondTime: share(
      trials,
      ({ first, second }) => second.via === "recall" && second.tools === first.tools,
    ),
    firstTimeMs: median(trials.map(({ first }) => first.ms)),
    secondTimeMs: median(trials.map(({ second }) => second.ms)),
    secondTimeRatio: median(trials.map(({ first, second }) => second.ms / first.ms)),
  };
}

async function fill(scope: BenchScope, store: MemoryStore, size: number): Promise<Float32Array[]> {
  const real = await (await scope.models.embedder()).embed(FACTS.slice(0, EMBEDDED), scope.signal);
  const chance = createChance(1);
  const vectors = Array.from({ length: size }, (_, index) => {
    const own = real[index % EMBEDDED] as Float32Array;
    const [other, weight] = [
      chance.pick(real) as Float32Array,
      index < EMBEDDED ? 0 : chance.between(0.3, 1),
    ];
    const mixed = own.map((value, at) => value + weight * (other[at] as number));
    const length = Math.sqrt(dot(mixed, mixed));
    return mixed.map((value) => value / length);
  });
  const at = Date.now() - 86_400_000;
  await store.put(
    vectors.map((_, index) => ({
      kind: "fact",
      owner: PERSON,
      key: `${index}`,
      text: FACTS[index % EMBEDDED] ?? "",
      data: {},
      at,
    })),
  );
  await store.index(
    scope.models.chosen.embedder ?? "",
    new Map(vectors.map((vector, index) => [index + 1, vector])),
  );
  return vectors;
}

async function atSize(scope: BenchScope, store: MemoryStore, size: number) {
  const vectors = await fill(scope, store, size);
  const { search } = openMemory(scope.config, scope.models, store);
  const timed = async (question: string) => {
    const startMs = performance.now();
    const [best] = await search(question, { kinds: ["fact", "talk"], owner: PERSON }, 12);
    return { question, ms: performance.now() - startMs, score: best?.score ?? 0 };
  };
  const firstMs = (await timed("warm")).ms;
  const lookups: Awaited<ReturnType<typeof timed>>[] = [];
  for (const question of [...QUESTIONS, ...QUESTIONS]) lookups.push(await timed(question));
  const asked = await (await scope.models.embedder()).embed(QUESTIONS, scope.signal);
  const exact = asked.map((query) => vectors.reduce((best, vector) => Math.max(best, dot(vector, query)), 0));

  const letters: number[] = [];
  const brain = {
    async *think(
      _: unknown,
      input: AsyncIterable<{ type: string; id?: string; context?: readonly string[] }>,
    ) {
      for await (const { type, id = "", context = [] } of input) {
        if (type === "turn") letters.push(context.join("\n").length);
        if (type === "turn") yield { id, type: "done" as const };
      }
    },
  };
  const { session } = await startRobot({
    ...scope,
    config: settingsOf(scope),
    store,
    brain,
    clock: createRealClock(),
    hears: false,
    speaks: false,
  });
  await session.clock.sleep(1000);
  for (const question of QUESTIONS) {
    session.tell(question);
    await session.idle();
  }
  await session.stop();
  for (const lookup of lookups) scope.record({ size, ...lookup });
  return {
    lookupMs: median(lookups.map(({ ms }) => ms)),
    lookupP95Ms: quantile(
      lookups.map(({ ms }) => ms),
      0.95,
    ),
    firstLookupMs: firstMs,
    foundTheBest: share(
      exact.keys().toArray(),
      (index) => (lookups[index]?.score ?? 0) >= (exact[index] ?? 1) - 0.01,
    ),
    contextLetters: Math.max(...letters),
    contextLettersLeast: Math.min(...letters),
  };
}

export const memory: Benchmark = {
  about: "look-ups and the prompt with 1,000 and 100,000 memories, and a request's second time",
  async run(scope) {
    const folder = mkdtempSync(join(tmpdir(), "rapport-memory-"));
    const storeOf = (name: string | number): MemoryStore =>
      openStores(join(folder, `${name}.sqlite`)).memories;
    try {
      const again = await secondTimes(scope, storeOf("plans"));
      const [few, many] = [
        await atSize(scope, storeOf("few"), SIZES[0] as number),
        await atSize(scope, storeOf("many"), SIZES[1] as number),
      ];
      return {
        lookupMs: many.lookupMs,
        promptGrowth: many.contextLetters / few.contextLetters,
        ...again,
        few,
        many,
      };
    } finally {
      rmSync(folder, { recursive: true, force: true });
    }
  },
};
