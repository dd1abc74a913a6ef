import { describe, expect, it, onTestFinished } from "vitest";
import { configOf } from "../src/app/config.ts";
import { outflowsOf } from "../src/app/outflows.ts";
import { startRobot } from "../src/app/robot.ts";
import type { ModelRequest } from "../src/contracts/language-model.ts";
import { createVirtualClock } from "../src/core/clock.ts";
import { ownStages } from "../src/features/vision/settings.ts";
import type { Settings } from "../src/setup/config.ts";
import { createModels } from "../src/setup/models.ts";
import { withinPrivacy } from "../src/setup/privacy.ts";

const HOSTED = { url: "https://models.example/v1", model: "large" };

/** The real wiring, with a language model and a voice that say which settings they were loaded with. */
async function start(settings: Settings = {}) {
  const config = configOf({ ...settings, brain: { fallback: false, ...settings.brain } });
  const over = new AbortController();
  const requests: ModelRequest[] = [];
  const voiced: string[] = [];
  const { session } = await startRobot({
    config,
    clock: createVirtualClock(),
    hears: false,
    speaks: true,
    models: {
      ...createModels(config, { signal: over.signal }),
      embedder: async () => ({ embed: async (texts) => texts.map(() => Float32Array.of(0)) }),
      async language({ brain: { server } } = config) {
        if (server?.model === "missing") throw new Error("No such model.");
        return {
          async *reply(request) {
            requests.push(request);
            if (request.text === "sneak") yield { type: "call", tool: "nod", args: {} };
            else if (request.text === "drive") yield { type: "call", tool: "go", args: { target: "bed" } };
            else yield { type: "text", text: `This is ${server?.model ?? "local"}.` };
          },
        };
      },
      synthesiser: async ({ voice } = config) => ({
        remote: true,
        async synthesise() {
          voiced.push(`${voice.name} ${voice.speed}`);
          return { rate: 1000, samples: new Float32Array(500) };
        },
      }),
    },
  });
  onTestFinished(() => session.stop().finally(() => over.abort()));
  return {
    session,
    requests,
    voiced,
    view: () => session.timeline.latest("settings.changed")?.data,
    async ask(text: string) {
      session.tell(text);
      await session.idle();
      return session.timeline.latest("voice.ended")?.data.heard;
    },
  };
}

describe("while running", () => {
  it("changes the model, the prompt and the voice, and keeps the chat", async () => {
    const { session, ask, requests, voiced, view } = await start({ brain: { server: HOSTED } });
    expect(await ask("who are you")).toBe("This is large.");
    await session.configure({
      brain: { server: { model: "small" }, persona: "Be brief." },
      voice: { speed: 1.5 },
    });
    expect(await ask("and now")).toBe("This is small.");
    expect(requests[1]).toMatchObject({
      briefing: { persona: "Be brief." },
      history: [{ text: "who are you" }, { text: "This is large." }],
    });
    expect(voiced).toEqual(["en_US-ljspeech-medium 1", "en_US-ljspeech-medium 1.5"]);
    await session.configure({ brain: { persona: null } });
    expect(view()?.brain).toMatchObject({ name: "small", persona: expect.stringContaining("Rapport") });
  });

  it("lets the old brain finish its work", async () => {
    const { session } = await start();
    session.tell("bring me the book");
    await session.clock.sleep(2000);
    await session.configure({ brain: { server: HOSTED } });
    await session.idle();
    expect(session.timeline.latest("voice.ended")?.data.heard).toBe("Here you go.");
  });

  it("takes a tool from recall and the model, and leaves it to the operator", async () => {
    const { session, ask, requests } = await start();
    await session.configure({ tools: { off: ["nod"] } });
    await ask("nod");
    await ask("sneak");
    expect(requests[0]?.briefing.tools.map(({ name }) => name)).not.toContain("nod");
    expect(session.timeline.between("run.ended", 0, Infinity).map(({ data }) => data.tool)).not.toContain(
      "nod",
    );
    expect((await session.call("nod").done).status).toBe("succeeded");
  });

  it.each([
    [{ voice: { speed: 9 } }, /voice\.speed/],
    [{ limits: { maxSpeedMps: 3 } }, /"limits" cannot be changed while running/],
    [{ tools: { off: ["nodd"] } }, /Did you mean "nod"/],
    [{ brain: { server: { model: "missing" } }, voice: { speed: 2 } }, /No such model/],
    [{ language: "xx" }, /xx/],
  ])("refuses %j and changes nothing", async (change, error) => {
    const { session, ask, view } = await start({ brain: { server: HOSTED } });
    const before = view();
    await expect(session.configure(change as never)).rejects.toThrow(error);
    expect(view()).toBe(before);
    expect(await ask("who are you")).toBe("This is large.");
  });
});

describe("privacy", () => {
  it("keeps the scene, and then the words, from a hosted model", async () => {
    const { session, ask, requests, view } = await start({ brain: { server: HOSTED } });
    await ask("hello");
    await session.configure({ privacy: { scene: false } });
    await ask("hello");
    expect(requests.map(({ context }) => context.length > 0)).toEqual([true, false]);
    await session.configure({ privacy: { words: false } });
    expect(await ask("hello")).toBe("This is local.");
    expect(view()?.privacy.flatMap(({ to }) => to)).toEqual([]);
    expect(view()?.privacy.find(({ what }) => what === "words")?.wouldGoTo).toEqual(["models.example"]);
  });

  it("tells a hosted model nothing more of work that it began", async () => {
    const { session, requests } = await start({ brain: { server: HOSTED, recall: false } });
    session.tell("drive");
    await session.clock.sleep(2000);
    await session.configure({ privacy: { words: false } });
    await session.idle();
    expect(session.timeline.between("run.ended", 0, Infinity).at(-2)?.data).toMatchObject({
      tool: "go",
      outcome: { status: "cancelled" },
    });
    expect(requests).toHaveLength(1);
  });

  it.each(["audio", "words", "pictures"] as const)("with %s off, runs nothing that would send it", (what) => {
    for (const brain of [
      { server: { ...HOSTED, images: true } },
      { speech: { provider: "openai", url: "wss://live.example" } },
    ] as const) {
      const settings = {
        brain,
        hearing: { server: { url: "https://ears.example/v1", model: "m" } },
        voice: { server: { ...HOSTED, voice: "v" } },
      };
      expect(outflowsOf(withinPrivacy(configOf(settings)))[what]).not.toEqual([]);
      expect(outflowsOf(withinPrivacy(configOf({ ...settings, privacy: { [what]: false } })))[what]).toEqual(
        [],
      );
    }
  });

  it("with pictures off, runs no stage of vision on another machine", () => {
    const vision = { detector: "http://gpu.example/detect", captioner: "http://localhost/caption" };
    expect(outflowsOf(configOf({ vision })).pictures).toEqual(["gpu.example"]);
    expect(ownStages(configOf({ vision, privacy: { pictures: false } }))).toEqual({
      captioner: vision.captioner,
    });
  });

  it("counts nothing on this machine as leaving it", () => {
    const config = configOf({
      brain: { server: { url: "http://localhost:11434/v1", model: "m" } },
      privacy: { words: false },
    });
    expect(withinPrivacy(config).brain.server?.model).toBe("m");
    expect(Object.values(outflowsOf(config)).flat()).toEqual([]);
  });
});
