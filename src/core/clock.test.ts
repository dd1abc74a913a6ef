import { describe, expect, it } from "vitest";
import { after, createRealClock, createVirtualClock, held } from "./clock.ts";

const outside = (): Promise<void> => new Promise((resolve) => setImmediate(() => setImmediate(resolve)));

describe("the virtual clock", () => {
  it("wakes sleepers by their time, and equal ones in order of asking", async () => {
    const clock = createVirtualClock();
    const woken: string[] = [];
    const sleepers = Object.entries({ late: 3_600_000, first: 10, second: 10, past: -5 });
    await Promise.all(
      sleepers.map(([name, ms]) => clock.sleep(ms).then(() => woken.push(`${name} ${clock.now()}`))),
    );
    expect(woken).toEqual(["past 0", "first 10", "second 10", "late 3600000"]);
  });

  it("rejects an aborted sleep with the reason, and never jumps to its time", async () => {
    const clock = createVirtualClock();
    const controller = new AbortController();
    const sleep = clock.sleep(1000, controller.signal);
    controller.abort("enough");
    await expect(sleep).rejects.toBe("enough");
    await expect(clock.sleep(1, controller.signal)).rejects.toBe("enough");
    await outside();
    expect(clock.now()).toBe(0);
  });

  it("stands still while work is held, and goes on when that work fails", async () => {
    const clock = createVirtualClock();
    const sleep = clock.sleep(100);
    const work = outside().then(() => Promise.reject(clock.now()));
    await expect(clock.hold(work)).rejects.toBe(0);
    await sleep;
    expect(clock.now()).toBe(100);
  });

  it("stands still for each item of a held stream, and while it closes after the reader has left", async () => {
    const clock = createVirtualClock();
    let closedAt: number | undefined;
    async function* source(): AsyncGenerator<number> {
      try {
        for (;;) yield await outside().then(clock.now);
      } finally {
        closedAt = await outside().then(clock.now);
      }
    }
    void clock.sleep(100);
    const times: number[] = [];
    for await (const time of held(clock, source())) if (times.push(time) === 3) break;
    expect({ times, closedAt }).toEqual({ times: [0, 0, 0], closedAt: 0 });
  });
});

it("`after` acts once, unless it is dropped or its signal aborts", async () => {
  const clock = createVirtualClock();
  const controller = new AbortController();
  const acted: string[] = [];
  after(clock, 10, () => acted.push("kept"));
  after(clock, 10, () => acted.push("dropped"))();
  after(clock, 10, () => acted.push("aborted"), controller.signal);
  controller.abort();
  after(clock, 10, () => acted.push("too late"), controller.signal);
  await clock.sleep(50);
  expect(acted).toEqual(["kept"]);
});

it("the real clock gives up an aborted sleep", async () => {
  const controller = new AbortController();
  const sleep = createRealClock().sleep(3_600_000, controller.signal);
  controller.abort("enough");
  await expect(sleep).rejects.toBe("enough");
});
