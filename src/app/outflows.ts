import { OUTFLOWS, type Outflow } from "../contracts/settings.ts";
import { FEATURES } from "../features/index.ts";
import type { Config } from "../setup/config.ts";
import { modelOutflows, remoteHost } from "../setup/privacy.ts";

/** The hosts to which a configuration sends each kind of thing, whatever its switches say. */
export function outflowsOf(config: Config): Record<Outflow, string[]> {
  const all = [modelOutflows(config), ...FEATURES.map((feature) => feature.outflows?.(config) ?? {})];
  const hostsOf = (what: Outflow): string[] => [
    ...new Set(all.flatMap((one) => one[what] ?? []).flatMap((address) => remoteHost(address) ?? [])),
  ];
  return Object.fromEntries(OUTFLOWS.map((what) => [what, hostsOf(what)])) as Record<Outflow, string[]>;
}
