import type { Words } from "../contracts/language.ts";
import type { Turn } from "../contracts/topics.ts";
import { after, type Clock } from "../core/clock.ts";
import { messageOf } from "../core/errors.ts";
import type { Part } from "../core/part.ts";
import type { Timeline } from "../core/timeline.ts";
import { pointingWords } from "../language/pointing.ts";

export interface ContextSetup {
  clock: Clock;
  timeline: Timeline;
  parts: readonly Part[];
  words(): Words;
}

/** A part's context must not hold up the reply. */
const CONTEXT_DEADLINE_MS = 50;
/** A wrong "that" costs more than a late reply, and video can be a second behind the sound. */
const CATCH_UP_MS = 1500;

/** Gives the function that gathers what the parts have to say about a turn. */
export function createContext({
  clock,
  timeline,
  parts,
  words,
}: ContextSetup): (turn: Turn, signal: AbortSignal) => Promise<string[]> {
  async function askAll<T>(
    deadlineMs: number,
    abort: AbortSignal,
    ask: (part: Part, signal: AbortSignal) => Promise<T | undefined> | T | undefined,
  ): Promise<T[]> {
    const late = Promise.withResolvers<undefined>();
    const deadline = new AbortController();
    const signal = AbortSignal.any([abort, deadline.signal]);
    after(clock, deadlineMs, () => late.resolve(undefined), deadline.signal);
    const answer = async (part: Part): Promise<T | undefined> => {
      try {
        return await ask(part, signal);
      } catch (error) {
        if (!signal.aborted) timeline.publish("fault", { part: part.name, message: messageOf(error) });
        return undefined;
      }
    };
    const answers = await Promise.all(parts.map((part) => Promise.race([answer(part), late.promise])));
    deadline.abort();
    return answers.filter((one) => one !== undefined) as T[];
  }

  return async (turn, abort) => {
    const pointed = pointingWords(turn, words()).at(-1);
    if (pointed) await askAll(CATCH_UP_MS, abort, (part, signal) => part.catchUp?.(pointed.startMs, signal));
    return askAll(CONTEXT_DEADLINE_MS, abort, (part, signal) => part.describe?.(turn, signal));
  };
}
