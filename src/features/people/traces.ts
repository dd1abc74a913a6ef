import { nameKey } from "../../contracts/people.ts";
import { TOPICS } from "../../contracts/topics.ts";
import type { Event, Timeline } from "../../core/timeline.ts";

/** Letters of scripts that put spaces between words. In any other, a name may touch its neighbours. */
const JOINED = /[\p{Cased}\p{N}]/u;

function holdsWord(text: string, word: string): boolean {
  for (let at = text.indexOf(word); at >= 0; at = text.indexOf(word, at + 1)) {
    if (!JOINED.test(text.charAt(at - 1) + text.charAt(at + word.length))) return true;
  }
  return false;
}

function mentions(value: unknown, keys: readonly string[], visited = new Set<unknown>()): boolean {
  if (typeof value === "string") return keys.some((key) => holdsWord(nameKey(value), key));
  if (typeof value !== "object" || !value || ArrayBuffer.isView(value) || visited.has(value)) return false;
  visited.add(value);
  return Object.values(value).some((inner) => mentions(inner, keys, visited));
}

function runOf({ topic, data }: Event): number | undefined {
  if (topic === "voice.clause" || topic === "voice.ended") return data.runId;
  return topic === "run.requested" || topic === "run.started" || topic === "run.ended" ? data.id : undefined;
}

/**
 * Gives the function that erases every retained event with one of these words in it, and every picture that a
 * brain was shown. A run goes whole, and one that is under way goes again when it ends.
 */
export function createEraser(timeline: Timeline, signal: AbortSignal): (words: readonly string[]) => void {
  const unfinished = new Set<number | undefined>();
  timeline.on(
    "run.ended",
    ({ data: { id } }) => unfinished.delete(id) && timeline.erase((event) => runOf(event) === id),
    signal,
  );

  return (words) => {
    const keys = words.map(nameKey);
    const runs = new Set<number | undefined>();
    const ended = new Set(timeline.between("run.ended", -Infinity, Infinity).map(runOf));
    timeline.erase((event) => {
      // Open topics hold nothing personal, and somebody called Rose must not take the vase with them.
      if (TOPICS[event.topic]?.privacy === "open" && event.topic !== "fault") return false;
      if (event.topic === "brain.told" && event.data.images.length > 0) return true;
      if (!mentions(event.data, keys)) return false;
      runs.add(runOf(event));
      return true;
    });
    runs.delete(undefined);
    timeline.erase((event) => runs.has(runOf(event)));
    for (const id of runs) if (!ended.has(id)) unfinished.add(id);
  };
}
