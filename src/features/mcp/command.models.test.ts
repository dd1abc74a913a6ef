import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { expect, it, onTestFinished } from "vitest";
import { scratchFolder } from "../../../test/support/wired.ts";

const path = (name: string): string => fileURLToPath(new URL(`../../../${name}`, import.meta.url));

it("rapport mcp serves a persona's tools on stdio, and nothing but MCP", async () => {
  const client = new Client({ name: "agent", version: "1.0.0" });
  const errors: Error[] = [];
  client.onerror = (error) => errors.push(error);
  onTestFinished(() => client.close());
  const script = join(scratchFolder(), "still.yaml");
  writeFileSync(script, "version: 1\nstart: still\nstates: { still: {} }");
  const flags = ["--brain", script, "--persona", path("examples/receptionist")];
  await client.connect(
    new StdioClientTransport({
      command: process.execPath,
      args: [path("src/cli/main.ts"), "mcp", ...flags],
      env: { ...(process.env as Record<string, string>), RAPPORT_HOME: scratchFolder() },
    }),
  );
  const names = (await client.listTools()).tools.map(({ name }) => name);
  expect(["nod", "fetch"].filter((name) => names.includes(name))).toEqual(["nod"]);
  expect(await client.callTool({ name: "nod" })).toMatchObject({ isError: false });
  expect(errors).toEqual([]);
});
