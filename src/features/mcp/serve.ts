import { createMcpHandler, type McpHttpHandler, Server, type Tool } from "@modelcontextprotocol/server";
import { schemaOf, standardSchema } from "../../contracts/schema.ts";
import type { Agents, Offer } from "./agents.ts";
import { IDENTITY } from "./identity.ts";

const MOST_BYTES = 64_000;
const INSTRUCTIONS =
  "These tools work a robot that may be among people. A call returns when the job is physically done. " +
  "Name things and places by the ids that scene gives, or in plain words.";

function listingOf(offer: Offer): Tool {
  return {
    name: offer.name,
    description: offer.description,
    inputSchema: { ...standardSchema(schemaOf(offer)), type: "object" },
    annotations: { readOnlyHint: offer.isReadOnly === true },
  };
}

/** The calls under way, each with its request's id. */
type Calls = Map<AbortController, string | number>;

/** One MCP server over the robot. It can greet a client while the robot is still waking. */
export function mcpServer(agents: Agents | Promise<Agents>, calls: Calls = new Map()): Server {
  const server = new Server(IDENTITY, { capabilities: { tools: {} }, instructions: INSTRUCTIONS });
  server.setRequestHandler("tools/list", async () => ({ tools: (await agents).offers().map(listingOf) }));
  server.setRequestHandler("tools/call", async ({ params }, { mcpReq }) => {
    const own = new AbortController();
    calls.set(own, mcpReq.id);
    const signal = AbortSignal.any([mcpReq.signal, own.signal]);
    const outcome = await Promise.resolve(agents)
      .then((robot) => robot.call(params.name, params.arguments ?? {}, signal))
      .finally(() => calls.delete(own));
    const isError = outcome.status !== "succeeded";
    return { content: [{ type: "text", text: JSON.stringify(outcome) }], isError };
  });
  return server;
}

export function mcpHandler(agents: Agents): McpHttpHandler {
  const calls: Calls = new Map();
  function serve(): Server {
    const server = mcpServer(agents, calls);
    // Each request has a server of its own, and an older client cancels by a second request.
    // Two clients may use one id; stopping both is the safe mistake.
    server.setNotificationHandler("notifications/cancelled", ({ params }) => {
      for (const [call, id] of calls) if (id === params.requestId) call.abort();
    });
    return server;
  }
  return createMcpHandler(serve, { maxRequestBodySize: MOST_BYTES });
}
