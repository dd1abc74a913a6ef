import type { DatabaseSync } from "node:sqlite";
import type { Memory, MemoryKind, NewMemory } from "../contracts/memory.ts";
import { nameKey } from "../contracts/people.ts";

export const COLUMNS = "id, version, kind, owner, key, text, data, at, until";

export const memoryOf = <K extends MemoryKind>({ data, until, ...row }: Record<string, unknown>): Memory<K> =>
  ({ ...row, data: JSON.parse(data as string), ...(until !== null && { until }) }) as Memory<K>;

export function putRows(sql: DatabaseSync, memories: readonly NewMemory[]): void {
  // New words need a new vector, which goes by the id.
  const reworded = sql.prepare(
    "DELETE FROM memories WHERE kind = ? AND owner_key = ? AND key = ? AND text != ?",
  );
  const upsert = sql.prepare(
    `INSERT INTO memories (kind, owner_key, key, text, owner, data, at, until) VALUES (?, ?, ?, ?, ?, ?, ?, ?)
     ON CONFLICT DO UPDATE SET version = version + (data != excluded.data), data = excluded.data, at = excluded.at,
       until = iif(until IS NULL, NULL, excluded.until)`,
  );
  for (const { kind, owner, key, text, data, at, until } of memories) {
    const expiry = until === undefined ? null : Math.round(until);
    reworded.run(kind, nameKey(owner), key, text);
    upsert.run(kind, nameKey(owner), key, text, owner, JSON.stringify(data), Math.round(at), expiry);
  }
}
