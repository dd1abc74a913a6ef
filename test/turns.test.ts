import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import type { Brain, BrainInput } from "../src/contracts/brain.ts";
import { ModelCrashed } from "../src/contracts/models.ts";
import { defineTool } from "../src/core/tool.ts";
import { call, startRig, words } from "./support/rig.ts";

const STORY =
  "Once upon a time there was a small robot. It lived in a flat by the sea. Every day it made the tea.";

describe("speculation", () => {
  test("a proposal is worked on, but nothing is heard and nothing moves until it is committed", async () => {
    const synthesised: string[] = [];
    const rig = await startRig({
      synthesiser: {
        async synthesise(text) {
          synthesised.push(text);
          return { samples: new Float32Array(8000), rate: 16_000 };
        },
      },
    });
    const turn = rig.spoken("take the book to the desk");
    rig.timeline.publish("turn.proposed", turn);
    await rig.clock.sleep(300);
    expect(synthesised).toContain("Taking the book to the desk.");
    expect(rig.all("turn.understood")).toEqual([{ id: turn.id }]);
    expect(rig.all("run.requested")).toEqual([]);

    rig.timeline.publish("turn.committed", turn);
    await rig.session.idle();
    expect(rig.simulator.whereIs().book).toBe("desk");
    expect(rig.all("turn.timed")).toMatchObject([{ totalMs: 300, stages: { holdMs: 300 } }]);
  });

  test("a retracted proposal leaves no trace, in the history either", async () => {
    const rig = await startRig();
    const turn = rig.spoken("bring me the book");
    rig.timeline.publish("turn.proposed", turn);
    await rig.clock.sleep(100);
    rig.timeline.publish("turn.retracted", { id: turn.id });
    await rig.ask("good morning");
    expect(rig.ran()).toEqual([]);
    expect(rig.said()).toEqual(["Hello there."]);
    expect(rig.requests.at(-1)?.history).toEqual([]);
  });

  test("words that follow at once are the rest of the sentence, and replace the early answer", async () => {
    const rig = await startRig();
    rig.timeline.publish("turn.committed", rig.spoken("Bring the book."));
    await rig.clock.sleep(1200);
    rig.timeline.publish("turn.committed", rig.spoken("to the desk", 800));
    await rig.session.idle();
    expect(rig.ran()).toEqual(["fetch:cancelled", "fetch:succeeded"]);
    expect(rig.simulator.whereIs().book).toBe("desk");
  });
});

describe("interrupting", () => {
  test("ends speech and trims the history to what was heard, and motion goes on", async () => {
    const rig = await startRig({ model: ({ text }) => (text === "a story" ? [words(STORY)] : []) });
    rig.session.tell("bring me the book");
    await rig.until(() => rig.said().length > 0);
    rig.session.tell("a story");
    await rig.clock.sleep(3500);
    rig.session.interrupt();
    await rig.ask("go on then, tell me more");

    const cut = rig.all("voice.ended")[1];
    expect(cut?.text).toBe(STORY);
    expect(cut?.heard).toMatch(/^Once upon a time there was a small robot\. It \w+/);
    expect(cut?.heard).not.toContain("tea");
    expect(rig.requests.at(-1)?.history).toContainEqual({ role: "robot", text: cut?.heard });
    expect(rig.requests.at(-1)?.history).toContainEqual({ role: "robot", text: "Getting the book." });
    expect(rig.simulator.whereIs().book).toBe("person");
  });

  test("a listener's noise neither ends a reply nor gets one, and 'wait' silences it", async () => {
    const rig = await startRig({ model: () => [words(STORY)] });
    rig.session.tell("a story");
    await rig.clock.sleep(1000);
    rig.timeline.publish("turn.committed", rig.spoken("Mm-hm.", 300));
    await rig.clock.sleep(1500);
    expect(rig.all("voice.ended")).toEqual([]);
    expect(rig.requests).toHaveLength(1);

    rig.timeline.publish("turn.proposed", rig.spoken("Wait!", 300));
    await rig.clock.sleep(1);
    expect(rig.all("voice.ended")).toHaveLength(1);
  });

  test("an interruption at any moment of a speaking tool leaves the robot able to answer (failure case 4)", async () => {
    const recite = defineTool({
      name: "recite",
      description: "Recite",
      input: z.object({}),
      claims: [],
      examples: ["recite"],
      async run(_, { clock, signal, step }) {
        await clock.sleep(100, signal);
        await step("say", { text: "Roses." });
      },
    });
    const rig = await startRig({ parts: [{ name: "poet", tools: [recite] }] });
    for (let offset = 0; offset <= 600; offset += 20) {
      rig.session.tell("recite");
      await rig.clock.sleep(offset);
      rig.session.interrupt();
      await rig.session.idle();
      await rig.ask("are you there");
      expect(rig.said().at(-1)).toBe("Hello there.");
    }
  });

  test("a quick tool's report waits for its announcement to end (failure case 5)", async () => {
    const ping = defineTool({
      name: "ping",
      description: "Ping",
      input: z.object({}),
      claims: [],
      examples: ["ping"],
      intent: () => "I am about to send the ping now.",
      report: () => "It came back.",
      run: (_, { clock }) => clock.sleep(50),
    });
    const rig = await startRig({ parts: [{ name: "net", tools: [ping] }] });
    await rig.ask("ping");
    expect(rig.said()).toEqual(["I am about to send the ping now.", "It came back."]);
  });

  test("its own words coming back are no turn, but a person's over them are", async () => {
    const rig = await startRig();
    rig.session.tell("bring me the cup");
    await rig.clock.sleep(1500);
    rig.timeline.publish("turn.committed", rig.spoken("Do you mean the red cap", 1300));
    await rig.clock.sleep(900);
    expect(rig.all("voice.ended")).toEqual([]);
    rig.timeline.publish("turn.committed", rig.spoken("the red cup", 600));
    await rig.session.idle();
    expect(rig.simulator.whereIs()["red-cup"]).toBe("person");
    expect(rig.requests).toEqual([]);
  });

  test("a half-duplex robot does not answer its own voice", async () => {
    const rig = await startRig({ fullDuplex: false, model: () => [words(STORY)] });
    rig.session.tell("a story");
    await rig.clock.sleep(2000);
    rig.timeline.publish("turn.committed", rig.spoken("Once upon a time"));
    await rig.session.idle();
    expect(rig.said()).toEqual([STORY]);
  });
});

describe("stopping", () => {
  test("'stop' cancels before the turn is even committed, with no brain, and keeps the grip", async () => {
    const rig = await startRig();
    rig.session.tell("bring me the red cup");
    await rig.until(() => rig.session.world.held());
    const turn = rig.spoken("Stop!");
    rig.timeline.publish("turn.proposed", turn);
    await rig.clock.sleep(100);
    expect(rig.ran()).toEqual(["fetch:cancelled"]);
    rig.timeline.publish("turn.committed", turn);
    await rig.session.idle();
    expect(rig.simulator.whereIs()["red-cup"]).toBe("robot");
    expect(rig.said().at(-1)).toBe("Stopped.");
    expect(rig.requests).toEqual([]);

    await rig.ask("carry on");
    expect(rig.simulator.whereIs()["red-cup"]).toBe("person");
  });

  test.each(["don't stop", "I waited for the bus"])("'%s' stops nothing", async (text) => {
    const rig = await startRig();
    rig.session.tell("bring me the book");
    await rig.clock.sleep(3000);
    await rig.ask(text);
    expect(rig.ran()).toEqual(["fetch:succeeded"]);
  });

  test("a halt refuses motion until it is reset, speech still works, and a reset resumes nothing", async () => {
    const rig = await startRig();
    rig.session.tell("bring me the book");
    await rig.clock.sleep(2000);
    rig.session.halt();
    await rig.session.idle();
    await rig.ask("go to the kitchen");
    expect(rig.said().at(-1)).toContain("halted");
    expect(rig.timeline.latest("status.changed")?.data.status).toBe("error");

    rig.session.reset();
    await rig.clock.sleep(60_000);
    expect(rig.ran()).toEqual(["fetch:cancelled", "go:refused"]);
    await rig.ask("go to the kitchen");
    expect(rig.ran().at(-1)).toBe("go:succeeded");
  });
});

describe("faults", () => {
  test("a crashed model is owned up to, and the next turn is answered", async () => {
    let crashes = 1;
    const rig = await startRig({
      model() {
        if (crashes-- > 0) throw new ModelCrashed("killed");
        return [words("Hello there.")];
      },
    });
    await rig.ask("good morning");
    await rig.ask("good morning");
    expect(rig.said()).toEqual([expect.stringContaining("I lost that request"), "Hello there."]);
  });

  test("a brain that never answers does not leave the robot thinking for ever", async () => {
    const heard: BrainInput["type"][] = [];
    const brain: Brain = {
      // biome-ignore lint/correctness/useYield: silence is the fault under test
      async *think(_, input) {
        for await (const { type } of input) heard.push(type);
      },
    };
    const rig = await startRig({ brain });
    await rig.ask("hello");
    expect(rig.said()).toEqual([expect.stringContaining("something went wrong")]);
    expect(heard.toSorted()).toEqual(["commit", "drop", "listening", "turn"]);
  });

  test("a voice that keeps failing is reported without a loop of apologies", async () => {
    const rig = await startRig({
      synthesiser: { synthesise: () => Promise.reject(new ModelCrashed("killed")) },
    });
    await rig.ask("hello");
    expect(
      rig
        .all("voice.ended")
        .map(({ text }) => text)
        .toSorted(),
    ).toEqual(["Hello there.", expect.stringContaining("my voice restarted")]);
  });

  test("a part that is slow or broken does not hold up the reply", async () => {
    const parts = [
      { name: "slow", describe: () => new Promise<string>(() => {}) },
      { name: "broken", describe: () => Promise.reject(new Error("no")) },
      { name: "weather", describe: () => "It is raining." },
    ];
    const rig = await startRig({ parts });
    await rig.ask("hello");
    expect(rig.requests[0]?.context.slice(1)).toEqual(["It is raining."]);
  });
});

test("whatever happens in whatever order, every run ends once and the robot ends up listening", async () => {
  const texts = [
    "bring me the cup",
    "the blue one",
    "no, the red one",
    "stop",
    "go to the desk and nod",
    "carry on",
    "hello",
    "mm-hm",
    "two things",
  ];
  const happening = fc.record({
    what: fc.constantFrom(
      "type",
      "propose",
      "commit",
      "retract",
      "interrupt",
      "cancel",
      "halt",
      "reset",
      "fail",
    ),
    text: fc.constantFrom(...texts),
    afterMs: fc.constantFrom(0, 0, 20, 400, 3000, 9000),
  });
  await fc.assert(
    fc.asyncProperty(fc.array(happening, { maxLength: 12 }), async (happenings) => {
      const rig = await startRig({
        model: ({ text }) =>
          text === "two things" ? [call("nod"), call("pick", { object: "book" })] : [words("Hello there.")],
      });
      const { session, timeline } = rig;
      let proposal: ReturnType<typeof rig.spoken> | undefined;
      const settle = (topic: "turn.committed" | "turn.retracted") => {
        if (proposal) timeline.publish(topic, proposal);
        proposal = undefined;
      };
      for (const { what, text, afterMs } of happenings) {
        if (afterMs > 0) await rig.clock.sleep(afterMs);
        if (what === "type") session.tell(text);
        else if (what === "propose") {
          proposal = rig.spoken(text);
          timeline.publish("turn.proposed", proposal);
        } else if (what === "commit") settle("turn.committed");
        else if (what === "retract") settle("turn.retracted");
        else if (what === "fail") rig.simulator.fail("pick", 1);
        else session[what]();
      }
      settle("turn.committed");
      session.reset();
      await session.idle();

      const ids = (topic: "run.requested" | "run.ended") =>
        rig
          .all(topic)
          .map(({ id }) => id)
          .toSorted();
      expect(ids("run.ended")).toEqual(ids("run.requested"));
      expect(rig.all("fault")).toEqual([]);
      expect(timeline.latest("status.changed")?.data.status).toBe("listening");
      await rig.ask("are you there");
      expect(rig.said().at(-1)).toBe("Hello there.");
      const calls = rig.requests
        .at(-1)
        ?.history.flatMap((message) => (message.role === "calls" ? message.calls : []));
      expect(calls?.filter(({ outcome }) => !outcome)).toEqual([]);
      await session.stop();
    }),
    { seed: 3, numRuns: 80 },
  );
}, 120_000);
