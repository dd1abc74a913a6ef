import { expect, test } from "vitest";
import { createVirtualClock } from "../../src/core/clock.ts";
import type { Requests } from "./model-server.ts";
import { score, type Take } from "./score.ts";
import { createSpeaker, voiceOf } from "./speaker.ts";
import type { Turn } from "./turns.ts";

const turn: Turn = {
  id: "0",
  clip: "a",
  role: "talksOver",
  startMs: 0,
  endMs: 2000,
  marks: [],
  samples: new Float32Array(),
  tone: new Float32Array(),
  whole: { text: "Bring me the cup.", confidence: 1 },
};
const reading = (text: string, hasStart: boolean, hasEnd: boolean) => ({
  atMs: 2000,
  parts: [{ text, hasStart, hasEnd, sound: turn, confidence: 1 }],
});
const [OLD, PART, WHOLE, END] = [1, 2, 3, 4];
const requests: Requests = {
  readings: [reading("Ring me the...", true, false), reading("Cup.", false, true)],
  replies: ["Hello.", "Ring me the...", "Ring me the... Cup.", "Cup."].map((asked, index) => ({
    id: index + 1,
    atMs: index * 1100,
    asked,
    text: "",
    wholeMs: 1000,
  })),
  speeches: [],
  faults: [],
};

/** The person speaks from 1000 to 3000 ms. */
function scored(played: [reply: number, fromMs: number, toMs: number][], noise?: Take["noise"]) {
  const sounds = played.map(([reply, fromMs, toMs]) => ({ reply, fromMs, toMs }));
  return score({ turn, atMs: 1000, untilMs: 9000, noise }, requests, sounds);
}

test("the wait ends with a reply to all the words, and a moment of a stale one is a false start", () => {
  expect(
    scored([
      [PART, 3100, 3200],
      [WHOLE, 3700, 4700],
    ]),
  ).toMatchObject({
    waitMs: 700,
    falseStart: true,
    cutOff: undefined,
    unanswered: false,
    wasted: { replies: 2 },
  });
});

test("speaking too soon, or answering a part, is a cut-off and no fast reply", () => {
  expect(
    scored([
      [PART, 2000, 2050],
      [WHOLE, 3700, 4700],
    ]).cutOff,
  ).toBe("early");
  for (const reply of [PART, END]) {
    const { cutOff, waitMs } = scored([[reply, 3400, 4400]]);
    expect([cutOff, waitMs]).toEqual(["part", undefined]);
  }
});

test("a stock phrase or the rest of an old reply answers nothing", () => {
  expect(
    scored([
      [0, 3100, 3300],
      [OLD, 3400, 4000],
    ]).unanswered,
  ).toBe(true);
});

test("a gap between two words is not falling silent", () => {
  expect(
    scored([
      [OLD, 500, 1050],
      [OLD, 1100, 1280],
      [OLD, 3400, 3600],
    ]).silenceMs,
  ).toBe(280);
});

test("a reply that goes on after a noise was not interrupted", () => {
  const noise = { name: "sneeze", atMs: 3800 };
  expect(
    scored(
      [
        [WHOLE, 3700, 4000],
        [WHOLE, 5000, 5700],
      ],
      noise,
    ).falseInterruption,
  ).toBe(false);
  expect(scored([[WHOLE, 3700, 4000]], noise).falseInterruption).toBe(true);
});

test("the speaker queues sound, skips silence and drops what is flushed", async () => {
  const clock = createVirtualClock();
  const speaker = createSpeaker(clock);
  for (const pcm of [new Int16Array(2400), voiceOf(7, 200), voiceOf(8, 200), voiceOf(9, 200)])
    speaker.play(pcm);
  await clock.sleep(350);
  speaker.flush();
  expect(speaker.played).toEqual([
    { reply: 7, fromMs: 100, toMs: 300 },
    { reply: 8, fromMs: 300, toMs: 350 },
  ]);
});
