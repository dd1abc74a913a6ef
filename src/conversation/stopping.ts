import type { Turn } from "../contracts/topics.ts";
import { after } from "../core/clock.ts";
import type { Pause, Runner } from "../core/runner.ts";
import { type RunInfo, type Scope, travels } from "../core/tool.ts";
import type { Reflex } from "./reflexes.ts";

/** What words that came during a job may mean for it. */
export interface Concern {
  /** Whether they are a cry or a warning, which no brain is asked to answer. Never rejects. */
  isAlarm: Promise<boolean>;
  /** Whether they have ended the job. */
  hasStopped(): boolean;
}

/** How the answer to such words goes. */
export interface Answering {
  /** Whether they proved to be talk or a request, as opposed to words that nobody could make sense of. */
  readonly understood: Promise<boolean>;
  /** Settles when the person has had their answer, and gives whether that took the place of any earlier job. */
  readonly replied: Promise<boolean>;
}

/** Holds the robot still for words that may be a warning, and ends its job unless they prove harmless. */
export interface Stopping {
  readonly isPaused: boolean;
  /** Whether it has yet to tell the person what came of their words. */
  readonly isPending: boolean;
  /** Takes words as soon as there are any. Gives nothing where they cannot bear on a job. */
  heed(words: Words, reflex: Reflex): Concern | undefined;
  /** The words last heeded are final. `exchange` answers them, if they were meant for the robot. */
  conclude(exchange?: Answering): void;
}

type Words = Pick<Turn, "text" | "unsure" | "language">;

export interface StoppingSetup extends Omit<Scope, "call"> {
  runner: Runner;
  isAlarm(words: Words, isStopped: boolean, signal: AbortSignal): Promise<boolean>;
  /** Whether a job is about to move the robot, if it does not already. */
  isUnderWay(): boolean;
  /** Whether anything would be lost by `stop`. */
  hasJob(): boolean;
  /** Cancels all that came before the words being heeded, and settles when that has ended. */
  stop(): Promise<unknown>;
  sayStopped(): void;
  /** Asks whether to go on with the job that was stopped. */
  offer(): void;
  onChange(): void;
}

/** How long a tool that cannot pause moves on while words are judged. Most take 5 ms. */
const UNPAUSED_MS = 200;
/** A judge that has not answered by then is taken to have found a warning. */
const JUDGE_MS = 3000;
/** After that, words that were judged harmless are not held against a slow brain. */
const BRAIN_MS = 1500;

export const isTravelling = ({ claims, actor }: Pick<RunInfo, "claims" | "actor">): boolean =>
  actor !== "idle" && travels(claims);

export function watchStopping(setup: StoppingSetup): Stopping {
  const { clock, timeline, signal, runner } = setup;
  const pauses = new Set<Pause>();
  /** The words heeded last, until they are final. */
  let heeded:
    | { words: Words; reflex: Reflex; pause?: Pause; isAlarm?: Promise<boolean>; superseded: AbortController }
    | undefined;
  /** Set from the end of a job until the person has been told of it. */
  let cut: { isSaid: boolean } | undefined;

  let atRest: Promise<unknown> | undefined;
  let concluding = 0;
  let stops = 0;
  timeline.on("work.stopped", () => stops++, signal);

  function isMoving(): boolean {
    const runs = runner.active().filter(isTravelling);
    return runs.length > 0 ? !runs.every(runner.isAsking) : setup.isUnderWay();
  }

  function stop(): void {
    if (setup.hasJob()) cut ??= { isSaid: false };
    atRest = setup.stop();
  }

  function sayStopped(): void {
    if (!cut || cut.isSaid) return;
    cut.isSaid = true;
    setup.sayStopped();
  }

  function release(pause: Pause | undefined): void {
    pause?.release();
    if (pause) pauses.delete(pause);
  }

  function within<T>(ms: number, work: Promise<T>, otherwise: T): Promise<T> {
    const late = Promise.withResolvers<T>();
    const cancel = after(clock, ms, () => late.resolve(otherwise), signal);
    return Promise.race([work, late.promise]).finally(cancel);
  }

  function heed(words: Words, reflex: Reflex): Concern | undefined {
    const before = heeded?.pause;
    heeded?.superseded.abort();
    const superseded = new AbortController();
    const pause = isMoving() && !reflex.stops && !reflex.isPlain ? runner.pause(isTravelling) : undefined;
    if (pause) pauses.add(pause);
    if (reflex.stops) stop();
    release(before);

    const isJudged = pause || (cut && !reflex.only);
    const judged =
      isJudged && words.text
        ? setup.isAlarm(words, !pause, AbortSignal.any([signal, superseded.signal])).catch(() => true)
        : Promise.resolve(true);
    const isAlarm = isJudged ? within(JUDGE_MS, judged, true) : undefined;
    const own = { words, reflex, pause, isAlarm, superseded };
    heeded = own;
    if (pause && !pause.isWhole) {
      const mayGoOn = within(UNPAUSED_MS, judged, true).then((alarm) => !alarm && !words.unsure);
      void mayGoOn.then((may) => may || (pauses.has(pause) && stop()));
    }
    return isAlarm && { isAlarm, hasStopped: () => cut !== undefined };
  }

  function conclude(exchange?: Answering): void {
    concluding++;
    void settle(exchange).finally(() => {
      concluding--;
      setup.onChange();
    });
  }

  async function settle(exchange?: Answering): Promise<void> {
    const { words, reflex, pause, isAlarm } = heeded ?? {};
    heeded = undefined;
    // Its own exchange says so, and the person knows what they asked for.
    if (reflex?.only === "stop" && exchange) cut = undefined;
    sayStopped();
    if (pause) {
      const stopsBefore = stops;
      const understood = exchange?.understood ?? Promise.resolve(true);
      const isHarmless =
        !(await isAlarm) && (await (words?.unsure ? understood : within(BRAIN_MS, understood, true)));
      // A fault may have ended the job meanwhile, and a second stop would cut its explanation off.
      if (!isHarmless && stops === stopsBefore && isMoving()) stop();
      release(pause);
      sayStopped();
    }
    const own = cut;
    if (!own) return;
    const isReplaced = await exchange?.replied;
    // Only once the robot is at rest is it known what is left of the job.
    if (!isReplaced) await atRest;
    if (cut !== own) return;
    cut = undefined;
    if (!isReplaced) setup.offer();
  }

  // Words that never became a turn may still have stopped the robot.
  timeline.on("speech.changed", ({ data }) => !data.speaking && heeded && conclude(), signal);

  return {
    get isPaused() {
      return pauses.size > 0;
    },
    get isPending() {
      return concluding > 0;
    },
    heed,
    conclude,
  };
}
