import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { z } from "zod";
import { startWired, type WiredOptions } from "../../../test/support/wired.ts";
import { configOf } from "../../app/config.ts";
import { createRealClock } from "../../core/clock.ts";
import type { Args, Tool } from "../../core/tool.ts";
import { startServer } from "../../server/server.ts";
import type { Settings } from "../../setup/config.ts";

const plain = {
  description: "",
  input: z.strictObject({}),
  claims: [],
  examples: [],
  run: async () => "secret",
};
const additions: Tool[] = [
  { ...plain, name: "wipe", sensitive: true },
  { ...plain, name: "recollect" },
];

async function start(mode: "auto" | "legacy", settings: Settings = {}, options: WiredOptions = {}) {
  const { session, features, simulator } = await startWired(
    configOf({ ...settings, mcp: { serve: true }, memory: { on: false } }),
    {
      additions,
      ...options,
    },
  );
  const server = await startServer({
    session,
    features,
    phrases: {},
    port: 0,
    about: { brain: "", notices: [] },
  });
  const client = new Client({ name: "agent", version: "1.0.0" }, { versionNegotiation: { mode } });
  onTestFinished(() => client.close().finally(server.close));
  await client.connect(new StreamableHTTPClientTransport(new URL(`${server.url}/mcp`)));
  return {
    session,
    simulator,
    client,
    server,
    names: async () => (await client.listTools()).tools.map(({ name }) => name),
    async use(name: string, args: Args = {}, signal?: AbortSignal) {
      const { content, isError } = await client.callTool({ name, arguments: args }, { signal });
      return { isError, ...JSON.parse((content[0] as { text: string }).text) };
    },
  };
}

describe.each(["auto", "legacy"] as const)("an agent with %s version negotiation", (mode) => {
  it("gets what the brain is offered, and nothing sensitive or personal", async () => {
    const { names, use, session, client } = await start(mode, { tools: { off: ["nod"] } });
    expect(await names()).toEqual(expect.arrayContaining(["fetch", "point", "say", "scene", "halt"]));
    expect(JSON.stringify(await client.listTools())).not.toContain("refers");
    await session.configure({ tools: { off: ["nod", "point"] } });
    for (const name of ["wipe", "recollect", "nod", "point", "reset"]) {
      expect(await names()).not.toContain(name);
      expect(await use(name)).toMatchObject({ isError: true, status: "refused" });
    }
    expect(await use("say", { text: "Hello.", utterance: 1 })).toMatchObject({ status: "refused" });
    expect(await use("say", { text: "Hello." })).toMatchObject({ value: { heard: "Hello." } });
  });

  it("names things in words, within the limits and the halt latch", async () => {
    const { use, session, simulator } = await start(mode, { limits: { offLimits: ["bedroom"] } });
    expect((await use("fetch", { object: "the cup" })).candidates).toContain("red-cup");
    expect(await use("fetch", { object: "the red cup" })).toMatchObject({ isError: false });
    expect(simulator.whereIs()["red-cup"]).toBe("person");
    expect((await use("scene")).value.known).toContainEqual(
      expect.objectContaining({ id: "red-cup", at: "person" }),
    );
    expect(await use("go", { target: "the bed" })).toMatchObject({ status: "refused" });
    expect(await use("move", { direction: "forward", speedMps: 2 })).toMatchObject({ status: "refused" });
    await use("halt");
    expect(await use("nod")).toMatchObject({ status: "refused" });
    expect((await use("scene")).value.halted).toBe(true);
    session.reset();
    expect(await use("nod")).toMatchObject({ status: "succeeded" });
    const actors = session.timeline.between("run.requested", 0, Infinity).map(({ data }) => data.actor);
    expect(new Set(actors)).toEqual(new Set(["part"]));
  });

  it.each(["cancels", "goes away"])("leaves a still robot when it %s", async (how) => {
    const { use, session, client } = await start(mode, {}, { clock: createRealClock() });
    const over = new AbortController();
    const going = use("move", { direction: "forward", distanceM: 0.5, speedMps: 0.01 }, over.signal).catch(
      () => {},
    );
    await vi.waitFor(() => expect(session.timeline.latest("run.started")?.data.tool).toBe("move"), 20_000);
    if (how === "cancels") over.abort();
    else await client.close();
    await going;
    await vi.waitFor(
      () => expect(session.timeline.latest("run.ended")?.data.outcome.status).toBe("cancelled"),
      5000,
    );
  });
});

it("is served only if asked for, and not to a web page", async () => {
  const { server, session } = await start("auto");
  const closed = await startServer({ session, phrases: {}, port: 0, about: { brain: "", notices: [] } });
  onTestFinished(closed.close);
  const post = async (url: string, headers = {}) =>
    (await fetch(`${url}/mcp`, { method: "POST", headers })).status;
  expect(await post(closed.url)).toBe(404);
  expect(await post(new URL(server.url).origin)).toBe(401);
  expect(await post(server.url, { origin: "https://page.example" })).toBe(403);
});
