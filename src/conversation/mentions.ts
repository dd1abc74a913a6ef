import type { Turn } from "../contracts/topics.ts";
import type { Interval } from "../core/part.ts";
import type { Call } from "../core/tool.ts";
import { wordsOf } from "../language/text.ts";
import { wordTimes } from "../language/word-times.ts";

/** When the words of each of a call's arguments were spoken. An argument that is not in the turn has no entry. */
export type Mentions = (call: Call, args: readonly string[], turn: Turn) => ReadonlyMap<string, Interval>;

/** The same words said twice, as in "put that in that", go to the arguments and the calls in their order. */
export function createMentions(): Mentions {
  const taken = new WeakMap<Turn, Set<number>>();
  const known = new WeakMap<Call, Map<string, Interval>>();

  return (call, args, turn) => {
    const before = known.get(call);
    if (before) return before;
    const times = wordTimes(turn);
    const used = taken.get(turn) ?? new Set();
    const found = new Map<string, Interval>();
    for (const arg of args) {
      const words = wordsOf(String(call.args[arg]));
      const starts = [...times.keys()].filter((start) =>
        words.every((word, index) => times[start + index]?.word === word),
      );
      const start = starts.find((one) => !used.has(one)) ?? starts.at(-1) ?? -1;
      const [first, last] = [times[start], times[start + words.length - 1]];
      if (!first || !last) continue;
      used.add(start);
      found.set(arg, { startMs: first.startMs, endMs: last.endMs });
    }
    taken.set(turn, used);
    known.set(call, found);
    return found;
  };
}
