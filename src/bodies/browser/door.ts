import { X509Certificate } from "node:crypto";
import { createServer } from "node:https";
import { getRequestListener } from "@hono/node-server";
import { serveStatic } from "@hono/node-server/serve-static";
import { Hono } from "hono";
import type { WebSocket } from "ws";
import { listen, reachableAt, splitAddress } from "../../io/listen.ts";
import { PAGES_FOLDER, preparePages, securityHeaders } from "../../io/pages.ts";
import { fingerprintOf, isToken, loadPairing } from "../../io/pairing.ts";
import { createSocketServer } from "../../io/sockets.ts";
import { decode, encode } from "../kit/link/codec.ts";
import { HELLO, LINK, type Manifest } from "../kit/link/protocol.ts";
import type { DoorSettings } from "./settings.ts";

export interface Door {
  /** With the token and the certificate's fingerprint after the #, which no request carries. */
  url: string;
  close(): Promise<void>;
}

const HELLO_WITHIN_MS = 5000;
export const PORT_REMEDY = "Choose another in the body's address, such as :4250.";

export function refuse(socket: WebSocket, reason: string): void {
  socket.send(encode({ type: "refused", reason }));
  socket.close();
}

/** Listens on the network for a device. It serves the phone's page to anyone, and admits only the token's holder. */
export async function openDoor(
  { kind, address }: DoorSettings,
  admit: (socket: WebSocket, manifest: Manifest) => void,
): Promise<Door> {
  const [{ key, cert, tokens }] = await Promise.all([loadPairing(), kind === "browser" && preparePages()]);
  const pages = new Hono();
  if (kind === "browser")
    pages
      .get("/", serveStatic({ root: PAGES_FOLDER, path: "phone.html" }))
      .on("GET", ["/assets/*", "/languages/*", "/icon.svg"], serveStatic({ root: PAGES_FOLDER }));
  const respond = getRequestListener(pages.fetch, { overrideGlobalObjects: false });
  const server = createServer({ key, cert }, (request, response) => {
    response.setHeaders(securityHeaders("wss", request.headers.host));
    void respond(request, response);
  });
  const { host, port: wanted } = splitAddress(address);
  const port = await listen(server, wanted, host, PORT_REMEDY);

  function greet(socket: WebSocket, bytes: Buffer): void {
    const hello = decode(bytes) as { version?: unknown; token?: unknown };
    const { data } = HELLO.safeParse(hello);
    if (!isToken(String(hello.token), tokens.device))
      refuse(socket, "The token is not this robot's. Use the code or the address that Rapport printed.");
    else if (data?.version === LINK.version) admit(socket, data.manifest);
    else
      refuse(socket, "The device's Rapport does not match the session's. Install the same version on both.");
  }

  const sockets = createSocketServer({
    server,
    path: LINK.path,
    maxPayload: LINK.mostBytes,
    verifyClient: ({ origin, req }: { origin?: string; req: { headers: { host?: string } } }) =>
      origin === undefined || origin === `https://${req.headers.host}`,
  });
  sockets.on("connection", (socket) => {
    const patience = setTimeout(() => socket.terminate(), HELLO_WITHIN_MS).unref();
    socket.on("error", () => socket.terminate());
    socket.once("message", (bytes: Buffer) => {
      clearTimeout(patience);
      try {
        greet(socket, bytes);
      } catch {
        socket.terminate();
      }
    });
  });

  return {
    url: `https://${reachableAt(host)}:${port}/#${tokens.device}.${fingerprintOf(new X509Certificate(cert).raw)}`,
    async close() {
      for (const socket of sockets.clients) socket.terminate();
      server.closeAllConnections();
      await new Promise((resolve) => server.close(resolve));
    },
  };
}
