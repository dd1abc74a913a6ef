import { retentionOf } from "../contracts/topics.ts";
import type { Timeline, Topic } from "../core/timeline.ts";
import { HISTORY_TOPICS, type PageEvent, SIDE_TOPICS, STATE_TOPICS } from "./protocol.ts";

/**
 * The retained events from which a page rebuilds the chat, the cards and the room, in order.
 * Topics are retained for different spans. History starts where all of them are complete,
 * because a run or a clause whose ending was forgotten would look unfinished for ever.
 */
export function snapshot(timeline: Timeline): PageEvent[] {
  const retained = <T extends Topic>(topic: T) => timeline.between(topic, -Infinity, Infinity);
  const horizon = Math.max(
    ...HISTORY_TOPICS.map((topic) => {
      const events = retained(topic);
      return events.length >= retentionOf(topic) ? (events[0]?.seq ?? 0) : 0;
    }),
  );
  const latch = timeline.latest("halt.changed");
  const past: PageEvent[] = [...HISTORY_TOPICS, ...SIDE_TOPICS].flatMap((topic) => retained(topic));
  const present: PageEvent[] = STATE_TOPICS.flatMap((topic) => timeline.latest(topic) ?? []);
  return [...past.filter((event) => event.seq >= horizon || event === latch), ...present].sort(
    (a, b) => a.seq - b.seq,
  );
}
