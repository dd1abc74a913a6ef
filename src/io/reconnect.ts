import { after, type Clock } from "../core/clock.ts";
import { messageOf } from "../core/errors.ts";

const FIRST_WAIT_MS = 500;
const LONGEST_WAIT_MS = 10_000;
/** Time for a key frame and a sender report, each of which a camera may send only every few seconds. */
const STARTS_WITHIN_MS = 20_000;
const STALL_MS = 5000;

/** One connection to a device. */
export interface Link {
  clock: Clock;
  /** Aborts when the connection is over, for whatever reason. */
  signal: AbortSignal;
  /** Gives a function to call for each of `what`, which is due every `everyMs`. Silence ends the connection. */
  expect(what: string, everyMs?: number): () => void;
  /** Runs the jobs together. The first failure ends the connection, and is thrown once all have stopped. */
  all(jobs: readonly (Promise<void> | undefined)[]): Promise<void>;
}

function linkOf(clock: Clock, signal: AbortSignal, fail: (error: unknown) => void): Link {
  return {
    clock,
    signal,
    expect(what, everyMs = 0) {
      let dueAt = clock.now() + STARTS_WITHIN_MS;
      const check = (): void => {
        if (clock.now() < dueAt) after(clock, 1000, check, signal);
        else fail(new Error(`No ${what} is arriving. Check the device and its connection.`));
      };
      check();
      return () => {
        dueAt = clock.now() + everyMs + STALL_MS;
      };
    },
    async all(jobs) {
      await Promise.all(jobs.map((job) => job?.catch(fail)));
      signal.throwIfAborted();
    },
  };
}

/** Connects again after each failure, ever more slowly, until `connect` returns or the signal aborts. */
export async function keepConnected(
  { clock, signal }: { clock: Clock; signal: AbortSignal },
  connect: (link: Link) => Promise<void>,
  lost: (reason: string) => void,
): Promise<void> {
  let waitMs = FIRST_WAIT_MS;
  while (!signal.aborted) {
    const ending = new AbortController();
    const startedAt = clock.now();
    try {
      return await connect(
        linkOf(clock, AbortSignal.any([signal, ending.signal]), (why) => ending.abort(why)),
      );
    } catch (error) {
      if (!signal.aborted) lost(messageOf(ending.signal.reason ?? error));
    } finally {
      ending.abort("the connection is over");
    }
    if (clock.now() - startedAt > LONGEST_WAIT_MS) waitMs = FIRST_WAIT_MS;
    await clock.sleep(waitMs, signal).catch(() => {});
    waitMs = Math.min(2 * waitMs, LONGEST_WAIT_MS);
  }
}
