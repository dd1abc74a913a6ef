import { expect, it } from "vitest";
import { createVirtualClock } from "./clock.ts";
import { createTimeline } from "./timeline.ts";

function setUp(keep?: number) {
  const clock = createVirtualClock();
  const timeline = createTimeline(clock, keep === undefined ? undefined : () => keep);
  const controller = new AbortController();
  const send = (id: number, at?: number): void =>
    timeline.publish("run.progressed", { id, fraction: 0 }, { at });
  return { clock, timeline, controller, signal: controller.signal, send };
}

it("shows every listener one order, even when a listener publishes", () => {
  const { timeline, signal, send } = setUp();
  const seen: number[] = [];
  timeline.on("run.progressed", ({ data }) => data.id === 1 && send(2), signal);
  timeline.on("run.progressed", ({ data }) => seen.push(data.id), signal);
  send(1);
  expect(seen).toEqual([1, 2]);
});

it("turns a listener's throw into one fault and serves the others", () => {
  const { timeline, signal, send } = setUp();
  const seen: string[] = [];
  timeline.on(["run.progressed", "fault"], () => JSON.parse("{"), signal);
  timeline.on(["run.progressed", "fault"], ({ topic }) => seen.push(topic), signal);
  send(1);
  expect(seen).toEqual(["run.progressed", "fault"]);
  expect(timeline.latest("fault")?.cause).toBe(1);
});

it("stops calling a listener whose signal has aborted", () => {
  const { timeline, controller, signal, send } = setUp();
  const seen: number[] = [];
  timeline.on("run.progressed", ({ data }) => seen.push(data.id), signal);
  send(1);
  controller.abort();
  send(2);
  expect(seen).toEqual([1]);
});

it("keeps a bounded window, and searches it by when things happened", async () => {
  const { clock, timeline, send } = setUp(3);
  await clock.sleep(100);
  for (const id of [1, 2, 3, 4]) send(id, 10 * id);
  expect(timeline.between("run.progressed", 0, 30).map(({ data }) => data.id)).toEqual([2, 3]);
  expect(timeline.latest("run.progressed", 60)).toMatchObject({ at: 40, seenAt: 100 });
  expect(timeline.latest("run.progressed", 59)).toBeUndefined();
});

it("gives a slow reader every event or only the latest, as it asked", async () => {
  const { timeline, controller, signal, send } = setUp();
  const every = timeline.subscribe("run.progressed", "every", signal);
  const latest = timeline.subscribe("run.progressed", "latest", signal);
  for (const id of [1, 2, 3]) send(id);
  controller.abort();
  expect(await Array.fromAsync(every, ({ data }) => data.id)).toEqual([1, 2, 3]);
  expect(await Array.fromAsync(latest, ({ data }) => data.id)).toEqual([3]);
  expect(timeline.latest("fault")).toBeUndefined();
});

it("reports once that a reader of every event has lost some", () => {
  const { timeline, signal, send } = setUp();
  timeline.subscribe("run.progressed", "every", signal);
  for (let id = 0; id < 5000; id++) send(id);
  expect(timeline.between("fault", 0, 0)).toHaveLength(1);
});
