import type { Chunk, Observation, Policy } from "../../contracts/arm.ts";
import type { Skill } from "../../contracts/skill-file.ts";
import { after } from "../../core/clock.ts";
import { messageOf } from "../../core/errors.ts";
import { type Scope, ToolFailure } from "../../core/tool.ts";
import { type Phrases, phrase } from "../../language/phrases.ts";
import type { Limb, Target } from "./limb.ts";
import { estimate, mostTypical, type Uncertainty } from "./uncertainty.ts";
import { checkChunks, targetsOf } from "./units.ts";

export interface ChunksSetup {
  skill: Skill;
  policy: Policy;
  limb: Limb;
  phrases: Phrases;
  observe(): Observation;
  onChunk(path: readonly Target[], uncertainty: Uncertainty | undefined): void;
}

/** The steps that a policy has given and the arm has not yet taken. The next are asked for while these last. */
export interface Chunks {
  /** Gives nothing if no step comes within `ms`. Throws once the policy has failed. */
  next(ms: number): Promise<Target | undefined>;
  /** Forgets the steps that are left and any answer that is on its way. */
  drop(): void;
}

const MOST_STALE = 3;

export function createChunks(setup: ChunksSetup, { clock, signal, timeline }: Scope): Chunks {
  const { skill, policy, limb, phrases } = setup;
  const failed = (key: string): ToolFailure =>
    new ToolFailure(phrase(phrases, key, { seconds: skill.answerMs / 1000 }));
  /** Steps are counted as they are taken, so a chunk that comes while the arm stands still loses none. */
  let taken = 0;
  let current: { from: number; path: Target[] } | undefined;
  let asking: AbortController | undefined;
  let failure: ToolFailure | undefined;
  let stale = 0;
  let wake = (): void => {};

  function ask(): void {
    const own = new AbortController();
    const [from, joints, atMs] = [taken, limb.goal.joints, clock.now()];
    const observation = setup.observe();
    const wanted = AbortSignal.any([signal, own.signal]);
    asking = own;

    function accept(chunks: Chunk[]): void {
      checkChunks(chunks, skill, limb.chain, phrases);
      const samples = chunks.map((chunk) => targetsOf(chunk, skill, limb.chain, joints));
      const path = mostTypical(samples);
      const isStale = clock.now() - atMs > skill.staleMs || taken - from >= path.length;
      stale = isStale ? stale + 1 : 0;
      if (stale >= MOST_STALE) throw failed("tooSlow");
      if (isStale) return;
      setup.onChunk(path, estimate(samples, current?.path.slice(from - current.from) ?? []));
      current = { from, path };
    }

    function settle(error?: unknown): void {
      if (wanted.aborted) return;
      if (error instanceof ToolFailure) failure = error;
      else if (error !== undefined) {
        timeline.publish("fault", { part: skill.name, message: messageOf(error) });
        failure = failed("policyLost");
      }
      own.abort("the request is over");
      asking = undefined;
      wake();
    }

    after(clock, skill.answerMs, () => settle(failed("silent")), wanted);
    policy
      .act(observation, skill.samples, { clock, signal: wanted })
      .then((chunks) => wanted.aborted || accept(chunks))
      .then(() => settle(), settle);
  }

  const due = (): Target | undefined => current?.path[taken - current.from];

  return {
    async next(ms) {
      if (!failure && !asking && (!due() || taken - (current?.from ?? 0) >= skill.every)) ask();
      if (!failure && !due()) {
        const waited = new AbortController();
        wake = () => waited.abort("answered");
        await clock.sleep(ms, AbortSignal.any([signal, waited.signal])).catch(() => signal.throwIfAborted());
      }
      if (failure) throw failure;
      const target = due();
      if (target) taken++;
      return target;
    },
    drop() {
      asking?.abort("the chunk is no longer wanted");
      asking = current = undefined;
    },
  };
}
