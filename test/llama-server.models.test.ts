import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { createVirtualClock, defineTool, startSession, z } from "rapport";
import { expect, onTestFinished, test } from "vitest";
import { cacheFolder } from "../src/io/folders.ts";
import { createHub } from "../src/models/hub.ts";
import { ggufOf } from "../src/models/llama/model-file.ts";

const SERVER = process.env.LLAMA_SERVER ?? "llama-server";
const missing = spawnSync(SERVER, ["--version"]).status !== 0;
if (missing)
  process.stderr.write("Skipped. This test needs llama.cpp's llama-server on PATH or in LLAMA_SERVER.\n");

async function freePort(): Promise<number> {
  const probe = createServer();
  await once(probe.listen(0, "127.0.0.1"), "listening");
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), "close");
  return port;
}

test.skipIf(missing)(
  "the brain works through llama.cpp's own server, with calls and their results in the history",
  async () => {
    const hub = createHub({ cache: cacheFolder(), signal: new AbortController().signal });
    const model = await ggufOf("HuggingFaceTB/SmolLM2-360M-Instruct", hub);
    const port = await freePort();
    const flags = [
      "--port",
      `${port}`,
      "--chat-template",
      "chatml",
      "-c",
      "2048",
      "-n",
      "48",
      "-np",
      "1",
      "-fa",
      "off",
    ];
    const server = spawn(SERVER, ["-m", model, "--host", "127.0.0.1", ...flags], { stdio: "ignore" });
    onTestFinished(() => void server.kill("SIGKILL"));
    const url = `http://127.0.0.1:${port}/v1`;
    await expect
      .poll(
        () =>
          fetch(`${url}/health`).then(
            ({ ok }) => ok,
            () => false,
          ),
        { timeout: 60_000 },
      )
      .toBe(true);

    const beep = defineTool({
      name: "beep",
      description: "Beep once",
      input: z.object({}),
      claims: [],
      examples: ["beep"],
      run: async () => "I have beeped.",
    });
    const session = await startSession({
      body: { name: "buzzer", fullDuplex: true, tools: [beep], halt() {} },
      config: { brain: { server: { url, model: "smol" } } },
      clock: createVirtualClock(),
    });
    onTestFinished(() => session.stop());
    for (const text of ["Hello!", "beep", "Thank you."]) {
      session.tell(text);
      await session.idle();
    }

    const all = <T extends "fault" | "voice.ended" | "reply.decided">(topic: T) =>
      session.timeline.between(topic, 0, Infinity).map(({ data }) => data);
    expect(all("fault")).toEqual([]);
    // What so small a model says is its own affair. What counts is that the server took each request and was heard.
    const words = expect.stringMatching(/\w/);
    expect(all("voice.ended").map(({ heard }) => heard)).toEqual([words, "I have beeped.", words]);
    expect(all("reply.decided").map(({ via }) => via)).toEqual(["model", "recall", "model"]);
  },
);
