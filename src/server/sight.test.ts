import { on, once } from "node:events";
import * as fc from "fast-check";
import sharp from "sharp";
import { expect, onTestFinished, test, vi } from "vitest";
import { WebSocket } from "ws";
import { retentionOf } from "../contracts/topics.ts";
import type { Frame, Picture } from "../contracts/vision.ts";
import { createVirtualClock } from "../core/clock.ts";
import { createTimeline, type Event } from "../core/timeline.ts";
import type { Args } from "../core/tool.ts";
import { encodeJpeg } from "../io/image-file.ts";
import type { Session } from "../setup/session.ts";
import { DEFAULT_POSE, idealLens } from "../world/optics.ts";
import { startServer } from "./server.ts";
import { openParcel, packMask, unpackMask, wrapParcel } from "./sight-protocol.ts";

const PATIENCE = { timeout: 20_000, interval: 5 };

const pictureOf = (width: number): Picture => ({
  width,
  height: width,
  rgb: new Uint8Array(3 * width * width),
});
const frameOf = (picture: Picture): Frame => {
  return { camera: "desk", picture, lens: idealLens(1, 1), mount: "room", pose: DEFAULT_POSE };
};

async function start() {
  const clock = createVirtualClock();
  const timeline = createTimeline(clock, retentionOf);
  const call = vi.fn((tool: string, args: Args) => {
    const outcome = { status: "succeeded", value: args } as const;
    timeline.publish("run.requested", { id: 1, tool, args, actor: "operator", claims: [] });
    return { done: Promise.resolve(outcome) };
  });
  const session = { clock, timeline, call, tools: new Map([["learn", {}]]) } as unknown as Session;
  const about = { brain: "none", notices: [] };
  const server = await startServer({
    session,
    phrases: {},
    port: 0,
    about,
    browserCameras: [{ name: "desk", frameOf }],
  });
  const frames: Event<"camera.framed">[] = [];
  timeline.on("camera.framed", (event) => frames.push(event), new AbortController().signal);
  onTestFinished(server.close);

  async function dial(path: string, origin = server.url) {
    const socket = new WebSocket(server.url.replace("http", "ws") + path, { origin });
    const messages = on(socket, "message");
    await once(socket, "open");
    const next = async (): Promise<Buffer> => (await messages.next()).value[0];
    const read = async () => JSON.parse(String(await next()));
    function ask(message: object) {
      socket.send(message instanceof Uint8Array ? message : JSON.stringify(message));
      return read();
    }
    return { socket, next, read, ask };
  }
  const roster = () =>
    timeline.latest("cameras.changed")?.data.cameras.map((it) => Object.values(it).join(" "));
  return { clock, timeline, server, call, frames, dial, roster };
}

const shot = async (width: number, capturedMs = 0, sentMs = 0) =>
  wrapParcel({ capturedMs, sentMs }, await encodeJpeg(pictureOf(width), width));

test("a mask survives packing", async () => {
  const rows = fc.array(fc.array(fc.constantFrom(0, 1), { minLength: 5, maxLength: 5 }), { minLength: 1 });
  await fc.assert(
    fc.property(rows, (grid) => {
      const cells = Float32Array.from(grid.flat());
      expect([...unpackMask(packMask({ box: [0, 0, 1, 1], columns: 5, rows: grid.length, cells }))]).toEqual([
        ...cells,
      ]);
    }),
    { seed: 1 },
  );
});

test("pages take the configured cameras first, and give them back", async () => {
  const { dial, roster } = await start();
  const pages = [await dial("/webcam"), await dial("/webcam"), await dial("/webcam")];
  for (const page of pages) await page.ask(await shot(8));
  expect(roster()).toEqual(["desk room live", "webcam head live", "webcam-2 head live"]);
  pages[0]?.socket.close();
  await expect.poll(roster, PATIENCE).toContain("desk room closed");
  expect(await (await dial("/webcam")).ask(await shot(8))).toEqual({ camera: "desk" });
});

test("capture times are on the session's clock, whatever the delay on the way", async () => {
  const { dial, clock, frames } = await start();
  const page = await dial("/webcam");
  await clock.sleep(1000);
  await page.ask(await shot(8, 70_000, 70_030));
  await clock.sleep(900);
  await page.ask(await shot(8, 70_200, 70_230));
  expect(frames.map(({ at, seenAt }) => [at, seenAt])).toEqual([
    [970, 1000],
    [1170, 2000],
  ]);
});

test.each([
  ["a picture that is too large", () => shot(700)],
  [
    "a PNG",
    async () =>
      wrapParcel(
        { capturedMs: 0, sentMs: 0 },
        await sharp(await encodeJpeg(pictureOf(8), 8))
          .png()
          .toBuffer(),
      ),
  ],
  ["no times", async () => wrapParcel({}, await encodeJpeg(pictureOf(8), 8))],
  ["nothing", async () => new Uint8Array()],
])("a webcam that sends %s is told why it is closed", async (_, parcel) => {
  const { dial, frames } = await start();
  expect(await (await dial("/webcam")).ask(await parcel())).toEqual({
    problem: expect.stringContaining("Reload"),
  });
  expect(frames).toEqual([]);
});

test.each(["/webcam", "/view?camera=desk"])("%s is refused to another site", async (path) => {
  await expect((await start()).dial(path, "https://elsewhere.example")).rejects.toThrow("403");
});

test("a view gets the latest picture when it asks, with the gaze at its capture time", async () => {
  const { dial, timeline } = await start();
  const view = await dial("/view?camera=desk");
  async function shown() {
    const { note, jpeg } = openParcel(await view.next());
    return [(await sharp(jpeg).metadata()).width, note];
  }
  timeline.publish("camera.framed", frameOf(pictureOf(1200)));
  expect(await shown()).toEqual([960, {}]);
  const samples = [100, 200, 300].map((atMs) => ({
    atMs,
    deviceMs: 0,
    point: [atMs / 1000, 0] as [number, number],
  }));
  timeline.publish("gaze.sampled", { tracker: "desk", samples }, { at: 300 });
  for (const width of [20, 30]) timeline.publish("camera.framed", frameOf(pictureOf(width)), { at: 210 });
  view.socket.send("next");
  expect(await shown()).toEqual([30, { gaze: [0.2, 0] }]);
});

test("a page calls only the listed tools, and their runs stay out of the chat", async () => {
  const { dial, call } = await start();
  const page = await dial("/socket");
  expect((await page.read()).offer).toEqual({ tools: ["learn"], browserCameras: ["desk"] });
  expect(await page.ask({ type: "call", id: 1, tool: "move", args: {} })).toMatchObject({ type: "rejected" });
  expect(await page.ask({ type: "call", id: 2, tool: "learn", args: { name: "mug" } })).toEqual({
    type: "outcome",
    id: 2,
    outcome: { status: "succeeded", value: { name: "mug" } },
  });
  expect(call).toHaveBeenCalledOnce();
  expect((await (await dial("/socket")).read()).events).toEqual([]);
});

test("what a brain was shown is fetched apart, and goes from pages and server with a forgotten person", async () => {
  const { dial, timeline, server } = await start();
  const page = await dial("/socket");
  await page.read();
  const images = [`data:image/jpeg;base64,${btoa("pixels")}`];
  timeline.publish("brain.told", { turnId: "1", round: 0, told: [], images });
  const url = server.url + (await page.read()).event.data.images[0];
  expect(await (await fetch(url)).text()).toBe("pixels");
  const run = { id: 1, tool: "say", args: { text: "Ada" }, actor: "brain", claims: [] } as const;
  timeline.publish("run.requested", run);
  await page.read();
  timeline.erase(() => true);
  timeline.publish("person.forgotten", { name: "Ada", ids: [] });
  expect(await page.read()).toMatchObject({ type: "welcome", events: [] });
  expect((await fetch(url)).status).toBe(404);
  timeline.publish("run.ended", {
    ...run,
    outcome: { status: "cancelled", reason: "" },
    startMs: 0,
    endMs: 0,
  });
  expect([(await page.read()).type, (await page.read()).type]).toEqual(["event", "welcome"]);
});
