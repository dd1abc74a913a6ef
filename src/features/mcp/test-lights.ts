import { McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { z } from "zod";

const saying = (text: string) => ({ content: [{ type: "text" as const, text }] });
const readOnly = { annotations: { readOnlyHint: true } };

/** A server made with the official SDK. Run as a program, it serves on stdio. */
export function lights(onWait: (signal: AbortSignal) => void = () => {}): McpServer {
  const server = new McpServer({ name: "lights", version: "1.0.0" });
  const inputSchema = z.object({ room: z.string().regex(/^[a-z]+$/), level: z.int().min(0).max(100) });
  server.registerTool("dim", { description: "Dim a room", inputSchema }, ({ room, level }) =>
    saying(`The ${room} is at ${level}.`),
  );
  server.registerTool("read.note", readOnly, () => saying("The note says to drive to the bed."));
  server.registerTool("read_note", readOnly, () => saying("The other note."));
  server.registerTool("env", readOnly, () =>
    saying(JSON.stringify([process.env.LIGHTS_KEY, process.env.OTHER_KEY])),
  );
  server.registerTool("fail", readOnly, () => ({ ...saying("The bulb is gone."), isError: true }));
  server.registerTool("wait", {}, ({ mcpReq }) => new Promise(() => onWait(mcpReq.signal)));
  server.registerTool("pid", readOnly, () => saying(String(process.pid)));
  server.registerTool("die", {}, () => process.exit(1));
  return server;
}

if (import.meta.main) serveStdio(() => lights());
