import type { CallToolResult, Client, Tool, Transport } from "@modelcontextprotocol/client";
import * as sdk from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { messageOf } from "../../core/errors.ts";
import type { Args } from "../../core/tool.ts";
import { excerpt } from "../../language/excerpt.ts";
import { keyIn } from "../../setup/keys.ts";
import { IDENTITY } from "./identity.ts";
import type { ServerSettings } from "./settings.ts";

export type Answer = { text: string; isError: boolean } | { trouble: "slow" | "unreachable" };

/** One server. After it has died, the next call starts it again; a call is never sent twice. */
export interface Link {
  list(): Promise<Tool[]>;
  call(tool: string, args: Args, signal: AbortSignal): Promise<Answer>;
  close(): Promise<void>;
}

/** Enough of what a program wrote as it died to tell why. */
const STDERR_KEPT = 4000;
/** A variable with a shorter value, such as DEBUG=1, is no secret, and would match ordinary text. */
const SHORTEST_SECRET = 8;

function textOf({ content, structuredContent }: CallToolResult): string {
  const pieces = content.map((piece) => {
    if (piece.type === "text") return piece.text;
    if (piece.type === "resource" && "text" in piece.resource) return piece.resource.text;
    return piece.type === "resource_link" ? piece.uri : `[${piece.type}]`;
  });
  return pieces.join("\n") || (structuredContent === undefined ? "" : JSON.stringify(structuredContent));
}

export function linkTo(settings: ServerSettings): Link {
  const { name, command, args, cwd, url, startMs, timeoutMs } = settings;
  const key = keyIn(settings.keyEnv, `The keyEnv of ${name}`)?.trim();
  const env = Object.fromEntries(settings.env.map((one) => [one, keyIn(one, `The env of ${name}`) ?? ""]));
  const secrets = [key ?? "", ...Object.values(env)].filter(({ length }) => length >= SHORTEST_SECRET);
  const redacted = (text: string): string => secrets.reduce((rest, one) => rest.replaceAll(one, "…"), text);
  let current: { client: Client; ready: Promise<void> } | undefined;
  let stderr = "";

  function transport(): Transport {
    if (!command) {
      const headers: Record<string, string> = key ? { authorization: `Bearer ${key}` } : {};
      return new sdk.StreamableHTTPClientTransport(new URL(url ?? ""), { requestInit: { headers } });
    }
    const pipes = new StdioClientTransport({ command, args, cwd, env, stderr: "pipe" });
    pipes.stderr?.on("data", (piece) => {
      stderr = `${stderr}${piece}`.slice(-STDERR_KEPT);
    });
    return pipes;
  }

  async function close(): Promise<void> {
    const closing = current;
    current = undefined;
    await closing?.client.close().catch(() => {});
  }

  async function connected(): Promise<Client> {
    if (!current) {
      // Asking a program for its version would start it twice, and every program speaks the older one.
      const client = new sdk.Client(IDENTITY, { versionNegotiation: { mode: command ? "legacy" : "auto" } });
      client.onclose = () => {
        if (current?.client === client) current = undefined;
      };
      current = { client, ready: client.connect(transport(), { timeout: startMs }) };
    }
    const { client, ready } = current;
    await ready;
    return client;
  }

  return {
    close,
    async list() {
      try {
        const { tools } = await (await connected()).listTools(undefined, { timeout: startMs });
        return tools;
      } catch (error) {
        await close();
        throw new Error(excerpt(redacted(`${messageOf(error)} ${redacted(stderr).slice(-300)}`), 500));
      }
    },
    async call(tool, given, signal) {
      let client: Client | undefined;
      try {
        client = await connected();
        const result = await client.callTool(
          { name: tool, arguments: given },
          { signal, timeout: timeoutMs },
        );
        return { text: redacted(textOf(result)), isError: result.isError === true };
      } catch (error) {
        if (client) signal.throwIfAborted();
        if (client && error instanceof sdk.ProtocolError)
          return { text: redacted(error.message), isError: true };
        if (client && error instanceof sdk.SdkError && error.code === sdk.SdkErrorCode.RequestTimeout)
          return { trouble: "slow" };
        await close();
        return { trouble: "unreachable" };
      }
    },
  };
}
