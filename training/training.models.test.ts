import { execFile } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { describe, expect, onTestFinished, test } from "vitest";
import { loadConfig } from "../src/app/config.ts";
import { feature as teamwork } from "../src/features/teamwork/index.ts";
import { preferenceOf } from "../src/features/teamwork/preferences.ts";
import { SHIPPED_WEIGHTS } from "../src/features/teamwork/tuned-planner.ts";
import { renderSvg } from "../src/io/image-file.ts";
import { importRuntime } from "../src/io/runtimes.ts";
import { ggufOf } from "../src/models/llama/model-file.ts";
import { baseOf } from "../src/models/planner/planner.ts";
import { createModels } from "../src/setup/models.ts";
import { lacksPython, PYTHON, startBare, TRAINING } from "../test/support/arm.ts";
import { scratchFile } from "../test/support/team.ts";
import { pairOf } from "./labels.ts";

const run = (program: string, script: string, ...args: string[]) =>
  promisify(execFile)(program, [join(TRAINING, script), ...args], {
    env: { ...process.env, OMP_NUM_THREADS: "1" },
  });

const linesOf = (rows: object[]): string => rows.map((row) => JSON.stringify(row)).join("\n");

describe.skipIf(lacksPython())("the training commands", () => {
  test("demonstrations become a policy that reaches for a bottle", async () => {
    const [data, weights] = [scratchFile("policy.jsonl"), scratchFile("policy.safetensors")];
    await run(process.execPath, "dataset.ts", "policy", data, "--episodes", "25");
    await run(PYTHON, "train_policy.py", data, weights, "--steps", "300");
    const skill = {
      name: "pick_up",
      weights,
      actions: "poses",
      every: 2,
      samples: 8,
      holds: "after",
      success: "detector",
      timeoutMs: 4000,
    };
    const skills = scratchFile("skills.yaml", JSON.stringify({ skills: [skill] }));
    const { session, features, chunks } = await startBare({ arm: { skills } });
    const [x, y] = features.of(teamwork).body.truly("ibuprofen");
    await session.call("pick_up", { object: "ibuprofen" }).done;
    const offs = chunks().map(({ path: [[toolX, toolY]] }) => Math.hypot(toolX - x, toolY - y));
    expect(offs[0]).toBeGreaterThan(0.2);
    expect(Math.min(...offs)).toBeLessThan(0.03);
    await expect(run(PYTHON, "train_policy.py", skills, weights)).rejects.toMatchObject({
      code: 2,
      stderr: expect.stringContaining("no policy data set"),
    });
  });

  test("what the agent's adapter learns in PyTorch, the model writes in llama.cpp", async () => {
    const over = new AbortController();
    onTestFinished(() => over.abort());
    const { hub } = createModels(await loadConfig(), { signal: over.signal }).setup;
    const base = "HuggingFaceTB/SmolLM2-135M-Instruct";
    const modelPath = await ggufOf(base, hub);
    const folder = dirname(await hub.file(base, "config.json"));
    const lines = ['zip => request fetch(object="kelp")', 'zap => question describe(object="oboe")'];
    const examples = scratchFile(
      "own.txt",
      ["robot: home", "scene: The oboe is on the bed.", ...lines].join("\n"),
    );
    const [data, lora] = ["agent.jsonl", "agent.gguf"].map((name) => join(dirname(examples), name));
    await run(
      process.execPath,
      "dataset.ts",
      "agent",
      data,
      "--dialogues",
      dirname(examples),
      "--base",
      base,
    );
    const [header, whole] = readFileSync(data, "utf8").trim().split("\n").map(JSON.parse);
    // The tools would take longer to read than all the rest.
    const row = { ...whole, opening: whole.opening.slice(0, 20), scene: whole.scene.slice(-8) };
    writeFileSync(data, linesOf([header, row]));
    await run(PYTHON, "train_agent.py", data, lora, "--base", folder, "--epochs", "50", "--rate", "2e-3");

    const llama = await (await importRuntime("node-llama-cpp")).getLlama({ build: "never", gpu: false });
    const model = await llama.loadModel({ modelPath });
    onTestFinished(() => model.dispose());
    const sequence = (await model.createContext({ contextSize: 256, threads: 1, lora })).getSequence();
    for (const { prompt, reply } of row.examples) {
      await sequence.clearHistory();
      const written = [];
      for await (const token of sequence.evaluate([...row.opening, ...row.scene, ...prompt]))
        if (written.push(token) > reply.length) break;
      expect(model.detokenize(written)).toBe(model.detokenize(reply));
    }
  });

  test("what a planner and its head learn in PyTorch, from examples and then from redirects, they write in the runtime", async () => {
    const over = new AbortController();
    onTestFinished(() => over.abort());
    const models = createModels(await loadConfig(), { signal: over.signal });
    const data = scratchFile("planner.jsonl");
    const [base, out, further] = ["base", "out", "further"].map((name) => join(dirname(data), name));
    await run(
      PYTHON,
      "../test/support/tiny_llama.py",
      await models.setup.hub.file(await baseOf(SHIPPED_WEIGHTS), "tokenizer.json"),
      base,
    );

    const feedbackOf = (value: number) => [
      {
        skill: "",
        arm: "",
        progress: 0.5,
        path: [],
        uncertainty: { by: "entropy" as const, value, threshold: 0 },
      },
    ];
    const cases = ["pot", "pot-2"].flatMap((target) =>
      [-1, 1].map((value) => ({
        request: {
          observation: `goal: ${target}`,
          feedback: feedbackOf(value),
          images: [],
          stepsAfter: () =>
            ["robot add", "human add", "robot take"].flatMap((start) => [
              `${start} onion box pot`,
              `${start} onion box pot-2`,
            ]),
        },
        pair: pairOf(
          `goal: ${target}`,
          value > 0 ? "failing" : "fine",
          [`${value > 0 ? "human" : "robot"} add onion box ${target}`],
          feedbackOf(value),
        ),
      })),
    );
    writeFileSync(data, linesOf([{ version: 1, kind: "planner" }, ...cases.map(({ pair }) => pair)]));
    await run(
      PYTHON,
      "train_planner.py",
      data,
      out,
      "--base",
      base,
      "--steps",
      "300",
      "--batch",
      "8",
      "--rank",
      "8",
    );
    await run(PYTHON, "train_head.py", data, out, "--steps", "150", "--batch", "8");
    expect(JSON.parse(readFileSync(join(out, "planner.json"), "utf8"))).toEqual({ version: 1, base });

    async function replies(isGrounded: boolean, folder = out) {
      const planner = await models.planner(folder, isGrounded);
      return Promise.all(cases.map(({ request }) => planner.write(request, over.signal)));
    }
    expect(await replies(true)).toEqual(cases.map(({ pair }) => pair.reply));
    const blind = await replies(false);
    expect([blind[0], blind[2]]).toEqual([blind[1], blind[3]]);
    expect(blind.map((reply) => reply.split(" ").at(-1))).toEqual(["pot", "pot", "pot-2", "pot-2"]);

    const call = { state: "", words: "", chosen: { verb: "take" }, rejected: { verb: "add" } };
    const briefing = {
      observation: "goal: pot",
      steps: ["robot take onion box pot"],
      replaced: ["robot add onion box pot"],
    };
    const pairs = scratchFile("pairs.jsonl", linesOf([call, { ...call, briefing }].map(preferenceOf)));
    const { stdout } = await run(
      PYTHON,
      "train_preferences.py",
      pairs,
      out,
      further,
      "--steps",
      "20",
      "--rate",
      "2e-3",
    );
    expect(stdout).toContain("1 of 2 redirects");
    const [, before, after] = /(\S+) before, (\S+) after/.exec(stdout).map(Number);
    expect(before).toBeLessThan(0);
    expect(after).toBeGreaterThan(0);
    expect((await replies(false, further))[0]).toBe("arm fine\nrobot take onion box pot");
    expect((await replies(true, further))[0]).toBe("arm fine\nrobot take onion box pot");
  });

  test("a planner that is fine-tuned on pictures reads them in the runtime", async () => {
    const over = new AbortController();
    onTestFinished(() => over.abort());
    const models = createModels(await loadConfig(), { signal: over.signal });
    const data = scratchFile("planner.jsonl");
    const [base, out] = ["base", "out"].map((name) => join(dirname(data), name));
    await run(PYTHON, "../test/support/tiny_vlm.py", base);

    // Only the picture tells which pot is meant.
    const steps = ["robot add onion box left", "robot add onion box right", "human add onion box left"];
    const pictures = await Promise.all(
      [0, 40].map((x) =>
        renderSvg(`<svg width="80" height="60"><rect x="${x}" width="40" height="60" fill="orange"/></svg>`),
      ),
    );
    const rows = steps.map((step, at) => ({
      ...pairOf("goal: soup", "fine", [step]),
      picture: pictures[at],
    }));
    writeFileSync(data, linesOf([{ version: 1, kind: "planner" }, ...rows]));
    await run(PYTHON, "train_vlm_planner.py", data, out, "--base", base, "--steps", "150", "--rate", "5e-3");

    const planner = await models.planner(out, false);
    expect(planner.sees).toBe(true);
    for (const { observation, picture, reply } of rows) {
      const images = picture ? [{ label: "", url: picture }] : [];
      expect(await planner.write({ observation, images, stepsAfter: () => steps }, over.signal)).toBe(reply);
    }
    await expect(models.planner(out, true)).rejects.toThrow("Set team.variant to v2");
  });
});
