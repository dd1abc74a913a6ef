import { createServer, type IncomingMessage, type OutgoingHttpHeaders, type Server } from "node:http";
import { createServer as createSecureServer } from "node:https";
import type { Duplex } from "node:stream";
import { getRequestListener } from "@hono/node-server";
import type { Hono } from "hono";
import type { WebSocket } from "ws";
import { createAllowance } from "../io/allowance.ts";
import { listen, reachableAt, splitAddress } from "../io/listen.ts";
import { securityHeaders } from "../io/pages.ts";
import { loadPairing, type Pairing } from "../io/pairing.ts";
import { createSocketServer } from "../io/sockets.ts";
import type { PhraseTable } from "../language/phrases.ts";
import { LOCKED_POLICY, lockedPage } from "./locked-page.ts";
import { createCallers, tokenPath } from "./loopback.ts";
import {
  bearerIn,
  COOKIE,
  cookieIn,
  isAmong,
  isTrusted,
  isTrustedFromNetwork,
  mayUse,
  type Role,
  roleOf,
} from "./trust.ts";

/** A WebSocket's path. */
export interface Door {
  mostBytes: number;
  admit(page: WebSocket, query: URLSearchParams): void;
}

export interface Site {
  routes: Hono;
  doors?: Record<string, Door>;
  /** For the page that somebody with no token is shown. */
  phrases: PhraseTable;
  /** Where the operator's address leads, if not to the root. */
  home?: string;
  /** The requests that anybody on this machine may make, as "GET /path". */
  open?: RegExp;
  /** `may` matches the requests that a participant's token is good for. */
  participant?: { home: string; may: RegExp };
}

export interface Gate {
  /** The operator's address on this machine. It holds the token, and a path may be appended to it. */
  url: string;
  /** The participant's address on this machine. */
  participantUrl?: string;
  /** As `url`, but good only once, and so fit for a command line. */
  urlForOnce(): string;
  /** Each as "METHOD /path". */
  routes: string[];
  /** On the network, the link that pairs a browser in each role. */
  links?: Record<"operator" | "participant", string>;
  /** Drops every page and frees the port. */
  close(): Promise<void>;
}

export interface NetworkSettings {
  address: string;
  names: readonly string[];
}

/** What the gate answers by itself. */
type Reply = { status: number; text?: string; headers?: OutgoingHttpHeaders };
/** `guest` is let in with no token. */
type Judge = (request: IncomingMessage, kind: "page" | "socket") => Reply | "known" | "guest";

const REQUESTS = { perS: 200, burst: 1000 };
const MOST_CONNECTIONS = 256;
const YEAR_S = 31_536_000;
const STRANGER: Reply = { status: 403, text: "Open the console at the address that Rapport printed." };
const TOO_MANY: Reply = { status: 429, text: `More than ${REQUESTS.perS} requests a second. Send fewer.` };
const NO_TOKEN = 'Use the address that Rapport printed, or send its token as "Authorization: Bearer TOKEN".';

const wantsPage = ({ method, headers }: IncomingMessage): boolean =>
  method === "GET" && (headers.accept ?? "").includes("text/html");

/** Moves a token from the address to a cookie that no script can read. */
const redirect = (to: string, cookie?: string): Reply => ({
  status: 303,
  headers: {
    Location: to,
    ...(cookie && { "Set-Cookie": `${cookie}; HttpOnly; SameSite=Lax; Path=/; Max-Age=${YEAR_S}` }),
  },
});

/** Refuses a request that its role, if it has one, may not make. */
function refusal(site: Site, request: IncomingMessage, role?: Role): Reply | undefined {
  if (role && mayUse(role, request, site.participant?.may)) return undefined;
  const status = role ? 403 : 401;
  if (!wantsPage(request))
    return { status, text: role ? `A ${role}'s token may not do this. Use the operator's.` : NO_TOKEN };
  return {
    status,
    text: lockedPage(site.phrases, role === "participant"),
    headers: { "Content-Type": "text/html; charset=utf-8", "Content-Security-Policy": LOCKED_POLICY },
  };
}

/** Only those with a token use up their allowance, so that a stranger cannot lock the operator out. */
function attach(
  server: Server,
  scheme: "ws" | "wss",
  { routes, doors = {} }: Site,
  judge: Judge,
): Gate["close"] {
  // Left to its default, the adapter replaces the global Request and Response that model clients use.
  const respond = getRequestListener(routes.fetch, { overrideGlobalObjects: false });
  const allowance = () => createAllowance(REQUESTS, () => performance.now());
  const allows = { known: allowance(), guest: allowance() };
  const sockets = new Map(
    Object.entries(doors).map(([path, door]) => [
      path,
      { ...door, server: createSocketServer({ noServer: true, maxPayload: door.mostBytes }) },
    ]),
  );
  server.maxConnections = MOST_CONNECTIONS;
  server.on("request", (request, response) => {
    const verdict = judge(request, "page");
    const reply = typeof verdict !== "string" ? verdict : allows[verdict]() ? undefined : TOO_MANY;
    response.setHeaders(securityHeaders(scheme, request.headers.host));
    if (!reply) return void respond(request, response);
    response
      .writeHead(reply.status, { "Content-Type": "text/plain", ...reply.headers })
      .end(`${reply.text ?? ""}\n`);
  });
  server.on("upgrade", (request, socket: Duplex, head) => {
    const verdict = judge(request, "socket");
    const [path = "", query] = (request.url ?? "").split("?");
    const door = sockets.get(path);
    if (door && verdict === "known")
      return door.server.handleUpgrade(request, socket, head, (page) =>
        door.admit(page, new URLSearchParams(query)),
      );
    socket.on("error", () => socket.destroy());
    socket.end("HTTP/1.1 403 Forbidden\r\nConnection: close\r\n\r\n", () => socket.destroy());
  });
  return async () => {
    const closed = new Promise((resolve) => server.close(resolve));
    for (const { server: own } of sockets.values()) for (const page of own.clients) page.terminate();
    server.closeAllConnections();
    await closed;
  };
}

const routesOf = ({ routes, doors = {} }: Site): string[] => [
  ...routes.routes.map(({ method, path }) => `${method} ${path}`),
  ...Object.keys(doors).map((path) => `WS ${path}`),
];

async function openOwnGate(site: Site, port: number, pairing: Pairing): Promise<Gate> {
  const callers = createCallers(pairing);
  const server = createServer();
  const close = attach(server, "ws", site, (request, kind) => {
    const { role, path, isExplicit, cookie } = callers.identify(request);
    const hadToken = path !== request.url;
    // Nothing behind the gate sees the token, so nothing there can log it.
    request.url = path;
    if (!isTrusted(request.headers, isExplicit ? "page" : kind)) return STRANGER;
    if (hadToken && wantsPage(request)) return redirect(path, cookie);
    if (role !== "operator" && isAmong(request, site.open)) return "guest";
    return refusal(site, request, role) ?? "known";
  });
  const remedy = "Choose another with --port N, or let the system choose with --port 0.";
  const bound = await listen(server, port, "127.0.0.1", remedy);
  const { operator, participant } = pairing.tokens;
  const urlWith = (token: string): string => `http://127.0.0.1:${bound}${tokenPath(token)}${site.home ?? ""}`;
  return {
    url: urlWith(operator),
    // By the machine's other name, since a browser keeps each name's cookies apart.
    participantUrl:
      site.participant && `http://localhost:${bound}${tokenPath(participant)}${site.participant.home}`,
    urlForOnce: () => urlWith(callers.ticket()),
    routes: routesOf(site),
    close,
  };
}

async function openNetworkGate(
  site: Site,
  { address, names }: NetworkSettings,
  pairing: Pairing,
): Promise<Pick<Gate, "links" | "close">> {
  const server = createSecureServer({ key: pairing.key, cert: pairing.cert });
  const close = attach(server, "wss", site, (request, kind) => {
    if (!isTrustedFromNetwork(request.headers, kind, names))
      return {
        status: 403,
        text: "Open the address that Rapport printed, or add this name to network.names.",
      };
    const token = /^\/pair\?([\w-]+)$/.exec(request.url ?? "")?.[1];
    const linked = roleOf(token, pairing);
    const home = linked && { operator: "/", participant: site.participant?.home, device: undefined }[linked];
    if (home) return redirect(home, `${COOKIE}=${token}; Secure`);
    return refusal(site, request, roleOf(bearerIn(request) ?? cookieIn(request, COOKIE), pairing)) ?? "known";
  });
  const { host, port } = splitAddress(address);
  const url = `https://${reachableAt(host)}:${await listen(server, port, host, "Choose another in network.address.")}`;
  const { operator, participant } = pairing.tokens;
  return { close, links: { operator: `${url}/pair?${operator}`, participant: `${url}/pair?${participant}` } };
}

/** Serves a site to whoever has a token: on this machine, and over HTTPS on the network too if that is set. */
export async function openGate(site: Site, port: number, network?: NetworkSettings): Promise<Gate> {
  const pairing = await loadPairing();
  const own = await openOwnGate(site, port, pairing);
  if (!network) return own;
  const wide = await openNetworkGate(site, network, pairing).catch((error) =>
    own.close().then(() => Promise.reject(error)),
  );
  return {
    ...own,
    links: wide.links,
    close: async () => void (await Promise.all([own.close(), wide.close()])),
  };
}
