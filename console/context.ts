import { createContext, use, useSyncExternalStore } from "react";
import type { Client } from "./client.ts";
import type { SessionView } from "./state/fold.ts";
import type { Store } from "./state/store.ts";

export const ClientContext = createContext<Client | undefined>(undefined);

export function useClient(): Client {
  const client = use(ClientContext);
  if (!client) throw new Error("A component was rendered outside ClientContext.");
  return client;
}

/** Renders again only when the selected part changes, so `select` must not build a new object. */
export function useStore<S, T>(store: Store<S>, select: (state: S) => T): T {
  return useSyncExternalStore(store.subscribe, () => select(store.get()));
}

export function useSession<T>(select: (view: SessionView) => T): T {
  return useStore(useClient().session, select);
}

export function useOnline(): boolean {
  return useStore(useClient().link, ({ phase }) => phase === "open");
}
