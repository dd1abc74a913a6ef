import { setImmediate as settle } from "node:timers/promises";
import type { Robot } from "../../app/robot.ts";
import type { Command } from "../../contracts/recording.ts";
import { InputError } from "../../core/errors.ts";
import type { Topics } from "../../core/timeline.ts";
import type { Scope } from "../../core/tool.ts";
import type { Change } from "../../setup/session.ts";
import type { ReplayClock } from "./clock.ts";
import { type Input, MOVES } from "./replay-log.ts";
import { behaviourOf } from "./setup.ts";

/** Timers at one instant set further ones at that instant, and never nearly this deep. */
const MOST_TIES = 20;
const SAME_MS = 1e-6;

/** Gives a robot the recorded input, each at its time. It is made before the robot starts, so that it misses no move. */
export function createFeed(clock: ReplayClock, { timeline, signal, call }: Scope) {
  const begun = new Map<unknown, { cancel(reason: string): void }>();
  let tie = { ms: -1, moves: 0 };
  let onMove = (): void => {};
  const movesNow = (): number => (clock.now() - tie.ms < SAME_MS ? tie.moves : 0);
  timeline.on(
    MOVES,
    () => {
      tie = { ms: clock.now(), moves: movesNow() + 1 };
      onMove();
    },
    signal,
  );

  async function reach({ seenAt, after }: Input): Promise<void> {
    const isLater = seenAt > clock.now();
    await clock.until(seenAt);
    if (!isLater && movesNow() >= after) return;
    for (let tries = 0; movesNow() < after && tries < MOST_TIES; tries++) {
      const reached = new AbortController();
      onMove = () => movesNow() >= after && reached.abort();
      await clock.sleep(0, reached.signal).catch(() => {});
    }
    if (after > 0) await clock.hold(settle());
  }

  function obey({ session, simulator }: Robot, { id, command, args }: Topics["session.commanded"]): unknown {
    const { tell, halt, reset, cancel, interrupt, startTask, stop } = session;
    const commands: Record<Command, (...args: never[]) => unknown> = {
      tell,
      halt,
      reset,
      cancel,
      interrupt,
      startTask,
      stop,
      call: session.call,
      request: call,
      fail: simulator.fail,
      publish: timeline.publish,
      abort: (earlier, reason) => begun.get(earlier)?.cancel(reason),
      configure(change: Change) {
        // Another kind of brain would need a server or a key, and the recording answers for it.
        const { brain: _, ...rest } = behaviourOf(change);
        return session.configure(rest);
      },
    };
    // JSON has no undefined.
    const given = args.map((arg) => arg ?? undefined) as never[];
    const result = Object.hasOwn(commands, command) ? commands[command](...given) : undefined;
    if (result instanceof Object && "cancel" in result) begun.set(id, result as { cancel(): void });
    return result;
  }

  return async (robot: Robot, inputs: readonly Input[]): Promise<void> => {
    for (const input of inputs) {
      await reach(input);
      try {
        if (input.topic === "session.commanded") await obey(robot, input.data);
        else timeline.publish(input.topic, input.data as never, { source: input.source, at: input.at });
      } catch (error) {
        // What was refused then, or is refused now, shows in what the robot does.
        if (!(error instanceof InputError)) throw error;
      }
    }
  };
}
