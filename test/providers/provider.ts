import { once } from "node:events";
import type { IncomingMessage } from "node:http";
import type { AddressInfo } from "node:net";
import { WebSocketServer } from "ws";
import { after, type Clock } from "../../src/core/clock.ts";
import type { Call } from "../../src/core/tool.ts";
import type { Provider } from "../../src/models/realtime/providers.ts";
import type { Address, Dial } from "../../src/models/realtime/socket.ts";
import { serveGemini } from "./gemini.ts";
import { serveOpenAi } from "./openai.ts";
import type { Answer, Connection, Item, Service } from "./service.ts";

export const KEY = "key-for-the-local-server";

export const calling = (say: string, ...calls: Call[]): Answer => ({ say, calls });

/** A strict stand-in for one provider. What it would have refused is in `rejected`. */
export function createProvider(dialect: Provider, clock: Clock) {
  const service: Service = {
    clock,
    key: KEY,
    rejected: [],
    connections: [],
    asked: [],
    isSilent: false,
    isDown: false,
    lifeMs: 3_600_000,
    stepMs: 40,
    lagMs: 0,
    mind: () => ({ say: "Hello there." }),
  };

  function accept(address: Address, send: (message: object) => void, close: Connection["close"]) {
    const over = new AbortController();
    const connection: Connection = {
      items: [],
      received: [],
      openCalls: new Set(),
      truncations: [],
      signal: over.signal,
      warn() {},
      send: (message) => void (over.signal.aborted || send(message)),
      close(code, reason) {
        if (!over.signal.aborted) close(code, reason);
        over.abort();
      },
    };
    service.connections.push(connection);
    const serve = dialect === "gemini" ? serveGemini : serveOpenAi.bind(null, dialect);
    const receive = serve(service, connection, address);
    return {
      gone: () => over.abort(),
      receive(text: string) {
        if (over.signal.aborted) return;
        connection.received.push(JSON.parse(text));
        receive(JSON.parse(text));
      },
    };
  }

  /** OpenAI and Gemini refuse a key on the open socket; these two refuse the upgrade. */
  function statusFor({ headers }: Address): number | undefined {
    if (service.isDown) return 503;
    if (dialect === "azure" && headers["api-key"] !== KEY) return 401;
    return dialect === "xai" && headers.authorization !== `Bearer ${KEY}` ? 400 : undefined;
  }

  /** In memory, and so on the virtual clock, with `lagMs` in each direction. */
  const dial: Dial = (address, on) => {
    const later = (action: () => void) =>
      service.lagMs > 0 ? void after(clock, service.lagMs, action) : queueMicrotask(action);
    const status = statusFor(address);
    if (status) later(() => on.closed({ status, reason: `it answered ${status}` }));
    const server = status
      ? undefined
      : accept(
          address,
          (message) => later(() => on.message(JSON.parse(JSON.stringify(message)))),
          (code, reason) => later(() => on.closed({ code, reason })),
        );
    return {
      send(message) {
        const text = JSON.stringify(message);
        later(() => server?.receive(text));
      },
      close: () => later(() => server?.gone()),
    };
  };

  /** On a real socket. Gives its address. */
  async function listen(signal: AbortSignal): Promise<string> {
    /** A browser gives the key as a subprotocol or in the query. */
    function addressOf({ url, headers }: IncomingMessage): Address {
      const address = new URL(`ws://127.0.0.1${url}`);
      const [, bearer] =
        /(?:openai-insecure-api-key|xai-client-secret)\.([^,]+)/.exec(
          headers["sec-websocket-protocol"] ?? "",
        ) ?? [];
      const fromBrowser = {
        authorization: bearer && `Bearer ${bearer}`,
        "api-key": address.searchParams.get("api-key"),
        "x-goog-api-key": address.searchParams.get("key"),
      };
      return { url: address.href, headers: { ...(headers.origin && fromBrowser), ...headers } } as Address;
    }
    const sockets = new WebSocketServer({
      host: "127.0.0.1",
      port: 0,
      verifyClient({ req }, done) {
        const status = statusFor(addressOf(req));
        done(!status, status);
      },
    });
    sockets.on("connection", (socket, request) => {
      const server = accept(
        addressOf(request),
        (message) => socket.send(JSON.stringify(message), { binary: dialect === "gemini" }),
        (code, reason) => (code === 1006 ? socket.terminate() : socket.close(code, reason.slice(0, 120))),
      );
      socket.on("message", (data) => server.receive(`${data}`)).on("close", server.gone);
    });
    signal.addEventListener("abort", () => {
      for (const socket of sockets.clients) socket.terminate();
      sockets.close();
    });
    await once(sockets, "listening");
    return `ws://127.0.0.1:${(sockets.address() as AddressInfo).port}/v1/realtime`;
  }

  const open = () => service.connections.filter(({ signal }) => !signal.aborted);
  return Object.assign(service, {
    dial,
    listen,
    open,
    drop: () => open().forEach((connection) => void connection.close(1006, "the link dropped")),
  });
}

/** A conversation as the model read it, an item to a line. */
export const linesOf = (items: readonly Item[] = []): string[] =>
  items.map(({ role, text }) => `${role}: ${text}`);
