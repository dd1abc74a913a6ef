import { readFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { parse } from "yaml";
import { HEARING_RATE } from "../contracts/audio.ts";
import { HEARING_WORDS } from "../contracts/hearing-words.ts";
import { ModelCrashed, type VoiceDetector } from "../contracts/models.ts";
import { cacheFolder } from "../io/folders.ts";
import { resample } from "../io/resample.ts";
import { joinSamples } from "../math/numbers.ts";
import { createPlainDetector } from "../models/detector/plain.ts";
import { loadSilero } from "../models/detector/silero.ts";
import { withTestSilero } from "../models/detector/test-weights.ts";
import { createHub, ModelUnavailable } from "../models/hub.ts";
import { loadPiper } from "../models/piper/voice.ts";
import { loadWhisper } from "../models/whisper/recogniser.ts";
import { listenTo } from "./listen.ts";

const stop = new AbortController();
const { signal } = stop;
const setup = { hub: createHub({ cache: cacheFolder(), signal }), threads: 2, signal };
const words = HEARING_WORDS.parse(
  parse(readFileSync(new URL("../../languages/en/hearing.yaml", import.meta.url), "utf8")),
);
let person: Awaited<ReturnType<typeof loadPiper>>;
let robot: typeof person;
let recogniser: Awaited<ReturnType<typeof loadWhisper>>;
let silero: Awaited<ReturnType<typeof loadSilero>>;

beforeAll(async () => {
  [person, robot, recogniser, silero] = await Promise.all([
    loadPiper("rhasspy/piper-voices", "en_US-john-medium", setup),
    loadPiper("rhasspy/piper-voices", "en_US-ljspeech-medium", setup),
    loadWhisper("Xenova/whisper-tiny.en", setup),
    loadSilero("onnx-community/silero-vad", { ...setup, hub: withTestSilero(setup.hub) }),
  ]);
});
afterAll(() => stop.abort());

const silence = (ms: number) => new Float32Array(16 * ms);
const say = async (text: string, voice = person) =>
  resample(await voice.synthesise(text, signal), HEARING_RATE).samples;
const plain = (text: string) => text.toLowerCase().replace(/[.,!?]/g, "");

function hiss(length: number, level: number): Float32Array {
  let seed = 1;
  return Float32Array.from({ length }, () => {
    seed = (seed * 48_271) % 2_147_483_647;
    return level * (seed / 2 ** 30 - 1);
  });
}

async function hear(
  sounds: Float32Array[],
  detector: VoiceDetector = createPlainDetector(),
  names: string[] = [],
) {
  const audio = { samples: joinSamples(sounds), rate: HEARING_RATE };
  return (await listenTo(audio, { detector, recogniser, words, names })).map(({ text }) => plain(text));
}

describe.each([
  ["the plain detector", createPlainDetector],
  ["Silero", () => silero],
])("with %s", (_, detector) => {
  test("each command is one turn", async () => {
    const commands = ["Bring me that.", "Stop.", "No, the blue one.", "Put the red cup on the shelf."];
    const sounds = await Promise.all(commands.map(async (text) => [silence(700), await say(text)]));
    expect(await hear(sounds.flat(), detector(), ["red cup", "shelf"])).toEqual(commands.map(plain));
  });

  test.each(["Wait.", "Pick up the green book."])("%s is heard from the very first sample", async (text) => {
    expect(await hear([await say(text)], detector())).toEqual([plain(text)]);
  });

  test("a quiet one-word answer is a turn", async () => {
    const word = joinSamples([silence(500), await say("Yes."), silence(500)]);
    expect(
      await hear([hiss(word.length, 0.0002).map((x, i) => x + 0.01 * (word[i] ?? 0))], detector()),
    ).toEqual(["yes"]);
  });

  test("noise is no turn, and brings out no name", async () => {
    const buzz = silence(700).map((_, i) => 0.3 * (((i * (1 + i / 40_000)) % 90) / 45 - 1));
    const sounds = [silence(500), hiss(16_000, 0.3), silence(500), buzz, silence(500)];
    expect(await hear(sounds, detector(), ["red cup", "Ada"])).toEqual([]);
  });
});

describe("the recogniser", () => {
  test("spells a name as the robot knows it", async () => {
    const sound = [silence(300), await say("Give the book to Katarina.")];
    expect(await hear(sound, undefined, ["Catarina"])).toEqual(["give the book to catarina"]);
  });

  test("takes more than half a minute at once", async () => {
    const rooms = ["kitchen", "garden", "office", "bedroom", "bathroom", "library", "basement", "hallway"];
    const sentences = rooms.map((room) =>
      say(`When you have a moment, please go and look in the ${room}, and tell me what you see.`),
    );
    const samples = joinSamples(await Promise.all(sentences));
    expect(samples.length).toBeGreaterThan(30 * HEARING_RATE);
    const { text } = await recogniser.transcribe(samples, [], signal);
    expect(rooms.filter((room) => !text.includes(room))).toEqual([]);
  });

  test("gives no words for silence, and gives up when told", async () => {
    for (const ms of [0, 1000]) expect((await recogniser.transcribe(silence(ms), [], signal)).text).toBe("");
    const abort = new AbortController();
    const reading = recogniser.transcribe(await say("Stop."), [], abort.signal);
    abort.abort(new Error("Enough."));
    await expect(reading).rejects.toThrow("Enough.");
  });
});

describe("the voice", () => {
  test.each([
    ["Getting the red cup.", "getting the red cup"],
    ["I can't find your keys.", "i can't find your keys"],
    ["There are 12 apples in the kitchen.", "there are 12 apples in the kitchen"],
    ["<b>Which</b> one do you **mean**? 🤔", "which one do you mean"],
  ])("is understood saying %s", async (text, heard) => {
    expect(await hear([silence(300), await say(text, robot)])).toEqual([heard]);
  });

  test("starts at once, and is the same every time", async () => {
    const { samples, rate } = await robot.synthesise("Here you are.", signal);
    expect(samples.findIndex((sample) => Math.abs(sample) > 0.005)).toBeLessThan(rate / 100);
    expect((await robot.synthesise("Here you are.", signal)).samples).toEqual(samples);
  });

  test.each(["", "…", "🙂"])("has no samples for %j", async (text) => {
    expect((await robot.synthesise(text, signal)).samples).toHaveLength(0);
  });
});

describe("a killed process", () => {
  const kill = ({ pid }: { pid: number | undefined }) => process.kill(pid ?? expect.unreachable(), "SIGKILL");

  test("of the recogniser or the detector loses no words", async () => {
    const sounds = [silence(300), await say("Bring me that.")];
    kill(recogniser);
    kill(silero);
    expect(await hear(sounds, silero)).toEqual(["bring me that"]);
  });

  test("of the voice fails one request, and is replaced", async () => {
    kill(robot);
    await expect(say("Hello.", robot)).rejects.toThrow(ModelCrashed);
    expect((await say("Hello.", robot)).length).toBeGreaterThan(0);
  });
});

test("a model that cannot be had is refused with a reason", async () => {
  await expect(loadSilero(tmpdir(), setup)).rejects.toThrow(ModelUnavailable);
  await expect(loadPiper("rhasspy/piper-voices", "nobody", setup)).rejects.toThrow("not a Piper voice");
});
