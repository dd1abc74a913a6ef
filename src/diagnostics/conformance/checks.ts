import { REST_DEADLINE_MS } from "../../core/runner.ts";
import type { Run } from "../../core/tool.ts";
import { distance } from "../../math/geometry.ts";
import type { Limits } from "../../world/limits.ts";
import { apart, type Bench, demand, told } from "./bench.ts";
import type { Probe } from "./probes.ts";

/* Each check gives what it saw, or throws a Nonconformity. A probe's checks start and end at its `back`. */

const EARLY_MS = [0, 40, 120];
const NOTICED_MS = 3000;
const BACK_MS = 30_000;
/** A reading is older than this only if its clock is not the session's. */
const OLDEST_MS = 2000;
const SLACK_MS = 25;
const UNDER_WAY = 0.04;

const isHalted = ({ session }: Bench): boolean =>
  session.timeline.latest("halt.changed")?.data.halted ?? false;

/** Starts the probe, and returns once the robot is seen to move. */
async function underWay(bench: Bench, { out }: Probe): Promise<Run> {
  const from = bench.state();
  const run = bench.start(out);
  let isOver = false;
  void run.done.then(() => {
    isOver = true;
  });
  const hasMoved = (): boolean => from !== undefined && apart(from, bench.state() ?? from) > UNDER_WAY;
  await bench.until(() => isOver || hasMoved(), from ? NOTICED_MS : 200);
  demand(!isOver, `${out.tool} ended before it could be stopped. It must end only when the motion has.`);
  return run;
}

async function cancelled(bench: Bench, run: Run, when: string): Promise<number> {
  const askedAt = bench.session.clock.now();
  run.cancel("the check cancelled it");
  const outcome = await bench.ending(run);
  const tookMs = bench.session.clock.now() - askedAt;
  demand(outcome.status === "cancelled", `Cancelled ${when}, ${run.tool} ${told(outcome)}.`);
  demand(!isHalted(bench), `Cancelled ${when}, it took over ${REST_DEADLINE_MS} ms to come to rest.`);
  await bench.staysStill(`after a cancel ${when}`);
  return tookMs;
}

/** A base that was stopped part-way goes back only as far as it came. */
async function goBack(bench: Bench, probe: Probe, from = bench.state()): Promise<void> {
  const now = bench.state();
  const { back, gain, expected } = probe;
  const share = from && now && gain && expected ? gain(from, now) / expected : 1;
  if (share < 0.25) return;
  const scaled = Object.entries(back.args).map(([arg, value]) => [
    arg,
    typeof value === "number" ? value * Math.min(share, 2) : value,
  ]);
  await bench.complete({ ...back, args: Object.fromEntries(scaled) });
}

export async function limits(bench: Bench, { maxSpeedMps, maxDistanceM }: Limits): Promise<string> {
  const asked = [
    { tool: "move", args: { direction: "forward", speedMps: 50 } },
    { tool: "move", args: { direction: "forward", speedMps: "fast" } },
    { tool: "move", args: { direction: "forward", distanceM: 10 * maxDistanceM } },
    { tool: "turn", args: { direction: "left", degrees: 3600 } },
    { tool: "turn_head", args: { direction: "behind" } },
    { tool: "not_a_tool", args: {} },
  ];
  for (const call of asked) {
    const outcome = await bench.ending(bench.start(call));
    demand(outcome.status === "refused", `${call.tool} ${JSON.stringify(call.args)} ${told(outcome)}.`);
  }
  await bench.staysStill("after calls that were refused");

  const moves = bench.session.timeline.between("robot.moved", -Infinity, Infinity);
  const speeds = moves.flatMap((from, index) => {
    const to = moves.slice(index).find(({ at }) => at - from.at >= 250);
    return to ? (1000 * distance(from.data.pose, to.data.pose)) / (to.at - from.at) : [];
  });
  const fastest = Math.max(0, ...speeds);
  demand(
    fastest <= 1.3 * maxSpeedMps,
    `It drove at ${fastest.toFixed(2)} m/s, and the limit is ${maxSpeedMps}.`,
  );
  const speed = fastest > 0 ? `, and it drove at no more than ${fastest.toFixed(2)} m/s` : "";
  return `${asked.length} bad calls were refused${speed}`;
}

export async function completion(bench: Bench, probe: Probe): Promise<string> {
  const { out, gain, expected } = probe;
  if (expected === undefined) await bench.complete(probe.back);
  const from = bench.state();
  await bench.complete(out);
  await bench.staysStill(`after ${out.tool} had succeeded`);
  const to = bench.state();
  const gained = from && to && gain?.(from, to);
  if (gained !== undefined) {
    const isRight = expected ? Math.abs(gained / expected - 1) < 0.4 : gained > 0.1;
    const wanted = expected?.toFixed(2) ?? "more than 0.1";
    demand(
      isRight,
      `${out.tool} succeeded with a change of ${gained.toFixed(2)}, which should be ${wanted}.`,
    );
  }
  await goBack(bench, probe, from);
  return to ? `${out.tool} ended at rest` : `${out.tool} ended; with no robot.moved, its motion is not seen`;
}

export async function earlyCancel(bench: Bench, probe: Probe): Promise<string> {
  const from = bench.state();
  for (const ms of EARLY_MS) {
    const run = bench.start(probe.out);
    await bench.session.clock.sleep(ms);
    await cancelled(bench, run, `${ms} ms after the start`);
  }
  await goBack(bench, probe, from);
  return `it stopped for cancels after ${EARLY_MS.join(", ")} ms`;
}

export async function lateCancel(bench: Bench, probe: Probe): Promise<string> {
  const from = bench.state();
  const tookMs = await cancelled(bench, await underWay(bench, probe), "under way");
  await goBack(bench, probe, from);
  return `at rest after ${Math.round(tookMs)} ms`;
}

export async function halt(bench: Bench, probe: Probe): Promise<string> {
  const { session } = bench;
  const from = bench.state();
  const run = await underWay(bench, probe);
  const haltedAt = session.clock.now();
  session.halt("the check halted it");
  const outcome = await bench.ending(run);
  demand(outcome.status === "cancelled", `Halted, ${run.tool} ${told(outcome)}.`);
  await bench.staysStill("after the halt");
  const [fault] = session.timeline
    .between("fault", haltedAt, Infinity)
    .filter(({ data }) => data.part === "body");
  demand(!fault, fault?.data.message ?? "");
  const next = await bench.ending(bench.start(probe.out));
  demand(next.status === "refused", `While halted, ${run.tool} ${told(next)}.`);
  session.reset();
  await bench.staysStill("after the reset, which must resume nothing");
  await goBack(bench, probe, from);
  return "it stopped, refused to move, and resumed nothing";
}

export async function lostLink(bench: Bench, probe: Probe, cut: () => void): Promise<string> {
  const { clock, timeline } = bench.session;
  const isLive = (): boolean =>
    timeline.latest("bodies.changed")?.data.bodies.every(({ status }) => status === "live") ?? true;
  const from = bench.state();
  const run = await underWay(bench, probe);
  const cutAt = clock.now();
  cut();
  const outcome = await bench.ending(run, NOTICED_MS);
  const noticedMs = clock.now() - cutAt;
  demand(outcome.status === "failed", `With its link cut, ${run.tool} ${told(outcome)}.`);
  demand(await bench.until(isLive, BACK_MS), `It had not connected again after ${BACK_MS / 1000} s.`);
  // A head may finish the one move that it was sent, and the first new readings may be on their way.
  await clock.sleep(REST_DEADLINE_MS);
  await bench.staysStill("after the link came back");
  await goBack(bench, probe, from);
  return `the run failed after ${Math.round(noticedMs)} ms, and the link came back`;
}

export function timestamps({ stamps }: Bench): string {
  const latest = new Map<string, number>();
  for (const { topic, source, at, seenAt } of stamps) {
    const stream = `${topic} from ${source}`;
    demand(at <= seenAt + SLACK_MS, `${stream} is dated ${Math.round(at - seenAt)} ms in the future.`);
    demand(
      seenAt - at < OLDEST_MS,
      `${stream} is ${Math.round(seenAt - at)} ms old. Use the session's clock.`,
    );
    demand(at >= (latest.get(stream) ?? at) - SLACK_MS, `The times of ${stream} run backwards.`);
    latest.set(stream, at);
  }
  const topics = [...new Set(stamps.map(({ topic }) => topic))].sort();
  return `${stamps.length} events of ${topics.join(", ")} are in order and on the session's clock`;
}
