import type { Finding } from "../../contracts/body.ts";
import { type Clock, createRealClock } from "../../core/clock.ts";
import { verdictOn } from "../kit/trouble.ts";
import { ok, warning } from "../kit/verdict.ts";
import { checkFree, type Daemon, daemonAt, releasesMedia, type Status } from "./daemon.ts";
import type { ReachySettings } from "./settings.ts";
import { isAsleep, openStreams, STATE } from "./streams.ts";

const SLOW_MS = 100;

async function delay(daemon: Daemon, clock: Clock): Promise<Finding> {
  const times: number[] = [];
  while (times.length < 5) {
    const askedAt = clock.now();
    await daemon.moves();
    times.push(clock.now() - askedAt);
  }
  const ms = times.sort((a, b) => a - b)[2] ?? 0;
  const detail = `A request takes ${Math.ceil(ms)} ms.`;
  return ms < SLOW_MS
    ? { check: "delay", ...ok(detail) }
    : {
        check: "delay",
        ...warning(detail, "Its motion will be jerky. Use a nearer access point, or attach from the robot."),
      };
}

function media(settings: ReachySettings, { no_media, media_released }: Status): Finding {
  const check = "camera and sound";
  if (no_media || media_released)
    return { check, ...ok("The daemon leaves them free for its machine's other programs.") };
  if (releasesMedia(settings)) return { check, ...ok("The daemon will let go of them for the session.") };
  return {
    check,
    ...warning(
      "The daemon keeps them, so the session uses this machine's own.",
      "To use the robot's, run `rapport attach` on it. See docs/small-robots.md.",
    ),
  };
}

export async function* diagnose(settings: ReachySettings): AsyncIterable<Finding> {
  const [daemon, clock] = [daemonAt(settings), createRealClock()];
  let stage = "connection";
  try {
    const status = await daemon.status();
    const { version, wireless_version, simulation_enabled, mockup_sim_enabled } = status;
    const model =
      simulation_enabled || mockup_sim_enabled ? "simulated robot" : wireless_version ? "Wireless" : "Lite";
    yield {
      check: stage,
      ...ok(`Daemon ${version ?? "of an early version"} answers at ${settings.address}, for a ${model}.`),
    };
    stage = "robot";
    await checkFree(daemon, status);
    const sleeps = isAsleep(await daemon.get("state/full", STATE));
    yield { check: stage, ...ok(sleeps ? "It is asleep, and a session will wake it." : "It is awake.") };
    stage = "readings";
    (await openStreams(settings.address, clock, () => {})).close();
    yield { check: stage, ...ok("Its pose arrives over a WebSocket.") };
    stage = "delay";
    yield await delay(daemon, clock);
    yield media(settings, status);
  } catch (error) {
    yield { check: stage, ...verdictOn(error) };
  }
}
