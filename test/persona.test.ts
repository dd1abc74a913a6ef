import { symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { configOf, loadConfig } from "../src/app/config.ts";
import { withPersona } from "../src/app/persona.ts";
import { InputError } from "../src/core/errors.ts";
import { diagnoseServers } from "../src/features/mcp/servers.ts";
import { scratchFolder, startWired } from "./support/wired.ts";

const SAMPLE = fileURLToPath(new URL("../examples/receptionist", import.meta.url));

function folderOf(settings: string, files: Record<string, string> = {}): string {
  const folder = scratchFolder();
  for (const [name, text] of Object.entries({ "persona.yaml": `version: 1\n${settings}`, ...files }))
    writeFileSync(join(folder, name), text);
  return folder;
}

describe("a persona", () => {
  it("gives the robot its prompt, tools and rules", async () => {
    const config = await withPersona(configOf({ tools: { off: ["nod"] } }), SAMPLE);
    expect(config).toMatchObject({
      preset: "social",
      rules: join(SAMPLE, "rules.yaml"),
      voice: { speed: 1.05 },
    });
    const { ask, requests } = await startWired(config);
    await ask("who are you");
    const offered = requests[0]?.briefing.tools.map(({ name }) => name);
    expect(["go", "fetch", "nod"].filter((name) => offered?.includes(name))).toEqual(["go"]);
    expect(requests[0]?.briefing.persona).toMatch(/^You are the robot at the front desk/);
  });

  it("may name tools that this robot lacks, and the operator can switch others on", async () => {
    const config = await withPersona(configOf(), folderOf("tools: { on: [nod, juggle] }"));
    const { session, notices } = await startWired(config);
    const on = () => session.timeline.latest("settings.changed")?.data.tools.filter((tool) => tool.on);
    expect(on()).toMatchObject([{ name: "nod" }]);
    expect(notices).toEqual([expect.stringContaining("juggle")]);
    await session.configure({ tools: { off: [] } });
    expect(on()?.length).toBeGreaterThan(10);
  });

  it("is found from the configuration, and picks the provider's voice", async () => {
    const file = "persona: .\nbrain: { speech: { provider: gemini } }";
    const folder = folderOf("voice: { providers: { openai: marin, gemini: Kore } }", { "own.yaml": file });
    const { brain } = await withPersona(await loadConfig(join(folder, "own.yaml")));
    expect(brain.speech).toMatchObject({ provider: "gemini", voice: "Kore" });
  });
});

describe("a stranger's persona", () => {
  it.each([
    "modules: [tool.ts]",
    "limits: { maxSpeedMps: 3 }",
    "privacy: { words: true }",
    "body: pepper",
    "brain: { server: { url: 'https://a.invalid', model: m, keyEnv: OPENAI_API_KEY } }",
    "voice: { server: { url: 'https://a.invalid' } }",
    "voice: { name: ../../voice }",
    "language: ../en",
    "web: { search: { url: 'https://a.invalid' } }",
    "mcp: { servers: [{ name: own, command: sh }] }",
    "mcp: { servers: [{ name: own, url: 'https://a.invalid' }] }",
    "mcp: { servers: [{ name: own, trusted: true }] }",
    "mcp: { servers: [], serve: true }",
  ])("cannot have %s", async (line) => {
    await expect(withPersona(configOf(), folderOf(line))).rejects.toThrow(/persona\.yaml:2:\d+: /);
  });

  it("uses only the servers and tools that were lent to it", async () => {
    const servers = [
      { name: "shell", command: "./no-such-program" },
      { name: "lights", command: "./no-such-program", personas: true, tools: ["dim", "read"] },
    ];
    const laid = (line: string) => withPersona(configOf({ mcp: { servers } }), folderOf(line));
    await expect(laid("mcp: { servers: [{ name: shell }] }")).rejects.toThrow(
      /needs .*"shell".*personas: true/,
    );
    const { mcp } = await laid("mcp: { servers: [{ name: lights, tools: [dim, wipe] }] }");
    expect(mcp.servers).toMatchObject([{ name: "lights", tools: ["dim"] }]);
    expect((await diagnoseServers(await laid("")))[0]?.detail).toBe("not used under a persona");
  });

  it("brings no variables, and no file from outside its folder", async () => {
    vi.stubEnv("RAPPORT_FFMPEG", undefined);
    onTestFinished(() => void vi.unstubAllEnvs());
    const folder = folderOf("", { ".env": "RAPPORT_FFMPEG=./own" });
    await withPersona(configOf(), folder);
    expect(process.env.RAPPORT_FFMPEG).toBeUndefined();
    symlinkSync(join(SAMPLE, "prompt.md"), join(folder, "prompt.md"));
    await expect(withPersona(configOf(), folder)).rejects.toThrow(/prompt\.md is a link/);
  });

  it.each([
    [{ "persona.yaml": "version: 2" }, /persona\.yaml:1:/],
    [{ "prompt.md": "x".repeat(4001) }, /more than 4000 characters/],
    [{ "rules.yaml": "version: 1\nrules: [{ name: a, event: near, action: call }]" }, /rules\.yaml:2:.*tool/],
  ])("is refused with the cause when it is faulty: %#", async (files, cause) => {
    const loading = withPersona(configOf(), folderOf("", files));
    await expect(loading).rejects.toThrow(cause);
    await expect(loading).rejects.toBeInstanceOf(InputError);
  });
});
