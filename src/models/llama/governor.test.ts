import { expect, test } from "vitest";
import { createGovernor } from "./governor.ts";

function machine() {
  const usage = { wallMs: 0, idleMs: 0, niceMs: 0, ownMs: 0 };
  const governor = createGovernor(2, () => ({ ...usage }));
  const pass = (ms: number, cores: { idle: number; own: number; nice?: number }) => {
    usage.wallMs += ms;
    usage.idleMs += ms * cores.idle;
    usage.niceMs += ms * (cores.nice ?? 0);
    usage.ownMs += ms * cores.own;
  };
  return { governor, pass };
}

test("it gives up a thread while another program has a core, and takes it back after", async () => {
  const { governor, pass } = machine();
  await governor.watch(async () => pass(200, { idle: 0, own: 2 }));
  expect(governor.threads()).toBe(2);
  await governor.watch(async () => pass(200, { idle: 0, own: 1.1 }));
  expect(governor.threads()).toBe(1);
  await governor.watch(async () => pass(200, { idle: 0.9, own: 1 }));
  expect(governor.threads()).toBe(2);
});

test("between requests it follows the machine's load, but not a short burst", () => {
  const { governor, pass } = machine();
  const idleFor = (samples: number, idle: number) => {
    for (let sample = 0; sample < samples; sample++) {
      pass(400, { idle, own: 0 });
      governor.sample();
    }
  };
  idleFor(6, 2);
  idleFor(1, 0.5);
  expect(governor.threads()).toBe(2);
  idleFor(6, 1);
  expect(governor.threads()).toBe(1);
});

test("work of a lower priority counts as free, until it is seen to keep its core", async () => {
  const { governor, pass } = machine();
  const shared = { idle: 0, own: 1, nice: 1 };
  await governor.watch(async () => pass(200, shared));
  expect(governor.threads()).toBe(2);
  for (const ms of [5000, 200, 2000]) {
    await governor.watch(async () => pass(ms, shared));
    expect(governor.threads()).toBe(1);
  }
});
