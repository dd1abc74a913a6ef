import type { NewMemory } from "../../contracts/memory.ts";
import type { Call, Scope } from "../../core/tool.ts";
import { holderOfTalk, type MemorySetup } from "./setup.ts";

/** The person's latest requests, and the runs of them that keep coming back. */
export interface Sequences {
  /** A request that was carried out, as the calls that ran. */
  add(scope: Scope, calls: Call[]): Promise<void>;
  /** Whatever comes next belongs to another sequence. */
  end(): void;
  /** The steps since the last break. */
  latest(): Call[];
  /** The longest ending of those that has recurred and was never offered. From now on it has been. */
  takeOffer(scope: Scope): Call[] | undefined;
}

type Sequence = NewMemory<"sequence">;

const RECURS = 3;
const MOST_REQUESTS = 5;
/** A longer pause between two requests parts them. */
const GAP_MS = 120_000;
const MOST_KEPT = 500;

export const stepsOf = (calls: readonly Call[]): string =>
  calls.map(({ tool, args }) => [tool, ...Object.values(args)].join(" ")).join("; ");

export function createSequences(setup: MemorySetup): Sequences {
  const { date } = setup;
  let run = { store: setup.store, owner: "", at: 0, requests: [] as Call[][] };
  let endings: Sequence[] = [];

  return {
    async add(scope, calls) {
      const { store, owner, until } = holderOfTalk(scope, setup);
      const goesOn = store === run.store && owner === run.owner && Math.abs(date() - run.at) < GAP_MS;
      // A request that comes round again starts the sequence afresh.
      const repeated = run.requests.findLastIndex((earlier) => stepsOf(earlier) === stepsOf(calls));
      const requests = [...(goesOn && repeated < 0 ? run.requests : []), calls].slice(-MOST_REQUESTS);
      run = { store, owner, at: date(), requests };
      endings = [];
      const counted = await Promise.all(
        requests
          .map((_, from) => requests.slice(from).flat())
          .filter((steps) => steps.length > 1)
          .map(async (steps): Promise<Sequence> => {
            const key = stepsOf(steps);
            const { times = 0, isOffered = false } = (await store.get("sequence", owner, key))?.data ?? {};
            const data = { calls: steps, times: times + 1, isOffered };
            return { kind: "sequence", owner, key, text: key, at: date(), until, data };
          }),
      );
      // It may have been ended meanwhile.
      if (counted.length === 0 || run.requests !== requests) return;
      endings = counted;
      await store.put(counted);
      const old = await store.list({ kinds: ["sequence"], owner }, MOST_KEPT, MOST_KEPT);
      if (old.length > 0) await store.remove(old.map(({ id }) => id));
    },
    end() {
      run.requests = [];
      endings = [];
    },
    latest: () => run.requests.flat(),
    takeOffer({ timeline }) {
      const recurring = endings.filter(({ data }) => data.times >= RECURS);
      if (!recurring[0] || recurring[0].data.isOffered) return undefined;
      const offered = recurring.map((one) => ({ ...one, data: { ...one.data, isOffered: true } }));
      void setup.keeping.aside(timeline, () => run.store.put(offered));
      endings = [];
      return recurring[0].data.calls;
    },
  };
}
