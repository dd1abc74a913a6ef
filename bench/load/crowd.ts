import { startRobot } from "../../src/app/robot.ts";
import { sightTowards } from "../../src/contracts/gaze.ts";
import type { LanguageModel } from "../../src/contracts/language-model.ts";
import type { LiveGazeSample, PresentPerson, TrackedObject } from "../../src/contracts/sight-topics.ts";
import type { Colour, PixelBox } from "../../src/contracts/vision.ts";
import type { Entity } from "../../src/contracts/world.ts";
import { createVirtualClock } from "../../src/core/clock.ts";
import type { BenchScope } from "../benchmark.ts";
import { openConsole } from "../soak/console.ts";

export interface Crowd {
  objects: number;
  people: number;
  gazeHz: number;
}

const SECONDS = 30;
const TICK_MS = 20;
const FRAME_MS = 200;
const TURN_MS = 5000;
const CAMERA = "glasses";
const VIEW = { width: 1920, height: 1080 };
const SIDE_PX = 40;
const COLUMNS = 40;
const COLOURS: Colour[] = ["red", "blue", "green", "yellow", "white"];
const NOUNS = ["cup", "book", "bottle", "bowl", "box", "ball", "pen", "plate", "spoon", "vase"];
/** They go through gaze, a description that fits many, the model's context, and memory. */
const LINES = [
  "Look at that.",
  "Look at the red cup.",
  "What do you think of this one and the green bottle?",
  "Where did you last see the blue book?",
  "Look at the cup on the left.",
  "What do you make of all this?",
];

function objectOf(index: number): TrackedObject {
  const box: PixelBox = [48 * (index % COLUMNS), 43 * Math.floor(index / COLUMNS), SIDE_PX, SIDE_PX];
  // Each fifty are new kinds, so that memory, which keeps a row for each kind, grows with the scene too.
  const make = index < 50 ? "" : `mark${Math.floor(index / 50)} `;
  return {
    id: `thing-${index}`,
    label: make + NOUNS[index % NOUNS.length],
    score: 0.99,
    box,
    colour: COLOURS[Math.floor(index / NOUNS.length) % COLOURS.length] as Colour,
    size: "small",
    shape: "round",
    place: box[0] < VIEW.width / 2 ? "middle-left" : "middle-right",
    relations: index % COLUMNS ? [{ kind: "rightOf", to: `thing-${index - 1}` }] : [],
    mask: { box, columns: 8, rows: 8, cells: new Float32Array(64).fill(1) },
  };
}

function entityOf({ id, label, colour, size, shape, place, relations, box }: TrackedObject): Entity {
  const shares = box.map((side, axis) => side / (axis % 2 ? VIEW.height : VIEW.width)) as PixelBox;
  return {
    id,
    label,
    colour,
    kind: "thing",
    towards: { x: 3, y: 3 * shares[0], z: 1 },
    looks: { camera: CAMERA, size, shape, place, relations, inView: true, box: shares },
  };
}

function personOf(index: number): PresentPerson {
  return {
    id: `person-${index}`,
    box: [90 * index, 100, 80, 80],
    distanceM: 3 + index / 10,
    bearingRad: 0,
    head: { yawRad: 0.5, pitchRad: 0 },
    lookingMs: 0,
  };
}

/** The eyes move to another object twice a second. */
function gazeAt(atMs: number, objects: readonly TrackedObject[]): LiveGazeSample {
  const [left, top] = (objects[(Math.floor(atMs / 500) * 37) % objects.length] as TrackedObject).box;
  const point: [number, number] = [(left + SIDE_PX / 2) / VIEW.width, (top + SIDE_PX / 2) / VIEW.height];
  return {
    atMs,
    deviceMs: atMs,
    point,
    combined: sightTowards((point[0] - 0.5) * 90, (0.5 - point[1]) * 50),
  };
}

/** Half a minute of a scene, from what the detectors and the tracker publish onwards. It gives the main process's cost. */
export async function playCrowd({ config, models }: BenchScope, crowd: Crowd) {
  const clock = createVirtualClock();
  const model: LanguageModel = {
    async *reply() {
      yield { type: "text", text: "I like it." };
    },
  };
  const { session } = await startRobot({
    config: {
      ...config,
      preset: "social",
      cameras: [],
      trackers: [],
      brain: { ...config.brain, kind: "text", server: undefined },
      memory: { ...config.memory, on: true, person: "visitor" },
    },
    models: { ...models, language: async () => model },
    clock,
    simulated: true,
    hears: false,
    speaks: false,
  });
  const { timeline } = session;
  const page = await clock.hold(openConsole(session, config.language));
  const view = await page.join(`/view?camera=${CAMERA}`);
  let viewBytes = 0;
  view.on("message", (frame: Buffer) => {
    viewBytes += frame.length;
    view.send("next");
  });
  const objects = Array.from({ length: crowd.objects }, (_, index) => objectOf(index));
  const entities = objects.map(entityOf);
  const people = Array.from({ length: crowd.people }, (_, index) => personOf(index));
  const perTick = (crowd.gazeHz * TICK_MS) / 1000;

  const before = process.cpuUsage();
  for (let ms = 0; ms < 1000 * SECONDS; ms += TICK_MS) {
    await clock.sleep(TICK_MS);
    const times = Array.from(
      { length: perTick },
      (_, at) => clock.now() - TICK_MS * (1 - (at + 1) / perTick),
    );
    timeline.publish("gaze.sampled", { tracker: CAMERA, samples: times.map((at) => gazeAt(at, objects)) });
    if (ms % FRAME_MS === 0) {
      // Every object has moved in every frame, as when the wearer turns their head.
      timeline.publish("objects.seen", { entities, inspected: [], simulated: false });
      timeline.publish("objects.tracked", { camera: CAMERA, mount: "person", ...VIEW, objects });
      timeline.publish("people.seen", { camera: CAMERA, ...VIEW, people });
    }
    if (ms % TURN_MS === 1400) session.tell(LINES[Math.floor(ms / TURN_MS) % LINES.length] as string);
  }
  await session.idle();
  const { user, system } = process.cpuUsage(before);

  const all = <T extends "gaze.rested" | "turn.committed" | "reply.decided" | "fault">(topic: T) =>
    timeline.between(topic, -Infinity, Infinity);
  const [looks, replies, [fault]] = [all("gaze.rested").length, all("reply.decided").length, all("fault")];
  const said = timeline.between("voice.ended", 0, Infinity).map(({ data }) => data.text);
  await page.close();
  await session.stop();
  // A path that did nothing would be cheap.
  if (fault || looks < SECONDS || replies < all("turn.committed").length || viewBytes === 0)
    throw new Error(`The load was not carried: ${JSON.stringify({ fault, looks, replies, viewBytes })}`);
  return { cpuMsPerS: (user + system) / 1000 / SECONDS, looks, viewBytes, said };
}
