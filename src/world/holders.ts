import type { World } from "../contracts/world.ts";

/** More than any real nesting, and an end to one that is circular. */
const DEEPEST = 8;

/** What something is on or in, what that is on or in, and so on out to the room. */
export function holdersOf(world: World, id: string): string[] {
  const holders: string[] = [];
  for (let at = world.get(id)?.at; at !== undefined && holders.length < DEEPEST; at = world.get(at)?.at)
    holders.push(at);
  return holders;
}
