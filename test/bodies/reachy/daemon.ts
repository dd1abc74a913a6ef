import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { State } from "../../../src/bodies/reachy/streams.ts";
import { lacks } from "../../support/senses.ts";

const DAEMON = process.env.REACHY_DAEMON ?? "reachy-mini-daemon";
/** The daemon announces itself by mDNS, so it gets a network with nothing but a loopback of its own. */
const APART = ["--map-root-user", "--net", "--pid", "--fork", "--kill-child"];
const INSIDE = `
ip link set lo up || exit
socat "UNIX-LISTEN:$HOME/door,fork" TCP:127.0.0.1:8000,nodelay 2>/dev/null &
exec "$0" --mockup-sim --no-media --no-wake-up-on-start --no-preload-datasets --dataset-update-interval 0 \\
  --fastapi-host 127.0.0.1 --log-level WARNING`;
const STARTS_WITHIN_MS = 120_000;

export const lacksDaemon = (): boolean =>
  lacks(
    "unshare",
    [...APART, "sh", "-c", 'ip link set lo up && socat -V && command -v "$0"', DAEMON],
    "The Reachy Mini's tests need its daemon in REACHY_DAEMON, socat, iproute2 and leave to use unshare.",
  );

/** The maker's daemon in its mock-up mode, and a port on our loopback that leads to it. */
export async function startDaemon() {
  const home = mkdtempSync(join(tmpdir(), "rapport-reachy-"));
  const env = { PATH: process.env.PATH, HOME: home, HF_HUB_OFFLINE: "1", OMP_NUM_THREADS: "1" };
  const child = spawn("unshare", [...APART, "sh", "-c", INSIDE, DAEMON], {
    env,
    stdio: ["ignore", "ignore", "pipe"],
  });
  const closed = once(child, "close");
  let log = "";
  child.stderr.on("data", (text) => (log = (log + text).slice(-2000)));

  const sockets = new Set<Socket>();
  const server = createServer({ noDelay: true }, (outer) => {
    const inner = connect(join(home, "door"));
    for (const [from, to] of [
      [outer, inner],
      [inner, outer],
    ] as const) {
      sockets.add(from);
      from.on("error", () => {}).on("close", () => sockets.delete(from) && to.destroy());
      from.pipe(to);
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const address = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

  async function ask<T>(path: string, body?: object): Promise<T> {
    const post = body && { method: "POST", body: JSON.stringify(body) };
    const headers = { "content-type": "application/json", connection: "close" };
    return (await fetch(`${address}/api/${path}`, { ...post, headers })).json() as Promise<T>;
  }
  async function stop(): Promise<void> {
    child.kill("SIGKILL");
    await closed;
    server.close();
    for (const socket of sockets) socket.destroy();
    rmSync(home, { recursive: true, force: true });
  }

  const isUp = () =>
    ask<State>("state/full").then(
      ({ head_pose }) => Boolean(head_pose),
      () => false,
    );
  for (const giveUpAt = Date.now() + STARTS_WITHIN_MS; !(await isUp()); await sleep(250))
    if (child.exitCode !== null || Date.now() > giveUpAt) {
      await stop();
      throw new Error(`The daemon did not start.\n${log}`);
    }

  return {
    ask,
    stop,
    body: { kind: "reachy" as const, address },
    state: () => ask<State>("state/full"),
    /** Nothing more passes on the open connections, and none is closed. */
    stall(): void {
      for (const socket of sockets) socket.unpipe().resume();
    },
  };
}
