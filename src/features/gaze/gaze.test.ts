import { describe, expect, it } from "vitest";
import { startRig } from "../../../test/support/rig.ts";
import { gazeAt, show, thing, VIEW } from "../../../test/support/sights.ts";
import type { PresentPerson, TrackedObject } from "../../contracts/sight-topics.ts";
import { after } from "../../core/clock.ts";
import { wordTimes } from "../../language/word-times.ts";

type Rig = Awaited<ReturnType<typeof startRig>>;

interface Wearing {
  scene(ms: number): TrackedObject[];
  gaze(ms: number): [number, number];
  videoLateMs?: number;
  forMs: number;
}

/** Glasses whose gaze comes at 50 Hz, and whose frames are analysed five times a second. */
async function wear({ clock, timeline }: Rig, { scene, gaze, videoLateMs = 300, forMs }: Wearing) {
  const startMs = clock.now();
  for (let ms = 0; ms < forMs; ms += 20) {
    timeline.publish("gaze.sampled", { tracker: "glasses", samples: [gazeAt(startMs + ms, gaze(ms))] });
    if (ms % 200 === 0) after(clock, videoLateMs, () => show(timeline, scene(ms), startMs + ms));
    await clock.sleep(20);
  }
}

const argsOf = (rig: Rig, tool: string) => rig.all("run.requested").find((run) => run.tool === tool)?.args;

async function sayDuring(rig: Rig, wearing: Wearing, text: string, fromMs: number, toMs: number) {
  const worn = wear(rig, wearing);
  await rig.clock.sleep(toMs);
  const turn = rig.spoken(text, toMs - fromMs);
  await rig.clock.sleep(200);
  rig.timeline.publish("turn.committed", turn);
  await worn;
  await rig.session.idle();
}

describe("glasses", () => {
  it("matches gaze to the frame of its own moment when video is 700 ms late (failure case 16)", async () => {
    const rig = await startRig();
    // The head pans by one box in 700 ms, so the latest gaze would fall on the neighbour in the latest frame.
    const shift = (ms: number) => (Math.min(ms, 2400) * 100) / 700;
    const scene = (ms: number) =>
      [1, 2, 3].map((n) => thing(`crate-${n}`, [300 + n * 100 - shift(ms), 200, 80, 80]));
    const gaze = (ms: number): [number, number] => [540 - shift(ms), 240];
    await sayDuring(rig, { scene, gaze, videoLateMs: 700, forMs: 4000 }, "point at that one", 1000, 2000);
    expect(argsOf(rig, "point")).toEqual({ target: "crate-2" });
    expect(rig.all("gaze.rested").map(({ target }) => target)).toEqual(["crate-2"]);
  });

  const pair = () => [thing("ball-1", [60, 200, 80, 80]), thing("tub-1", [460, 200, 120, 80], "blue")];

  it("waits for the frames of a look that came with the word", async () => {
    const rig = await startRig();
    const gaze = (ms: number): [number, number] => (ms < 1450 ? [100, 240] : [520, 240]);
    await sayDuring(rig, { scene: pair, gaze, videoLateMs: 900, forMs: 4000 }, "point at that", 1000, 2000);
    expect(argsOf(rig, "point")).toEqual({ target: "tub-1" });
  });

  it.each([
    ["words", "ball-1"],
    ["transcript", "tub-1"],
  ] as const)("takes the gaze at the %s when the eyes move on before the commit", async (gazeAt, target) => {
    const rig = await startRig({ listening: { gazeAt } });
    const worn = wear(rig, { scene: pair, gaze: (ms) => (ms < 3000 ? [100, 240] : [520, 240]), forMs: 7000 });
    await rig.clock.sleep(2000);
    const turn = rig.spoken("point at that");
    await rig.clock.sleep(200);
    rig.timeline.publish("turn.proposed", turn);
    await rig.clock.sleep(2800);
    rig.timeline.publish("turn.committed", turn);
    await worn;
    expect(rig.all("run.requested").filter(({ tool }) => tool === "point")).toMatchObject([
      { args: { target } },
    ]);
  });

  it("does not wait for frames while the eyes have not moved", async () => {
    const rig = await startRig();
    await sayDuring(
      rig,
      { scene: pair, gaze: () => [100, 240], videoLateMs: 900, forMs: 4000 },
      "point at that",
      1000,
      2000,
    );
    const [committed] = rig.timeline.between("turn.committed", 0, Infinity);
    expect(rig.timeline.between("reply.decided", 0, Infinity)[0]?.at).toBe(committed?.at);
  });

  it.each(["put this in that", "put that in that"])("resolves two things in %s", async (text) => {
    const rig = await startRig();
    const gaze = (ms: number): [number, number] => (ms < 1600 ? [100, 240] : [520, 240]);
    await sayDuring(rig, { scene: pair, gaze, forMs: 3500 }, text, 1000, 2200);
    expect(argsOf(rig, "place")).toEqual({ object: "ball-1", target: "tub-1" });
    expect(rig.all("brain.told")[0]?.told.find(({ part }) => part === "context")?.text).toMatch(
      /looking at the red ball\.\nAt the word "that" the person was looking at the blue tub/,
    );
  });

  it("asks about a tie by what tells the two apart, and takes the answer", async () => {
    const rig = await startRig();
    const scene = () => [thing("jar-1", [240, 200, 80, 80]), thing("jar-2", [320, 200, 80, 80])];
    await sayDuring(rig, { scene, gaze: () => [320, 240], forMs: 3000 }, "point at that", 1000, 2000);
    expect(rig.said()).toEqual(["Do you mean the red jar on the left or the red jar on the right?"]);
    await rig.ask("the one on the right");
    expect(argsOf(rig, "point")).toEqual({ target: "jar-2" });
    expect(rig.ran()).toEqual(["point:succeeded"]);
  });

  it("offers a hint, once, to gaze that keeps searching, and none to gaze that settles", async () => {
    const rig = await startRig();
    const hop =
      (everyMs: number) =>
      (ms: number): [number, number] => [100 + 140 * (Math.floor(ms / everyMs) % 4), 100];
    await wear(rig, { scene: pair, gaze: hop(2000), forMs: 12_000 });
    expect(rig.all("gaze.searched")).toEqual([]);
    await wear(rig, { scene: pair, gaze: hop(400), forMs: 12_000 });
    expect(rig.all("gaze.searched")).toHaveLength(1);
    expect(rig.said()).toEqual([expect.stringContaining("Are you looking for something?")]);
  });

  it("forgets the look when the glasses fall silent", async () => {
    const rig = await startRig();
    await wear(rig, { scene: pair, gaze: () => [100, 240], forMs: 1000 });
    await rig.clock.sleep(3000);
    expect(rig.all("gaze.rested").map(({ target }) => target)).toEqual(["ball-1", null]);
  });
});

describe("without glasses", () => {
  const things = [thing("ball-1", [60, 300, 80, 80]), thing("tub-1", [460, 300, 120, 80], "blue")];
  const face = (yawRad: number, more: Partial<PresentPerson> = {}): PresentPerson => ({
    id: "face-1",
    box: [280, 60, 80, 80],
    distanceM: 1,
    bearingRad: 0,
    lookingMs: 0,
    head: { yawRad, pitchRad: -0.4 },
    ...more,
  });
  async function turnHead({ timeline, clock }: Rig, person: PresentPerson) {
    for (let frame = 0; frame < 3; frame++) {
      timeline.publish("people.seen", { camera: "webcam", ...VIEW, people: [person] });
      await clock.sleep(200);
    }
    return timeline.latest("gaze.rested")?.data;
  }

  it("follows a pointer in a view, and the thing if it moves away", async () => {
    const { timeline, all } = await startRig();
    show(timeline, things, undefined, "webcam");
    timeline.publish("gaze.pointed", { camera: "webcam", point: [0.8, 0.7] });
    show(timeline, things.slice(0, 1), undefined, "webcam");
    expect(all("gaze.rested")).toEqual([
      { target: "tub-1", via: "pointer" },
      { target: null, via: "pointer" },
    ]);
  });

  it("follows the head in the picture, until a pointer is used", async () => {
    const rig = await startRig();
    show(rig.timeline, things, undefined, "webcam");
    expect(await turnHead(rig, face(0.4))).toEqual({ target: "tub-1", via: "head" });
    expect(await turnHead(rig, face(-0.4))).toEqual({ target: "ball-1", via: "head" });
    expect(await turnHead(rig, face(-0.4, { lookingMs: 500 }))).toEqual({ target: null, via: "head" });
    rig.timeline.publish("gaze.pointed", { camera: "webcam", point: [0.8, 0.7] });
    expect(await turnHead(rig, face(-0.4))).toEqual({ target: "tub-1", via: "pointer" });
  });

  it("follows the head in the room where positions are measured", async () => {
    const rig = await startRig();
    const placed = things.map((one, index) => ({ ...one, position: { x: 1, y: index, z: 1 } }));
    show(rig.timeline, placed, undefined, "overhead");
    const facing = { origin: { x: 0, y: 1, z: 1.2 }, direction: { x: 1, y: 0, z: 0 } };
    expect(await turnHead(rig, face(0, { facing }))).toEqual({ target: "tub-1", via: "head" });
  });

  it("reads a typed 'put this in that' from the last two things pointed at, not those passed over", async () => {
    const rig = await startRig();
    for (const [target, ms] of [
      ["apple", 900],
      ["banana", 60],
      ["sink", 900],
    ] as const) {
      rig.timeline.publish("gaze.rested", { target, via: "pointer" });
      await rig.clock.sleep(ms);
    }
    await rig.ask("put this in that");
    expect(rig.simulator.whereIs().apple).toBe("sink");
  });
});

it("keeps each word out of a turn's pauses", () => {
  const stretches = [
    { startMs: 0, endMs: 600 },
    { startMs: 2000, endMs: 2500 },
  ];
  const times = wordTimes({ text: "put this in that", startMs: 0, endMs: 2500, stretches });
  expect(times.map(({ startMs, endMs }) => (endMs <= 600 ? 1 : startMs >= 2000 ? 2 : 0))).toEqual([
    1, 1, 2, 2,
  ]);
});
