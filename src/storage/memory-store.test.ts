import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { createChance } from "../math/chance.ts";
import { dot } from "../math/numbers.ts";
import { createDatabase } from "./database.ts";
import { createMemoryStore } from "./memory-store.ts";

const newFile = () => join(mkdtempSync(join(process.env.RAPPORT_HOME ?? "", "store-")), "rapport.sqlite");
const fact = (owner: string, text: string) =>
  ({ kind: "fact", owner, key: text, text, data: {}, at: 1 }) as const;

test("a search finds what a full comparison would, among one owner's, and sees another process's changes", () => {
  const file = newFile();
  const [writer, reader] = [createMemoryStore(createDatabase(file)), createMemoryStore(createDatabase(file))];
  const chance = createChance(1);
  const unit = (around = new Float32Array(96)) => {
    const vector = around.map((value) => value + chance.between(-0.15, 0.15));
    return vector.map((value) => value / Math.hypot(...vector));
  };
  const vectors = new Map(Array.from({ length: 3000 }, (_, index) => [index + 1, unit()]));
  writer.put([...vectors.keys()].map((id) => fact(id % 10 ? "Ada" : "Ben", `fact ${id}`)));
  writer.index("m", vectors);
  const nearest = (vector: Float32Array) =>
    reader.nearest("m", vector, { kinds: ["fact"], owner: "ada" }, 1)[0];

  for (const id of [1, 777, 2999]) {
    const query = unit(vectors.get(id));
    expect(nearest(query)).toMatchObject({ id, score: expect.closeTo(dot(query, vectors.get(id) ?? []), 2) });
  }
  expect(nearest(vectors.get(10) as Float32Array)?.owner).toBe("Ada");
  writer.remove([777]);
  expect(nearest(vectors.get(777) as Float32Array)?.id).not.toBe(777);
  writer.put([fact("Ada", "again")]);
  expect(reader.unindexed("m", 0, 9)).toMatchObject([{ text: "again" }]);
  writer.index("m", new Map([[3001, vectors.get(777) as Float32Array]]));
  expect(nearest(vectors.get(777) as Float32Array)?.text).toBe("again");
  expect(reader.nearest("another", unit(), { kinds: ["fact"] }, 1)).toEqual([]);
});

test("a kill during a write loses nothing that was confirmed", async () => {
  const file = newFile();
  const module = (name: string) => JSON.stringify(new URL(name, import.meta.url).href);
  const program = `
    import { writeSync } from "node:fs";
    import { createDatabase } from ${module("database.ts")};
    import { createMemoryStore } from ${module("memory-store.ts")};
    const store = createMemoryStore(createDatabase(process.argv[1]));
    for (let n = 0; ; n++) {
      const keys = Array.from({ length: 20 }, (_, i) => [process.pid, n, i].join("-"));
      store.put(keys.map((key) => ({ kind: "fact", owner: "", key, text: key.repeat(40), data: {}, at: n })));
      writeSync(1, keys.join("\\n") + "\\n");
    }`;
  const confirmed: string[] = [];
  for (const lines of [20, 100, 300, 700]) {
    const child = spawn(process.execPath, ["--input-type=module", "-e", program, file], {
      stdio: ["ignore", "pipe", "ignore"],
    });
    let printed = "";
    child.stdout.on("data", (text) => {
      printed += text;
      if (printed.split("\n").length > lines) child.kill("SIGKILL");
    });
    await once(child, "close");
    confirmed.push(...printed.split("\n").slice(0, -1));
  }
  const kept = createMemoryStore(createDatabase(file)).list({ kinds: ["fact"] }, -1);
  expect(confirmed.length).toBeGreaterThan(1000);
  expect(new Set(confirmed).difference(new Set(kept.map(({ key }) => key))).size).toBe(0);
  expect(kept.length % 20).toBe(0);
});
