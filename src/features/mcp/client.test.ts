import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { fileURLToPath } from "node:url";
import { getRequestListener } from "@hono/node-server";
import { createMcpHandler } from "@modelcontextprotocol/server";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { call, words } from "../../../test/support/rig.ts";
import { startWired } from "../../../test/support/wired.ts";
import { configOf } from "../../app/config.ts";
import { outflowsOf } from "../../app/outflows.ts";
import { schemaOf } from "../../contracts/schema.ts";
import type { Settings } from "../../setup/config.ts";
import { inputOf } from "./schema.ts";
import { diagnoseServers } from "./servers.ts";
import { lights } from "./test-lights.ts";

type Server = NonNullable<NonNullable<Settings["mcp"]>["servers"]>[number];

const KEY = "key-for-the-lights";
const node = (name: string, ...args: string[]): Server => ({ name, command: process.execPath, args });
const PROGRAM = node("lights", fileURLToPath(new URL("test-lights.ts", import.meta.url)));
const using = (...servers: Server[]) => configOf({ mcp: { servers } });

async function overHttp() {
  const waiting = Promise.withResolvers<AbortSignal>();
  const handler = createMcpHandler(() => lights(waiting.resolve));
  const guarded = async (request: Request) =>
    request.headers.get("authorization") === `Bearer ${KEY}`
      ? handler.fetch(request)
      : new Response(`Not ${request.headers.get("authorization")}`, { status: 401 });
  const http = createServer(getRequestListener(guarded, { overrideGlobalObjects: false }));
  await once(http.listen(0, "127.0.0.1"), "listening");
  const close = (): void => http.close().closeAllConnections();
  onTestFinished(close);
  vi.stubEnv("LIGHTS_KEY", KEY);
  const url = `http://127.0.0.1:${(http.address() as AddressInfo).port}/mcp`;
  return { server: { name: "lights", url, keyEnv: "LIGHTS_KEY" }, waiting: waiting.promise, close };
}

it("runs a program's tools, gives it only the named variables, restarts it, and ends it", async () => {
  vi.stubEnv("LIGHTS_KEY", KEY).stubEnv("OTHER_KEY", "not for it");
  const { session } = await startWired(using({ ...PROGRAM, env: ["LIGHTS_KEY"] }));
  const use = (tool: string, args = {}) => session.call(`lights__${tool}`, args).done;
  expect(await use("dim", { room: "hall", level: 5 })).toMatchObject({
    value: { text: "The hall is at 5." },
  });
  expect(await use("env")).toMatchObject({ value: { text: '["…",null]' } });
  expect(await use("die")).toEqual({
    status: "failed",
    reason: "I can't reach the lights service.",
    retry: false,
  });
  const pid = Number(((await use("pid")) as { value: { text: string } }).value.text);
  expect(process.kill(pid, 0)).toBe(true);
  await session.stop();
  await vi.waitFor(() => expect(() => process.kill(pid, 0)).toThrow(), 10_000);
});

describe("a server at an address", () => {
  it("has its tools told apart, checked, and refused after a halt unless they only read", async () => {
    const { server, close } = await overHttp();
    const { session } = await startWired(using(server));
    const use = (tool: string, args = {}) => session.call(`lights__${tool}`, args).done;
    expect(await use("read_note_2")).toMatchObject({ value: { text: "The other note." } });
    expect(await use("dim", { room: "hall", level: 101 })).toMatchObject({ status: "refused" });
    expect(await use("dim", { room: "Hall 2", level: 1 })).toMatchObject({ status: "failed" });
    expect(await use("fail")).toMatchObject({ reason: "That didn't work. The bulb is gone." });
    session.halt();
    expect(await use("dim", { room: "hall", level: 5 })).toMatchObject({ status: "refused" });
    expect(await use("read_note")).toMatchObject({ status: "succeeded" });
    close();
    expect(await use("read_note")).toMatchObject({ reason: "I can't reach the lights service." });
  });

  it("is told when a call is cancelled", async () => {
    const { server, waiting } = await overHttp();
    const { session } = await startWired(using(server));
    const run = session.call("lights__wait");
    const signal = await waiting;
    const told = once(signal, "abort");
    session.cancel();
    expect(await run.done).toMatchObject({ status: "cancelled" });
    await told;
    expect(session.timeline.latest("halt.changed")).toBeUndefined();
  });

  it("gives only the listed tools, and is not waited for too long", async () => {
    const { server } = await overHttp();
    const { session } = await startWired(using({ ...server, tools: ["wait"], timeoutMs: 100 }));
    expect([...session.tools.keys()].filter((name) => name.includes("__"))).toEqual(["lights__wait"]);
    expect(await session.call("lights__wait").done).toMatchObject({
      reason: expect.stringContaining("in time"),
    });
  });

  it.each([false, true])("can steer the model only if it is trusted: %s", async (trusted) => {
    const { server } = await overHttp();
    const replies = [[call("lights__read_note")], [call("lights__dim", { room: "hall", level: 0 })]];
    const { session, ask } = await startWired(using({ ...server, trusted }), {
      model: () => replies.shift() ?? [words("Done.")],
    });
    await ask("see what the note has");
    const ran = session.timeline.between("run.started", 0, Infinity).map(({ data }) => data.tool);
    expect([ran.includes("lights__read_note"), ran.includes("lights__dim")]).toEqual([true, trusted]);
  });
});

describe("a server that gives nothing", () => {
  it("is reported, and the robot goes on", async () => {
    const { notices, ask } = await startWired(using({ name: "absent", command: "./no-such-program" }));
    expect(notices).toEqual([expect.stringMatching(/absent: gives no tools: .*ENOENT/)]);
    expect(await ask("who are you")).toBe("Hello there.");
  });

  it("has its reason given by doctor, without its key", async () => {
    const { server } = await overHttp();
    vi.stubEnv("WRONG_KEY", "a-key-that-is-wrong");
    const config = using(
      { ...server, tools: ["dim"] },
      { ...server, name: "typo", tools: ["dimm"] },
      { ...server, name: "wrong", keyEnv: "WRONG_KEY" },
      { ...server, name: "unset", keyEnv: "UNSET_KEY" },
      { ...node("dies", "-e", "throw 'No ' + process.env.WRONG_KEY + ' here'"), env: ["WRONG_KEY"] },
      { ...node("mute", "-e", "process.stdin.resume()"), startMs: 100 },
      { name: "far", url: "https://lights.invalid/mcp" },
    );
    expect(outflowsOf(config).words).toEqual(["lights.invalid"]);
    const findings = await diagnoseServers({ ...config, privacy: { ...config.privacy, words: false } });
    expect(findings.map(({ status, detail }) => `${status}: ${detail}`)).toEqual(
      [
        ...[/^ok: gives dim$/, /^warning: has no tool "dimm"/, /^failed: .*401/, /^failed: .*UNSET_KEY/],
        ...[/^failed: .*No … here/, /^failed: .*timed out/, /^warning: .*privacy\.words/],
      ].map((pattern) => expect.stringMatching(pattern)),
    );
    expect(JSON.stringify(findings)).not.toContain("a-key-that-is-wrong");
  });
});

describe("a server's schema", () => {
  it("keeps what a model needs, and loses what could mislead the runtime", () => {
    const input = inputOf({
      type: "object",
      required: ["mode"],
      $defs: { mode: { enum: ["warm", "cold"], description: "The\ntone" } },
      properties: {
        mode: { $ref: "#/$defs/mode" },
        room: { type: ["string", "null"], pattern: "(a+)+$", refers: "thing" },
        levels: { anyOf: [{ type: "array", items: { type: "number", minimum: 0 } }, { type: "null" }] },
        either: { type: ["string", "number"] },
        remote: { $ref: "https://schemas.invalid/x" },
        anything: true,
      },
    });
    expect(schemaOf({ input }).required).toEqual(["mode"]);
    expect(schemaOf({ input }).properties).toEqual({
      mode: { type: "string", enum: ["warm", "cold"], description: "The tone" },
      room: { type: "string" },
      levels: { type: "array", items: { type: "number", minimum: 0 } },
      either: {},
      remote: {},
      anything: {},
    });
    expect(input.parse({ mode: "warm", extra: 1 })).toEqual({ mode: "warm", extra: 1 });
  });

  it("may be empty, wrong or endless", () => {
    const properties = Object.fromEntries(Array.from({ length: 50 }, (_, n) => [`p${n}`, { $ref: "#" }]));
    for (const schema of [undefined, { properties: [], required: 1 }, { type: "object", properties }]) {
      expect(inputOf(schema).parse({})).toEqual({});
      expect(JSON.stringify(schemaOf({ input: inputOf(schema) })).length).toBeLessThan(50_000);
    }
  });
});
