import { expect, test } from "vitest";
import { loadTask } from "../src/features/teamwork/task-files.ts";
import { createChance } from "../src/math/chance.ts";
import { renderTable } from "./pictures.ts";
import { scenarioOf } from "./scenarios.ts";

test("a simulated moment's picture shows each fact that can be seen, and no other", async () => {
  const { table } = await loadTask("medication");
  const start = table.things.map(({ id, at }) => [`${id}.at`, at]);
  const render = (...changes) => renderTable(table, new Map([...start, ...changes]), true, createChance(1));
  const changes = [
    ["aspirin.at", "ready-area"],
    ["aspirin.at", "tabletop"],
    ["aspirin.at", "robot"],
    ["aspirin.at", "person"],
    ["aspirin.labelled", true],
    ["aspirin.fallen", true],
    ["aspirin.hidden", true],
  ];
  const pictures = [await render(), ...(await Promise.all(changes.map((change) => render(change))))];
  expect(new Set(pictures).size).toBe(pictures.length);
  expect(await render(["aspirin.checked", "yes"])).toBe(pictures[0]);
});

test.each(["medication", "cooking"])("a moment of %s has the same picture each time", async (name) => {
  const task = await loadTask(name);
  const [one, again, other] = await Promise.all(
    [1, 1, 2].map((seed) => scenarioOf(task, "train", seed).render()),
  );
  expect(again).toBe(one);
  expect(other).not.toBe(one);
});
