import type { Memory, MemoryStore } from "../../contracts/memory.ts";
import { wordsOf } from "../../language/text.ts";

/** Whether one of two sayings has every word of the other. */
export function areTwins(one: string, other: string): boolean {
  const [a, b] = [new Set(wordsOf(one)), new Set(wordsOf(other))];
  return a.size > 0 && b.size > 0 && (a.isSubsetOf(b) || b.isSubsetOf(a));
}

/** The owner's turns that say this too, and would go on telling it. */
export async function talkRepeating(
  text: string,
  { store, owner }: { store: MemoryStore; owner: string },
): Promise<Memory<"talk">[]> {
  return (await store.list({ kinds: ["talk"], owner }, -1)).filter((talk) => areTwins(text, talk.text));
}
