import type { World } from "../contracts/world.ts";
import type { Limit } from "../core/runner.ts";
import { type Phrases, phrase } from "../language/phrases.ts";

export interface Limits {
  /** Bounds every argument named `speedMps`, and a body's own cruising speed. */
  maxSpeedMps: number;
  /** Bounds every argument named `distanceM`. */
  maxDistanceM: number;
  /** Ids of places and things that the robot may not go to or touch, with all that is at them. Its path keeps out too. */
  offLimits: readonly string[];
}

export const DEFAULT_LIMITS: Limits = { maxSpeedMps: 0.7, maxDistanceM: 3, offLimits: [] };

/** How far a place that is known only as a spot, such as a saved one, is taken to reach. */
export const PLACE_RADIUS_M = 0.75;

const CONTACT_CLAIMS = ["base", "arm"];

/** Applies to every tool, a user's too, because it goes by the names and values of arguments. */
export function enforce(limits: Limits, world: World, phrases: Phrases, name: (id: string) => string): Limit {
  function barredBy(id: unknown, seen = new Set<string>()): string | undefined {
    if (typeof id !== "string" || seen.has(id)) return undefined;
    return limits.offLimits.includes(id) ? id : barredBy(world.get(id)?.at, seen.add(id));
  }

  return ({ args }, tool) => {
    if (Math.abs(Number(args.speedMps)) > limits.maxSpeedMps) {
      return phrase(phrases, "tooFast", { limit: limits.maxSpeedMps });
    }
    if (Math.abs(Number(args.distanceM)) > limits.maxDistanceM) {
      return phrase(phrases, "tooFar", { limit: limits.maxDistanceM });
    }
    if (!tool.claims.some((claim) => CONTACT_CLAIMS.includes(claim))) return undefined;
    const barred = Object.values(args)
      .map((value) => barredBy(value))
      .find(Boolean);
    return barred && phrase(phrases, "offLimits", { target: name(barred) });
  };
}
