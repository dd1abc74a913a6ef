import { describe, expect, it, onTestFinished } from "vitest";
import type { Brain, BrainInput, BrainOutput } from "../src/contracts/brain.ts";
import { createQueue } from "../src/core/queue.ts";
import { call, type RigOptions, startRig, words } from "./support/rig.ts";
import {
  countingVoice,
  detector,
  enterRoom,
  noise,
  recogniser,
  silence,
  speech,
  wordsIn,
} from "./support/room.ts";

const STORY = "One day it rained. Then it snowed. Then the sun came out. Then it was night. Then it ended.";
const counting = (length: number) => Array.from({ length }, (_, index) => index);

async function startRoom(options: RigOptions = {}) {
  const voice = countingVoice();
  const rig = await startRig({
    model: ({ text }) => [words(text?.includes("story") ? STORY : "Very well.")],
    synthesiser: { ...voice, remote: true },
    ...options,
    hearing: { detector, recogniser, ...options.hearing },
  });
  const over = new AbortController();
  onTestFinished(() => over.abort());
  const room = enterRoom(rig, over.signal);
  return {
    ...rig,
    ...room,
    voice,
    async tellStory(forMs = 1000) {
      rig.session.tell("a story");
      await rig.clock.sleep(forMs);
    },
    async talk(text: string) {
      await room.make(speech(text), silence(1600));
      await rig.session.idle();
    },
    asked: () => rig.requests.map(({ text }) => text),
  };
}

describe("talking over the robot", () => {
  it("pauses at once for 'mm-hm' and goes on from the same sample; 'wait' silences it (failure case 3)", async () => {
    const room = await startRoom();
    await room.tellStory();
    let startMs = room.clock.now();
    await room.make(speech("mm-hm", 400));
    expect(room.lastSoundMs() - startMs).toBeLessThan(150);
    await room.clock.sleep(1500);
    expect(room.lastSoundMs()).toBeGreaterThan(room.clock.now() - 5);

    startMs = room.clock.now();
    await room.talk("wait");
    const played = room.played();
    const story = played.slice(
      0,
      played.findIndex((value, index) => value !== index),
    );
    expect(story.length).toBeGreaterThan(2000);
    expect(story.length).toBeLessThan(startMs + 150);
    expect(room.said()).toEqual(["One day it rained. Then it snowed. Then the", "Stopped."]);
    expect(room.asked()).toEqual(["a story"]);
  });

  it("plays every sample once and in order through noise, and stops pausing for it (failure case 2)", async () => {
    const room = await startRoom();
    await room.tellStory(300);
    for (let burst = 0; burst < 6; burst++) await room.make(noise(200), silence(700));
    await room.session.idle();
    expect(room.played()).toEqual(counting(room.voice.made));
    expect(room.all("voice.paused").filter(({ paused }) => paused)).toHaveLength(2);
    expect(room.said()).toEqual([STORY]);
  });

  it("still stops for words once it has stopped pausing for noise", async () => {
    const room = await startRoom();
    await room.tellStory(300);
    for (let burst = 0; burst < 2; burst++) await room.make(noise(200), silence(600));
    await room.talk("what time is it");
    expect(room.said()).toEqual([expect.not.stringContaining("ended"), "Very well."]);
  });

  it("keeps a finished reply whole, and tells heard from unheard in a cut one (failure case 9)", async () => {
    const room = await startRoom();
    await room.ask("a story");
    await room.talk("good");
    await room.tellStory(1500);
    await room.talk("what time is it");
    const stories = room.all("voice.ended").filter(({ text }) => text === STORY);
    expect(stories.map(({ heard }) => heard)).toEqual([STORY, "One day it rained. Then"]);
    expect(room.requests.at(-1)?.history.at(-1)).toEqual({ role: "robot", text: "One day it rained. Then" });
  });

  it("starts no reply while the person is talking", async () => {
    const room = await startRoom();
    const talking = room.make(speech("mm-hm", 800));
    await room.clock.sleep(200);
    room.session.call("say", { text: "The kettle has boiled." });
    await talking;
    expect(room.played()).toEqual([]);
    await room.session.idle();
    expect(room.said()).toEqual(["The kettle has boiled."]);
  });

  it("closes a half-duplex microphone while it speaks, and keeps the touch that interrupts", async () => {
    const room = await startRoom({ fullDuplex: false });
    await room.tellStory();
    await room.make(speech("what time is it"), silence(600));
    expect(room.all("speech.changed")).toEqual([]);
    room.timeline.publish("touch.felt", { where: "head" });
    await room.clock.sleep(400);
    await room.talk("what time is it");
    expect(room.said()).toEqual([expect.not.stringContaining("ended"), "Very well."]);
    expect(room.requests.at(-1)?.history).toContainEqual({
      role: "note",
      text: "The person touched the robot's head.",
    });
  });
});

describe("whom it listens to", () => {
  it("hears nothing while muted, and drops the words that muting cut short", async () => {
    const room = await startRoom();
    await room.make(speech("my secret is"));
    room.listening.muted = true;
    await room.talk("a story");
    room.listening.muted = false;
    await room.talk("hello there");
    expect(room.all("turn.committed").map(({ text }) => text)).toEqual(["hello there"]);
  });

  it("takes a held button as one turn, however long its pauses", async () => {
    const room = await startRoom({ listening: { to: "pushToTalk" } });
    await room.talk("not for you");
    room.timeline.publish("talk.pressed", { pressed: true });
    await room.make(speech("hello there"), silence(2000), speech("my friend"));
    room.timeline.publish("talk.pressed", { pressed: false });
    await room.clock.sleep(220);
    expect(room.all("turn.committed").map(({ text }) => text)).toEqual(["hello there my friend"]);
  });

  it("answers when named, and a follow-up; a stop needs no name", async () => {
    const room = await startRoom({ listening: { to: "named", names: ["Pepper"] } });
    await room.talk("nice weather today");
    await room.talk("pepper how are things");
    await room.talk("and why is that");
    await room.clock.sleep(9000);
    await room.talk("what a day");
    expect(room.all("turn.ignored")).toHaveLength(2);
    expect(room.all("brain.told")).toHaveLength(2);
    const run = room.session.call("go", { target: "bed" });
    await room.talk("stop");
    expect((await run.done).status).toBe("cancelled");
  });

  it("answers only who looks at it", async () => {
    const room = await startRoom({ listening: { to: "lookedAt", followUpMs: 0 } });
    await room.talk("nice weather today");
    const person = {
      id: "face-1",
      box: [0, 0, 9, 9],
      distanceM: 1,
      bearingRad: 0,
      head: { yawRad: 0, pitchRad: 0 },
      lookingMs: 400,
    };
    room.timeline.publish("people.seen", {
      camera: "front",
      width: 64,
      height: 48,
      people: [person],
    } as never);
    await room.talk("how are things");
    await room.talk("what a day");
    expect(room.all("brain.told").map(({ told }) => told.at(-1)?.text)).toEqual(["how are things"]);
  });
});

describe("words that may have been misheard", () => {
  const doubting = (options: RigOptions = {}) =>
    startRoom({ ...options, hearing: { detector, recogniser: { ...recogniser, sureFrom: 0.95 } } });

  it.each([
    ["yes please", ["go:succeeded"], "I'm at the desk."],
    ["no", [], "All right, I won't."],
  ])("move nothing until the answer, which is '%s'", async (answer, ran, last) => {
    const room = await doubting();
    await room.talk("go to the desk");
    expect([room.said(), room.ran()]).toEqual([
      ["I may have misheard. Going to the desk. Is that right?"],
      [],
    ]);
    await room.talk(answer);
    expect([room.said().at(-1), room.ran()]).toEqual([last, ran]);
  });

  it("lapse unanswered, so that a later yes moves nothing", async () => {
    const room = await doubting();
    await room.talk("go to the desk");
    await room.clock.sleep(30_000);
    await room.talk("yes");
    expect(room.ran()).toEqual([]);
  });

  it("are marked for the model, which may still talk and nod", async () => {
    const room = await doubting({ model: ({ text }) => (text ? [call("nod")] : []) });
    await room.talk("are we agreed");
    expect(room.requests[0]?.context.at(-1)).toContain("confidence 90%");
    expect(room.ran()).toEqual(["nod:succeeded"]);
  });
});

describe("a brain that hears and has its own voice", () => {
  /** It sends five sentences at once, in uneven pieces, with their words coming late. */
  function talker(more: Partial<Brain> = {}) {
    const inputs: BrainInput[] = [];
    const outputs = createQueue<BrainOutput>();
    const brain: Brain = {
      hears: "audio",
      ...more,
      think(_, input) {
        void (async () => {
          for await (const message of input) {
            inputs.push(message);
            if (message.type !== "commit") continue;
            const { id } = message;
            const samples = Float32Array.from(counting(5000));
            for (let at = 0, size = 7; at < samples.length; at += size, size = 7 + ((size * 31) % 400))
              outputs.push({
                id,
                type: "voice",
                audio: { rate: 1000, samples: samples.subarray(at, at + size) },
              });
            outputs.push({ id, type: "voice", text: STORY });
            outputs.push({ id, type: "done" });
            outputs.push({ id, type: "transcript", text: "Its own transcript." });
          }
        })();
        return outputs;
      },
    };
    const sound = () =>
      inputs
        .map((one) => (one.type === "audio" ? wordsIn(one.samples) : one.type))
        .filter((one, index, all) => one && one !== all[index - 1] && one !== "listening");
    return { brain, inputs, outputs, sound };
  }

  it("gets a turn's sound before its commit, and is played whole", async () => {
    const { brain, sound, inputs } = talker();
    const room = await startRoom({ brain });
    await room.talk("hello there");
    expect(sound()).toEqual(["hello", "there", "turn", "commit"]);
    expect([room.played(), room.said()]).toEqual([counting(5000), [STORY]]);
    await room.ask("again");
    expect(inputs.findLast((one) => one.type === "turn")?.history[0]).toMatchObject({
      text: "Its own transcript.",
    });
  });

  it("is told how much was heard, and to forget a listener's noise", async () => {
    const { brain, sound, inputs } = talker();
    const room = await startRoom({ brain });
    await room.tellStory(1000);
    await room.make(speech("mm-hm"), silence(1000));
    expect(sound().slice(-2)).toEqual(["mm-hm", "unheard"]);
    room.session.interrupt();
    await room.clock.sleep(100);
    const cut = inputs.find((one) => one.type === "cut");
    expect(Math.abs((cut?.heardMs ?? 0) - room.played().length)).toBeLessThan(2);
    expect(STORY.startsWith(cut?.heard || "-")).toBe(true);
  });

  it("is not kept waiting by a sound that never ends", async () => {
    const room = await startRoom({ brain: talker().brain });
    await room.tellStory(1000);
    await room.make(noise(9000));
    expect(room.said()).toEqual([STORY]);
  });

  it("is sent no sound of talk that was not meant for the robot", async () => {
    const { brain, sound } = talker();
    const room = await startRoom({ brain, listening: { to: "named" } });
    await room.talk("between ourselves");
    await room.talk("robot hello");
    expect(sound()).toEqual(["robot", "hello", "turn", "commit"]);
  });

  it("gets speech that the recogniser cannot read, and may end the turn itself", async () => {
    const { brain, outputs, sound } = talker({ endsTurns: true });
    const room = await startRoom({ brain });
    await room.make(noise(900), silence(2000));
    expect(sound()).toEqual(["turn"]);
    outputs.push({ id: "", type: "boundary" });
    await room.clock.sleep(50);
    expect(sound()).toEqual(["turn", "commit"]);
  });
});
