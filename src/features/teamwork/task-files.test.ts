import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { loadTask } from "./task-files.ts";

const folder = mkdtempSync(join(tmpdir(), "rapport-task-"));
const medication = readFileSync(new URL("../../../tasks/medication.yaml", import.meta.url), "utf8");
afterAll(() => rmSync(folder, { recursive: true }));

function load(text: string) {
  writeFileSync(join(folder, "mine.yaml"), text);
  return loadTask(join(folder, "mine.yaml"));
}

test("a task saved on Windows reads the same", async () => {
  expect(await load(`\uFEFF${medication.replaceAll("\n", "\r\n")}`)).toEqual(await loadTask("medication"));
});

test.each([
  ['"{first}.at = ready-area"', '"{frist}.at = ready-area"', "{frist} means nothing here"],
  ['"{object}.labelled = false"', "it is labelled", "must compare a fact"],
  ["constraint: verify_label", "constraint: weigh", "A constraint needs"],
  ["at: shelf-3 }", "at: shelf-9 }", 'There is no place "shelf-9"'],
  ["name: fill_order", "name: explain", "is the name of another tool"],
  ["version: 1", "version: 2", "version"],
])("with %s as %s, the mistake is named with its line", async (right, wrong, message) => {
  const failure = await load(medication.replace(right, wrong)).catch((error) => error.message);
  expect(failure).toContain(message);
  expect(failure).toMatch(/mine\.yaml:\d+/);
});

test("an unknown task lists those that ship", async () => {
  await expect(async () => loadTask("dishes")).rejects.toThrow("cooking, medication");
});
