import type { Brain, BrainSetup } from "../contracts/brain.ts";
import type { Timeline } from "../core/timeline.ts";
import { type BrainLink, linkBrain } from "./brain-link.ts";

/** A brain for each language. One that takes any language may stand under several. */
export type Brains = ReadonlyMap<string, { brain: Brain; setup: BrainSetup }>;

/** The brains in use. They keep no history of their own, so they can be replaced between any two turns. */
export interface BrainPool {
  linkFor(language: string): BrainLink;
  /** Warms these while the old ones go on answering, and then gives them every new turn. */
  load(brains: Brains): Promise<void>;
  /** Ends the replaced brains. Call it when no exchange is open. */
  retire(): void;
}

export function createBrainPool(timeline: Timeline, signal: AbortSignal): BrainPool {
  let links = new Map<string, BrainLink>();
  let life: AbortController | undefined;
  const replaced: AbortController[] = [];

  return {
    linkFor: (language) => links.get(language) ?? (links.values().next().value as BrainLink),
    retire() {
      for (const old of replaced.splice(0)) old.abort("the brain was replaced");
    },
    async load(brains) {
      const own = new AbortController();
      const abort = AbortSignal.any([signal, own.signal]);
      const linked = new Map<Brain, BrainLink>();
      try {
        // The first language is warmed last, so that a model that holds one prompt is left with that one.
        const distinct = new Map([...brains.values()].reverse().map(({ brain, setup }) => [brain, setup]));
        for (const [brain, setup] of distinct) await brain.warm?.(setup, abort);
        for (const [brain, setup] of distinct) linked.set(brain, linkBrain(brain, setup, abort, timeline));
      } catch (error) {
        own.abort("the brain could not start");
        throw error;
      }
      if (life) replaced.push(life);
      life = own;
      links = new Map([...brains].map(([language, { brain }]) => [language, linked.get(brain) as BrainLink]));
    },
  };
}
