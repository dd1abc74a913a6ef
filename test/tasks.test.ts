import { describe, expect, it } from "vitest";
import { taskRoutes } from "../src/server/tasks.ts";
import { startRig } from "./support/rig.ts";

const FIND = { goal: "Help them find the sponge.", say: "Please find the sponge.", target: "sponge" };

describe("a task", () => {
  it("opens, answers 'this one?' by its target, and ends when that is confirmed", async () => {
    const rig = await startRig({ preset: "gaze-guide" });
    const task = rig.session.startTask({ ...FIND, until: { confirmed: "sponge" } });
    await rig.session.idle();
    rig.look("can");
    await rig.ask("this one?");
    expect(task.state().status).toBe("running");
    rig.look("sponge");
    await rig.ask("this one?");
    expect(await task.done).toMatchObject({ status: "succeeded", met: { confirmed: "sponge" } });
    expect(task.state().dialogue.slice(0, 3)).toEqual([
      { who: "robot", text: "Please find the sponge." },
      { who: "person", text: "this one?" },
      { who: "robot", text: "No, that's the tin can. The sponge is on the workbench." },
    ]);
  });

  it("gives the brain its goal while it runs", async () => {
    const rig = await startRig();
    rig.session.startTask({ goal: "Cheer them up.", until: { heard: ["goodbye"] } });
    await rig.ask("what a day");
    await rig.ask("well, goodbye then");
    expect(rig.requests.map(({ context }) => context.includes("Your goal now: Cheer them up."))).toEqual([
      true,
      false,
    ]);
  });

  it("ends on the first of its conditions", async () => {
    const rig = await startRig();
    const task = rig.session.startTask({
      goal: "Tea.",
      until: [{ touched: "head" }, { object: "red-cup", at: "person" }],
    });
    await rig.ask("bring me the red cup");
    expect((await task.done).met).toEqual({ object: "red-cup", at: "person" });
  });

  it("takes a look that lasts, and not a glance", async () => {
    const rig = await startRig();
    const task = rig.session.startTask({ goal: "Look.", until: { lookedAt: "book" } });
    rig.look("book");
    await rig.clock.sleep(300);
    rig.look(null);
    await rig.clock.sleep(2000);
    expect(task.state().status).toBe("running");
    rig.look("book");
    expect((await task.done).status).toBe("succeeded");
  });

  it("points to the target when the gaze keeps searching", async () => {
    const rig = await startRig({ preset: "gaze-guide" });
    rig.session.startTask({ ...FIND, say: undefined, until: { confirmed: "sponge" } });
    rig.timeline.publish("gaze.searched", { forMs: 4000, among: [] });
    await rig.session.idle();
    expect([rig.said(), rig.ran()]).toEqual([["The sponge is on the workbench."], ["point:succeeded"]]);
  });

  it("always ends: by its time, by the next task, by a halt and with the session", async () => {
    const { session } = await startRig();
    const start = (timeoutMs?: number) =>
      session.startTask({ goal: "Wait.", until: { ran: "nod" }, timeoutMs });
    expect((await start(1000).done).status).toBe("timedOut");
    const [replaced, halted] = [start(), start()];
    session.halt("the red button");
    const last = start();
    await session.stop();
    const reasons = await Promise.all([replaced, halted, last].map(async ({ done }) => (await done).reason));
    expect(reasons).toEqual(["another task began", "the red button", "the session ended"]);
  });
});

describe("over HTTP", () => {
  const post = (body: unknown, type = "application/json") => ({
    method: "POST",
    headers: { "Content-Type": type },
    body: typeof body === "string" ? body : JSON.stringify(body),
  });

  it("starts a task, waits for its outcome, and cancels one", async () => {
    const rig = await startRig();
    const routes = taskRoutes(rig.session);
    const request = async (path: string, init?: RequestInit) =>
      rig.clock.hold(Promise.resolve(routes.request(path, init)).then((reply) => reply.json()));
    expect(await request("/", post({ goal: "Nod.", until: { ran: "nod" } }))).toMatchObject({
      id: 1,
      status: "running",
    });
    const outcome = routes.request("/1?wait");
    await rig.ask("nod");
    expect(await (await outcome).json()).toMatchObject({ status: "succeeded" });
    await request("/", post({ goal: "Nod.", until: { ran: "nod" } }));
    expect(await request("/2", { method: "DELETE" })).toMatchObject({ status: "cancelled" });
  });

  it.each([
    [post({ goal: "Nod." }), 400, /until/],
    [post({ goal: "Nod.", until: { nodded: true } }), 400, /must be \{ object, at \}/],
    [post("{"), 400, /not JSON/],
    [post({ goal: "Nod.", until: { ran: "nod" } }, "text/plain"), 415, /application\/json/],
    [post({ goal: "x".repeat(70_000) }), 413, /Shorten/],
  ])("refuses a bad request %#", async (init, status, error) => {
    const reply = await taskRoutes((await startRig()).session).request("/", init);
    expect([reply.status, await reply.json()]).toEqual([status, { error: expect.stringMatching(error) }]);
  });
});
