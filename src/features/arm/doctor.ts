import { failed, ok, type Verdict, warning } from "../../bodies/kit/verdict.ts";
import { alarmLevelOf } from "../../contracts/arm.ts";
import type { Finding } from "../../contracts/body.ts";
import { messageOf } from "../../core/errors.ts";
import type { Config } from "../../setup/config.ts";
import { checkHosts } from "./equip.ts";
import { loadSkills, skillFileOf } from "./skill-files.ts";

const SERVER_TIMEOUT_MS = 5000;

async function skills(config: Config): Promise<Verdict> {
  const loaded = await loadSkills(skillFileOf(config.arm.skills), {
    ...config.limits,
    seed: 1,
    signal: AbortSignal.abort(),
  });
  checkHosts(loaded, config);
  for (const address of new Set(loaded.skills.flatMap(({ server }) => server ?? []))) {
    const health = new URL("/healthz", address.replace(/^ws/i, "http"));
    if (!(await fetch(health, { signal: AbortSignal.timeout(SERVER_TIMEOUT_MS) }).catch(() => undefined)))
      return failed(
        `${health.host} does not answer`,
        "Start the policy server, or correct the skill's server.",
      );
  }
  const blind = loaded.skills.find(({ thresholds }) =>
    Object.values(thresholds).every((one) => alarmLevelOf(one) === undefined),
  );
  return blind
    ? warning(
        `${blind.name} has no threshold, so it never doubts`,
        'Run "rapport rollouts" and then "rapport calibrate".',
      )
    : ok(`${loaded.skills.map(({ name }) => name).join(", ")} can run`);
}

export async function diagnoseSkills(config: Config): Promise<Finding[]> {
  if (!config.arm.skills) return [];
  return [{ check: "skills", ...(await skills(config).catch((error) => failed(messageOf(error)))) }];
}
