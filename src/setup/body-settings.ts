import { z } from "zod";
import { BROWSER, REMOTE } from "../bodies/browser/settings.ts";
import { NAOQI } from "../bodies/naoqi/settings.ts";
import { PI } from "../bodies/pi/settings.ts";
import { REACHY } from "../bodies/reachy/settings.ts";
import { ROS1 } from "../bodies/ros1/settings.ts";
import { ROS2 } from "../bodies/ros2/settings.ts";
import { SO101 } from "../bodies/so101/settings.ts";

export const SIM = "sim";
export const BODY_KINDS = ["naoqi", "ros1", "ros2", "pi", "so101", "reachy", "browser", "remote"] as const;
const NICKNAMES = new Map(Object.entries({ pepper: "naoqi", nao: "naoqi", phone: "browser" }));

/** "naoqi:10.0.0.7" is short for a kind and an address. */
export function spelledOut(given: unknown): unknown {
  const [, word = "", address] =
    typeof given === "string" ? (/^([^:]*)(?::(.+))?$/s.exec(given.trim()) ?? []) : [];
  const settings = typeof given === "string" ? { kind: word, ...(address && { address }) } : given;
  if (typeof settings !== "object" || settings === null || !("kind" in settings)) return settings;
  const kind = String(settings.kind).toLowerCase();
  return { ...settings, kind: NICKNAMES.get(kind) ?? kind };
}

const ONE = z.discriminatedUnion("kind", [NAOQI, ROS1, ROS2, PI, SO101, REACHY, BROWSER, REMOTE], {
  error: ({ code }) =>
    code === "invalid_union" ? `must be one of ${SIM}, ${BODY_KINDS.join(", ")}` : undefined,
});

export type BodySettings = z.output<typeof ONE>;
type Given = string | z.input<typeof ONE>;

/** None is the simulator. Of two, the first rides the second. */
export const BODIES = z
  .preprocess(
    (given: Given | Given[]) =>
      [given]
        .flat()
        .map(spelledOut)
        .filter((one) => (one as { kind?: string } | null)?.kind !== SIM),
    z.array(ONE).max(2, "Two bodies can be combined: the one that rides, and then the one that carries it."),
  )
  .prefault([]);
