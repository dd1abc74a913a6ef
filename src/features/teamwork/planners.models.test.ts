import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { parse } from "yaml";
import { playEpisode, withoutLanguageModel } from "../../../bench/episode.ts";
import { startBare } from "../../../test/support/arm.ts";
import { scratchFile, startTeam } from "../../../test/support/team.ts";
import { configOf, loadConfig } from "../../app/config.ts";
import { createModels } from "../../setup/models.ts";
import { WORKBENCH_FILE } from "../arm/skill-files.ts";
import { SHIPPED_WEIGHTS, tunedPlanner } from "./tuned-planner.ts";

const ORDER = { first: "aspirin", second: "naproxen" };

test("V3 plans the order, and from the arm's feedback gives a slipping bottle to the person", async () => {
  const { session, all, until } = await startBare({
    arm: { skills: "workbench", whenUnsure: "replan" },
    team: { variant: "v3", seed: 3 },
  });
  session.timeline.publish("board.played", { disturb: "slippery" });
  session.call("fill_order", ORDER);
  await until(() => all("plan.briefed").length === 1);
  expect(all("plan.changed").at(-1)).toMatchObject({ by: "model", steps: { length: 8 } });
  await until(() => all("plan.briefed").length === 2);
  const { object } = all("plan.briefed")[1].doubted;
  const plan = all("plan.changed").at(-1);
  expect(plan).toMatchObject({ by: "model", why: "failure" });
  expect(plan?.steps).toContainEqual(expect.objectContaining({ verb: "pick", object, role: "human" }));
});

test("V2 on a server is sent the observation, and its plan is checked like any other", async () => {
  const bodies = [];
  const server = createServer(async (request, response) => {
    bodies.push(JSON.parse(await text(request)));
    const chunk = {
      choices: [
        {
          index: 0,
          delta: { content: "arm fine\nrobot label aspirin labelling-station -" },
          finish_reason: "stop",
        },
      ],
    };
    response
      .writeHead(200, { "content-type": "text/event-stream" })
      .end(`data: ${JSON.stringify(chunk)}\n\ndata: [DONE]\n\n`);
  }).listen(0, "127.0.0.1");
  onTestFinished(() => void server.close());
  await once(server, "listening");
  const brain = { server: { url: `http://127.0.0.1:${server.address().port}/v1`, model: "chat" } };
  const team = { task: "medication", variant: "v2", serverModel: "tuned", planMs: 60_000 };
  const { session, clock } = await startBare({ brain, team });
  const briefed = new Promise((resolve) =>
    session.timeline.on("plan.briefed", resolve, new AbortController().signal),
  );
  session.call("fill_order", ORDER);
  await clock.hold(briefed);
  expect(bodies[0].model).toBe("tuned");
  expect(bodies[0].messages.at(-1).content).toContain("at shelf-1: aspirin, metformin, metoprolol");
  expect(session.timeline.latest("plan.changed")?.data).toMatchObject({
    by: "search",
    modelFault: expect.stringContaining("beyond whom"),
  });

  const over = new AbortController();
  const config = configOf({ brain: { server: { ...brain.server, images: true } }, team });
  const planner = await tunedPlanner(config, createModels(config, over));
  const url = "data:image/jpeg;base64,AAAA";
  await planner.write(
    { observation: "goal: tea", stepsAfter: () => [], images: [{ label: "desk", url }] },
    over.signal,
  );
  expect(planner.sees).toBe(true);
  expect(JSON.stringify(bodies[1].messages)).toContain(url);
});

test("a skill with examples is asked for in words, announced, and done", async () => {
  const over = new AbortController();
  onTestFinished(() => over.abort());
  const models = withoutLanguageModel(createModels(await loadConfig(), { signal: over.signal }));
  const { skills } = parse(readFileSync(WORKBENCH_FILE, "utf8"), { merge: true });
  const sequence = {
    name: "shift",
    steps: ["pick_up", "put_down"],
    description: "Shift a thing",
    examples: ["shift [the cup](object) to [the tray](target)"],
    say: "I'll shift {object}.",
  };
  const own = skills.map((skill) => ({ ...skill, weights: join(SHIPPED_WEIGHTS, "policy.safetensors") }));
  const file = scratchFile("skills.yaml", JSON.stringify({ skills: own, sequences: [sequence] }));
  const { ask, whereIs } = await startTeam(models, { arm: { skills: file, whenUnsure: "continue" } });
  expect(await ask("shift the naproxen to the ready area", 15_000)).toContain("I'll shift the naproxen.");
  expect(whereIs("naproxen")).toBe("ready-area");
});

test.each([1, 2, 3])(
  "a simulated partner and the arms fill an order on the workbench (seed %i)",
  async (seed) => {
    const over = new AbortController();
    onTestFinished(() => over.abort());
    const config = await loadConfig();
    const models = withoutLanguageModel(createModels(config, { signal: over.signal }));
    const arm = { ...config.arm, skills: "workbench" };
    const episode = await playEpisode({ ...config, preset: "teammate", arm }, models, {
      task: "medication",
      seed,
      planMs: 0,
    });
    expect(episode).toMatchObject({ success: true, wrongMedicine: 0 });
    expect(
      episode.events.filter(({ topic, data }) => topic === "run.ended" && data.tool === "put_down").length,
    ).toBeGreaterThan(0);
  },
);
