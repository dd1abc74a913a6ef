import { execFileSync } from "node:child_process";
import { closeSync, constants, mkdtempSync, openSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { setImmediate } from "node:timers/promises";
import { expect, onTestFinished, test, vi } from "vitest";
import { UNDO_MS } from "../contracts/memory.ts";
import { openStores } from "./stores.ts";

const fact = (owner: string, text: string) =>
  ({ kind: "fact", owner, key: text, text, data: {}, at: 1 }) as const;

function open() {
  const file = join(mkdtempSync(join(process.env.RAPPORT_HOME ?? "", "stores-")), "rapport.sqlite");
  const stores = openStores(file);
  const all = () => stores.memories.list({ kinds: ["fact"] }, -1);
  return {
    file,
    stores,
    store: stores.memories,
    all,
    texts: async () => (await all()).map(({ text }) => text).sort(),
  };
}

test("a write waits for another program's lock while the main loop goes on", async () => {
  const { file, store, texts } = open();
  await store.put([fact("Ada", "first")]);
  const other = new DatabaseSync(file);
  other.exec("BEGIN; SELECT * FROM memories");
  const writing = store.put([fact("Ada", "second")]);
  // Only this loop can end the lock, so a write that held the loop would fail.
  await setImmediate();
  other.close();
  await writing;
  expect(await texts()).toEqual(["first", "second"]);
});

test("work behind a disk that does not answer fails, and is not done later", async () => {
  const [stuck, { store, texts }] = [open(), open()];
  await stuck.store.put([fact("Ada", "first")]);
  // SQLite waits in the system until this has a writer, as it would for a stalled disk.
  const pipe = `${stuck.file}-journal`;
  execFileSync("mkfifo", [pipe]);
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  onTestFinished(() => void vi.useRealTimers());
  const results = Promise.allSettled([stuck.all(), store.put([fact("Ada", "late")])]);
  vi.advanceTimersByTime(60_000);
  expect((await results).map(({ status }) => status)).toEqual(["rejected", "rejected"]);
  await expect(texts()).rejects.toThrow("does not answer");
  vi.useRealTimers();
  const writer = openSync(pipe, constants.O_RDWR);
  onTestFinished(() => closeSync(writer));
  expect(await vi.waitFor(texts, 10_000)).toEqual([]);
});

test("the check finds a page that no query has read", async () => {
  const { file, stores, store } = open();
  expect(await stores.check()).toBe(false);
  await store.put(Array.from({ length: 200 }, (_, n) => fact("Ada", `${n} `.repeat(50))));
  expect(await stores.check()).toBe(true);
  writeFileSync(file, readFileSync(file).fill(7, readFileSync(file).length - 4096));
  await expect(stores.check()).rejects.toThrow(/Restore it/);
});

test("a change is all or nothing, and changes are undone in turn", async () => {
  const { store, all, texts } = open();
  await store.put([fact("Ada", "a"), fact("Ada", "taken")]);
  const a = (await all()).filter(({ text }) => text === "a");
  expect(await store.change({ remove: a, add: [fact("Ada", "taken")], at: 1 })).toBeUndefined();
  expect(await store.change({ remove: a.map(({ id }) => ({ id, version: 2 })), at: 1 })).toBeUndefined();
  const first = await store.change({ remove: a, add: [fact("Ada", "b")], at: 1 });
  expect(await store.change({ remove: a, at: 1 })).toBeUndefined();
  const second = await store.change({ remove: (await all()).filter(({ text }) => text === "b"), at: 2 });
  const undone = [];
  for (const change of [first, second, first, first]) undone.push(await store.undo(change?.undo ?? 0));
  expect([undone, await texts()]).toEqual([
    [false, true, true, false],
    ["a", "taken"],
  ]);
});

test("what waits to be undone leaves the file with its person, or after a day", async () => {
  const { file, store, all } = open();
  await store.put([fact("Ada", "keeps bees"), fact("Ben", "sails boats")]);
  await store.change({ remove: await all(), at: 1000 });
  await store.erasePerson("ada");
  expect(readFileSync(file, "latin1")).not.toMatch(/bees|Ada/);
  await store.expire(UNDO_MS);
  expect(await store.undoable(9)).toMatchObject([{ text: "sails boats", count: 1, people: ["ben"] }]);
  await store.expire(UNDO_MS + 1000);
  expect(readFileSync(file, "latin1")).not.toContain("sails");
});
