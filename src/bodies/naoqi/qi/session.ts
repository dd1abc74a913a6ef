import { setMaxListeners } from "node:events";
import type { Clock } from "../../../core/clock.ts";
import { dial, type Endpoint, type Login } from "./dial.ts";
import { type Peer, Refusal, type Wait } from "./peer.ts";
import { describe, type Remote } from "./remote.ts";

type ServiceInfo = [name: string, id: number, machine: string, pid: number, endpoints: string[]];

/** A robot's service directory, and the sockets that reach its services. */
export interface QiSession {
  endpoint: Endpoint;
  directory: Remote;
  /** Aborts once the directory's socket is closed, which closes the others. */
  closed: AbortSignal;
  services(): Promise<string[]>;
  service(name: string): Promise<Remote>;
  /** To a service that has been reached before, it is sent before this returns. */
  call(service: string, method: string, args?: readonly unknown[], wait?: Wait): Promise<unknown>;
  close(reason?: string): void;
}

const DIRECTORY = { name: "ServiceDirectory", id: 1 };

export const isLoopback = (host = ""): boolean => /^(127\.|::1$|::ffff:127\.|localhost$)/.test(host);

/** Where to try for a service. Another machine's loopback address would lead to this one. */
function endpointsAmong(urls: readonly string[], robot: string): Endpoint[] {
  const all = urls.flatMap((url) => {
    const [, scheme, host = "", port] = /^(tcps?):\/\/\[?(.+?)\]?:(\d+)$/.exec(url) ?? [];
    const isUsable = scheme && (isLoopback(robot) || !isLoopback(host));
    return isUsable ? [{ host, port: Number(port), secure: scheme === "tcps" }] : [];
  });
  const known = all.filter(({ host }) => host === robot);
  return known.length > 0 ? known : all;
}

export async function openSession(
  endpoint: Endpoint,
  login: Login,
  clock: Clock,
  signal: AbortSignal,
): Promise<QiSession> {
  const main = await dial(endpoint, login, clock, signal);
  // Every service and socket listens for the end.
  setMaxListeners(0, main.closed);
  const peers = new Map<string, Promise<Peer>>();
  const remotes = new Map<string, Promise<Remote>>();

  const reached = new WeakMap<Promise<Remote>, Remote>();

  /** Keeps what is made until it fails or its socket closes. */
  function kept<T>(
    all: Map<string, Promise<T>>,
    key: string,
    make: () => Promise<T>,
    peerOf: (made: T) => Peer,
  ) {
    const known = all.get(key);
    if (known) return known;
    const made = make();
    const drop = (): boolean => all.get(key) === made && all.delete(key);
    all.set(key, made);
    made.then((value) => peerOf(value).closed.addEventListener("abort", drop), drop);
    return made;
  }

  async function dialFirst(urls: string[]): Promise<Peer> {
    const tries = endpointsAmong(urls, main.socket.remoteAddress ?? "").map((to) =>
      dial(to, login, clock, main.closed),
    );
    const first = await Promise.any(tries);
    for (const other of tries)
      other.then(
        (peer) => peer !== first && peer.close("It is not needed."),
        () => {},
      );
    return first;
  }

  try {
    const directory = await describe(main, DIRECTORY.name, DIRECTORY.id);
    const infoOf = (name: string) => directory.call("service", [name]) as Promise<ServiceInfo>;
    const [, , , , own] = await infoOf(DIRECTORY.name);
    await directory.on("serviceRemoved", (_, name) => remotes.delete(String(name)));

    async function reach(name: string): Promise<Remote> {
      const [, id, , , urls] = await infoOf(name);
      // The TLS port is a gateway to every service. Going around it would drop the encryption.
      if (endpoint.secure || urls.some((url) => own.includes(url))) return describe(main, name, id);
      const peer = await kept(
        peers,
        urls.join(),
        () => dialFirst(urls),
        (one) => one,
      ).catch(() => main);
      return describe(peer, name, id).catch((error) => {
        if (peer !== main || !(error instanceof Refusal)) throw error;
        throw new Refusal(`${name} cannot be reached at ${urls.join(" or ")}.`);
      });
    }

    function service(name: string): Promise<Remote> {
      const reaching = kept(
        remotes,
        name,
        () => reach(name),
        ({ peer }) => peer,
      );
      reaching.then(
        (remote) => reached.set(reaching, remote),
        () => {},
      );
      return reaching;
    }

    return {
      endpoint,
      directory,
      service,
      closed: main.closed,
      services: async () => ((await directory.call("services")) as ServiceInfo[]).map(([name]) => name),
      async call(name, method, args, wait) {
        const reaching = service(name);
        const remote = reached.get(reaching) ?? (await reaching);
        return remote.call(method, args, wait);
      },
      close: (reason = "The connection was closed.") => main.close(reason),
    };
  } catch (error) {
    main.close("The directory could not be read.");
    throw error;
  }
}
