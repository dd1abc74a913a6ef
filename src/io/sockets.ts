import { type ServerOptions, WebSocket, WebSocketServer } from "ws";
import { createAllowance } from "./allowance.ts";

const SOCKETS = {
  most: 64,
  /** A microphone sends 50 a second, and a pointer 60. */
  messages: { perS: 500, burst: 2000 },
  bytes: { perS: 20e6, burst: 40e6 },
  depth: 32,
};
const POLICY = 1008;

/** Read off the brackets, so that nothing has to parse it first. */
export function isTooDeep(json: string): boolean {
  let depth = 0;
  for (const [mark] of json.matchAll(/"[^"\\]*(?:\\.[^"\\]*)*"?|[[\]{}]/gs)) {
    if (mark === "[" || mark === "{") depth++;
    else if (mark === "]" || mark === "}") depth--;
    if (depth > SOCKETS.depth) return true;
  }
  return false;
}

/** A socket that is closed, with the reason, before any listener sees a message past the limits. */
class MeteredSocket extends WebSocket {
  readonly #messages = createAllowance(SOCKETS.messages, () => performance.now());
  readonly #bytes = createAllowance(SOCKETS.bytes, () => performance.now());
  #isRefused = false;

  #problemWith(data: Buffer, isBinary: boolean): string | undefined {
    if (!this.#messages()) return `More than ${SOCKETS.messages.perS} messages a second. Send fewer.`;
    if (!this.#bytes(data.length)) return `More than ${SOCKETS.bytes.perS / 1e6} MB a second. Send less.`;
    return !isBinary && isTooDeep(`${data}`)
      ? `A message is nested more than ${SOCKETS.depth} deep. Flatten it.`
      : undefined;
  }

  override emit(event: string | symbol, ...args: unknown[]): boolean {
    if (event !== "message") return super.emit(event, ...args);
    const problem = this.#isRefused ? undefined : this.#problemWith(args[0] as Buffer, args[1] as boolean);
    if (problem) this.close(POLICY, problem);
    this.#isRefused ||= problem !== undefined;
    return !this.#isRefused && super.emit(event, ...args);
  }
}

/** Every socket that Rapport accepts comes through one of these. */
export function createSocketServer(options: ServerOptions & { maxPayload: number }): WebSocketServer {
  const server = new WebSocketServer({ ...options, WebSocket: MeteredSocket });
  const handles = server.shouldHandle.bind(server);
  server.shouldHandle = (request) => server.clients.size < SOCKETS.most && handles(request);
  return server;
}
