import { startRobot } from "../../src/app/robot.ts";
import type { LanguageModel } from "../../src/contracts/language-model.ts";
import { ModelCrashed } from "../../src/contracts/models.ts";
import { createVirtualClock } from "../../src/core/clock.ts";
import { InputError } from "../../src/core/errors.ts";
import { createChance } from "../../src/math/chance.ts";
import { openStores } from "../../src/storage/stores.ts";
import type { BenchScope } from "../benchmark.ts";
import { familyMb, figuresOf, type Sample } from "./growth.ts";
import { comesToRest, stop, watchOpen } from "./ledger.ts";
import { yardstickMs } from "./machine.ts";

/** Each round leaves the home as it found it. `#` becomes the turn's number, so that memory keeps filling. */
const LINES = [
  "Go to the kitchen.",
  "I once read a story about ship number # and its crew.",
  "Put the apple on the table.",
  "What did I tell you about the ship?",
  "Turn on the lamp.",
  "Remember that locker # is mine.",
  "Put the apple on the counter.",
  "What time is it?",
  "Turn off the lamp.",
  "Why do you think that I like the number # so much?",
];
const FAULT_SHARE = 0.2;
const BETWEEN_MS = 3000;
const MEMORY_SAMPLES = 200;
const MOST_HANGS = 3;
const YEAR_MS = 365 * 86_400_000;

/** The real session, simulator, recall, embedder and memory. Only the language model is scripted. */
export async function soakVirtual({ config, models, signal, record }: BenchScope, turns: number) {
  const random = createChance(1).next;
  const clock = createVirtualClock();
  const broken: { model?: Error; disk?: boolean } = {};
  let originMs = Date.now();
  const model: LanguageModel = {
    async *reply() {
      yield { type: "text", text: "That is good to know. " };
      if (broken.model) throw broken.model;
      yield { type: "text", text: "Tell me more." };
    },
  };
  const { memories } = openStores();
  const store: typeof memories = {
    ...memories,
    put: (some) =>
      broken.disk ? Promise.reject(new InputError("database or disk is full")) : memories.put(some),
  };
  const { session, simulator } = await startRobot({
    config,
    clock,
    store,
    seed: 1,
    simulated: true,
    hears: false,
    speaks: false,
    models: { ...models, language: async () => model },
    date: () => originMs + clock.now(),
  });
  const { timeline } = session;
  const countOpen = watchOpen(session, signal);

  /** These are set up before a turn, which must still be answered. */
  const before: Record<string, () => unknown> = {
    crash: () => Object.assign(broken, { model: new ModelCrashed("The process was killed.") }),
    error: () => Object.assign(broken, { model: new Error("The server gave an error.") }),
    disk: () => Object.assign(broken, { disk: true }),
    slip: () => simulator.fail(random() < 0.5 ? "pick" : "go", 1),
    date() {
      originMs += (2 * random() - 1) * YEAR_MS;
    },
  };
  /** These strike at a random moment of it. */
  const during: Record<string, () => unknown> = {
    halt: () => session.halt(),
    cancel: () => session.cancel(),
    interrupt: () => session.interrupt(),
    stop: () => session.tell("Stop."),
    redirect: () => session.tell("No, go to the bedroom instead."),
    operator: () => session.call("turn", { direction: "left" }),
    microphone: () => timeline.publish("fault", { part: "microphone", message: "Gone.", lost: "microphone" }),
  };
  const names = Object.keys({ ...before, ...during });

  const [memory, latency, yardstick]: [Sample[], Sample[], Sample[]] = [[], [], []];
  const count = { turns: 0, faults: 0, hangs: 0, unanswered: 0 };
  let spokeAt: number | undefined;
  const hear = (): void => {
    spokeAt ??= performance.now();
  };
  timeline.on("voice.clause", hear, signal);

  for (; count.turns < turns && count.hangs < MOST_HANGS; count.turns++) {
    const progress = count.turns / turns;
    const line = LINES[count.turns % LINES.length] as string;
    const fault = random() < FAULT_SHARE ? (names[Math.floor(random() * names.length)] as string) : "";
    before[fault]?.();
    spokeAt = undefined;
    const toldAt = performance.now();
    session.tell(line.replace("#", `${count.turns}`));
    if (during[fault]) await clock.sleep(random() ** 3 * 10_000).then(during[fault]);
    const hung = !(await comesToRest(session));
    const ms = spokeAt === undefined ? undefined : spokeAt - toldAt;
    if (hung) session.cancel();
    session.reset();
    broken.model = broken.disk = undefined;
    if (!hung) await clock.sleep(BETWEEN_MS);

    count.faults += Number(fault !== "");
    count.hangs += Number(hung);
    count.unanswered += Number(ms === undefined && !during[fault]);
    if (ms !== undefined && !fault) latency.push({ progress, kind: line, value: ms });
    yardstick.push({ progress, value: yardstickMs() });
    const mb = count.turns % Math.ceil(turns / MEMORY_SAMPLES) ? undefined : await clock.hold(familyMb());
    if (mb) memory.push({ progress, value: mb });
    record({
      part: "virtual",
      turn: count.turns,
      line,
      fault,
      hung,
      ms,
      mb,
      yardstickMs: yardstick.at(-1)?.value,
    });
  }
  await comesToRest(session);
  count.unanswered += countOpen();
  await stop(session);
  return { ...count, ...figuresOf(memory, latency, yardstick) };
}
