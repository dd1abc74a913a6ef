import { createServer, type IncomingMessage } from "node:http";
import { getRequestListener } from "@hono/node-server";
import { serveStatic } from "@hono/node-server/serve-static";
import { Hono } from "hono";
import type { Equipped } from "../contracts/body.ts";
import { messageOf } from "../core/errors.ts";
import { listen, reachableAt, splitAddress } from "../io/listen.ts";
import { PAGES_FOLDER, securityHeaders } from "../io/pages.ts";
import { isToken, loadPairing } from "../io/pairing.ts";
import { createSocketServer } from "../io/sockets.ts";
import type { PhraseTable } from "../language/phrases.ts";
import type { Session } from "../setup/session.ts";
import type { Gate } from "./gate.ts";
import { SCREEN, serveScreens } from "./screen.ts";

/** Serves the participant's screen, and nothing else, to a robot's tablet. That cannot use our certificate. */
export async function startTabletServer(
  session: Pick<Session, "timeline" | "interrupt">,
  phrases: PhraseTable,
  address: string,
): Promise<Pick<Gate, "url" | "close">> {
  const { participant } = (await loadPairing()).tokens;
  const pages = new Hono().on("GET", ["/screen/*", "/icon.svg"], serveStatic({ root: PAGES_FOLDER }));
  const respond = getRequestListener(pages.fetch, { overrideGlobalObjects: false });
  const server = createServer((request, response) => {
    response.setHeaders(securityHeaders("ws", request.headers.host));
    void respond(request, response);
  });
  const { host, port: wanted } = splitAddress(address);
  const port = await listen(server, wanted, host, "Set tablet to another, such as :4250.");
  const life = new AbortController();
  const sockets = createSocketServer({
    server,
    path: SCREEN.socket,
    maxPayload: SCREEN.mostBytes,
    verifyClient: ({ req: { url = "", headers } }: { req: IncomingMessage }) =>
      headers.origin === `http://${headers.host}` && isToken(url.split("?")[1] ?? "", participant),
  });
  sockets.on("connection", serveScreens(session, phrases, life.signal));
  return {
    url: `http://${reachableAt(host)}:${port}/screen/?${participant}`,
    async close() {
      life.abort();
      for (const page of sockets.clients) page.terminate();
      server.closeAllConnections();
      await new Promise((resolve) => server.close(resolve));
    },
  };
}

/** A tablet that cannot show the page is no reason not to talk. */
export async function showOnTablet(
  session: Session,
  body: Equipped | undefined,
  phrases: PhraseTable,
  address: string | false,
): Promise<Pick<Gate, "url" | "close"> | undefined> {
  if (!body?.showPage || !address) return undefined;
  const complain = (error: unknown): undefined =>
    void session.timeline.publish("fault", { part: "tablet", message: messageOf(error) });
  const server = await startTabletServer(session, phrases, address).catch(complain);
  if (server) body.showPage(server.url).catch(complain);
  return server;
}
