import type { Outcome } from "../../src/core/tool.ts";
import type { PageChange } from "../../src/server/page-settings.ts";
import { createStore, type Store } from "../state/store.ts";

export interface Changes {
  /** How the latest change went. A model may take many seconds to load. */
  state: Store<{ tone: "busy" | "done" | "failed"; reason?: string } | undefined>;
  change(change: PageChange): void;
  refuse(reason: string): void;
}

export function createChanges(ask: (change: PageChange) => Promise<Outcome>): Changes {
  const state: Changes["state"] = createStore<ReturnType<Changes["state"]["get"]>>(undefined);
  const refuse = (reason: string): void => state.set({ tone: "failed", reason });
  let pending = 0;
  return {
    state,
    refuse,
    async change(change) {
      pending++;
      state.set({ tone: "busy" });
      const outcome = await ask(change);
      pending--;
      if (outcome.status !== "succeeded") refuse(outcome.reason);
      else if (pending === 0 && state.get()?.tone === "busy") state.set({ tone: "done" });
    },
  };
}
