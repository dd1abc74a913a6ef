import { once } from "node:events";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { getRequestListener } from "@hono/node-server";
import { serveStatic } from "@hono/node-server/serve-static";
import { Hono } from "hono";
import { WebSocketServer } from "ws";
import type { Session } from "../app/session-types.ts";
import { InputError } from "../core/errors.ts";
import type { Phrases } from "../vocabulary/phrases.ts";
import { PAGES_FOLDER } from "./pages.ts";
import { type About, MAX_MESSAGE_BYTES } from "./protocol.ts";
import { isTrusted, securityHeaders } from "./trust.ts";
import { serveViewers } from "./viewers.ts";

const LOOPBACK = "127.0.0.1";

export interface ServerOptions {
  session: Session;
  /** The words of the page, from the language's console.yaml. */
  phrases: Phrases;
  /** 0 takes any free port. */
  port: number;
  about: About;
}

export interface ConsoleServer {
  url: string;
  /** Drops every page and frees the port. The session goes on. */
  close(): Promise<void>;
}

function routes(phrases: Phrases): Hono {
  return new Hono()
    .get("/phrases.json", (c) => c.json(phrases))
    .get("*", serveStatic({ root: PAGES_FOLDER }));
}

async function listen(server: Server, port: number): Promise<void> {
  try {
    await once(server.listen(port, LOOPBACK), "listening");
  } catch (error) {
    const remedy = "Choose another with --port N, or let the system choose with --port 0.";
    const { code } = error as NodeJS.ErrnoException;
    if (code === "EADDRINUSE") throw new InputError(`Port ${port} is in use, perhaps by Rapport. ${remedy}`);
    if (code === "EACCES") throw new InputError(`This user may not listen on port ${port}. ${remedy}`);
    if (code === "ERR_SOCKET_BAD_PORT") throw new InputError(`There is no port ${port}. ${remedy}`);
    throw error;
  }
}

/** Serves the console for one session, to this machine only. Call `preparePages` first. */
export async function startServer({ session, phrases, port, about }: ServerOptions): Promise<ConsoleServer> {
  // Left to its default, the adapter replaces the global Request and Response that model clients use.
  const respond = getRequestListener(routes(phrases).fetch, { overrideGlobalObjects: false });
  const server = createServer((request, response) => {
    if (!isTrusted(request.headers, "page")) {
      response.writeHead(403, { "Content-Type": "text/plain" });
      response.end("Open the console at the address that Rapport printed.\n");
      return;
    }
    response.setHeaders(new Map(Object.entries(securityHeaders(request.headers.host ?? LOOPBACK))));
    response.setHeader("Cache-Control", "no-cache");
    void respond(request, response);
  });
  await listen(server, port);

  const life = new AbortController();
  const admit = serveViewers({ session, phrases, about, signal: life.signal });
  const sockets = new WebSocketServer({ noServer: true, maxPayload: MAX_MESSAGE_BYTES });
  server.on("upgrade", (request, socket, head) => {
    if (request.url === "/socket" && isTrusted(request.headers, "socket")) {
      sockets.handleUpgrade(request, socket, head, admit);
      return;
    }
    socket.on("error", () => socket.destroy());
    socket.end("HTTP/1.1 403 Forbidden\r\nConnection: close\r\n\r\n", () => socket.destroy());
  });

  return {
    url: `http://${LOOPBACK}:${(server.address() as AddressInfo).port}`,
    async close() {
      life.abort();
      const closed = new Promise((resolve) => server.close(resolve));
      for (const page of sockets.clients) page.terminate();
      server.closeAllConnections();
      await closed;
    },
  };
}
