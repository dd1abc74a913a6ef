import { expect, test } from "vitest";
import { scorePlan } from "../bench/plan-scores.ts";
import { replyOf } from "../src/features/teamwork/observation.ts";
import { stepLine, stepsAfter } from "../src/features/teamwork/proposal.ts";
import { loadTask } from "../src/features/teamwork/task-files.ts";
import { createChance } from "../src/math/chance.ts";
import { layoutOf } from "./layouts.ts";
import { type Scenario, scenarioOf, wordingsOf } from "./scenarios.ts";

const task = await loadTask("medication");
const cooking = await loadTask("cooking");
const chunk = { skill: "", arm: "", progress: 0, path: [], ms: 0, noticed: ["fallen"] };
const linesOf = ({ steps }: Scenario) => steps.map(({ role, move }) => stepLine(role, move));

test("no layout or wording of the tests is in training", () => {
  const chance = createChance(1);
  const layouts = (split) =>
    new Set(
      Array.from({ length: 3000 }, () =>
        layoutOf(task, split, chance)
          .things.map(({ id, at }) => `${id} ${at}`)
          .sort()
          .join(),
      ),
    );
  expect([...layouts("test").intersection(layouts("train"))]).toEqual([]);
  for (const one of [task, cooking]) {
    expect(wordingsOf(one, "test").length).toBeGreaterThan(9);
    expect(wordingsOf(one, "test").filter((text) => wordingsOf(one, "train").includes(text))).toEqual([]);
  }
});

test("each step of a reference plan is among those that a planner may write, and a later one is not", () => {
  for (let seed = 0; seed < 30; seed++) {
    const scenario = scenarioOf(seed % 2 ? task : cooking, "test", seed);
    const lines = linesOf(scenario);
    for (const [at, line] of lines.entries())
      expect(stepsAfter(replyOf("fine", lines.slice(0, at)), scenario.brief)).toContain(line);
    if (lines.at(-1).includes(" serve ") && lines.some((line) => line.includes(" plate ")))
      expect(stepsAfter("arm fine", scenario.brief)).not.toContain(lines.at(-1));
  }
});

test("every reference plan scores full marks, and gives a failing step to the person", () => {
  for (let seed = 0; seed < 60; seed++) {
    const rollout = [undefined, { success: true, chunks: [chunk] }, { success: false, chunks: [chunk] }][
      seed % 3
    ];
    const scenario = scenarioOf(task, "test", seed, rollout) as Scenario;
    const score = scorePlan(replyOf(scenario.verdict, linesOf(scenario)), scenario);
    expect(score).toMatchObject({
      decomposed: true,
      validRoles: score.steps,
      falseClaims: 0,
      saysFailing: seed % 3 === 2,
    });
    const { doubted } = scenario.brief;
    if (doubted) expect(linesOf(scenario)).toContain(stepLine(rollout?.success ? "robot" : "human", doubted));
  }
});

test("a plan loses marks for a missing step, a wrong role, a wrong place and a wrong verdict", () => {
  const scenarios = Array.from(
    { length: 30 },
    (_, seed) => scenarioOf(task, "test", seed, { success: true, chunks: [chunk] }) as Scenario,
  );
  const scenario = scenarios.find(
    ({ steps }) => steps.length === 8 && steps[0]?.role === "robot",
  ) as Scenario;
  const reply = replyOf("fine", linesOf(scenario));
  const score = (text: string) => scorePlan(text, scenario);
  expect(score(reply.slice(0, reply.lastIndexOf("\n")))).toMatchObject({ decomposed: false, falseClaims: 0 });
  expect(score(reply.replace("human label", "robot label"))).toMatchObject({
    decomposed: true,
    validRoles: 7,
    falseClaims: 1,
  });
  expect(score(reply.replace(/shelf-\d/, "ready-area")).decomposed).toBe(false);
  expect(score(reply.replace("fine", "failing")).falseClaims).toBe(1);
  expect(score("I would love to help.")).toMatchObject({ decomposed: false, steps: 0, claims: 0 });
});
