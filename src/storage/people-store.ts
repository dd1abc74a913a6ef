import type { DatabaseSync } from "node:sqlite";
import { PERSONAL_KINDS } from "../contracts/memory.ts";
import { nameKey, type PeopleStore, type Person } from "../contracts/people.ts";
import type { Blocking, Database } from "./database.ts";

type PersonRow = { id: number; name: string; consented_at: number };

/** Little-endian on any machine, so that the file can be moved. */
function toBytes(embedding: Float32Array): Uint8Array {
  const bytes = Buffer.alloc(embedding.byteLength);
  for (const [index, value] of embedding.entries()) bytes.writeFloatLE(value, 4 * index);
  return bytes;
}

function fromBytes({ buffer, byteOffset, length }: Uint8Array): Float32Array {
  const view = new DataView(buffer, byteOffset, length);
  return new Float32Array(length >> 2).map((_, index) => view.getFloat32(4 * index, true));
}

function personOf(sql: DatabaseSync, { id, name, consented_at }: PersonRow): Person {
  const counts = sql
    .prepare("SELECT model, count(*) AS n FROM faces WHERE person = ? GROUP BY model")
    .all(id);
  const photos = Object.fromEntries(counts.map(({ model, n }) => [model, n]));
  return { name, consentedAt: consented_at, photos };
}

/** Deletes all that is about a person, and gives the name that they had, if there was one. */
export function erasePerson(sql: DatabaseSync, name: string): string | undefined {
  const key = nameKey(name);
  if (!key) return undefined;
  const [row] = sql.prepare("DELETE FROM people WHERE name_key = ? RETURNING name").all(key);
  const [memory] = sql
    .prepare(
      "DELETE FROM memories WHERE owner_key = ? AND kind IN (SELECT value FROM json_each(?)) RETURNING owner",
    )
    .all(key, JSON.stringify(PERSONAL_KINDS));
  const others = [
    "DELETE FROM memories WHERE kind = 'plan' AND data ->> 'by' = ?",
    "DELETE FROM changed_rows WHERE person_key = ?",
    "DELETE FROM requests WHERE owner_key = ?",
    "DELETE FROM offers WHERE owner_key = ?",
  ].map((statement) => sql.prepare(statement).run(key).changes);
  return (row?.name ?? memory?.owner ?? (others.some(Boolean) ? name : undefined)) as string | undefined;
}

export function createPeopleStore(database: Database): Blocking<PeopleStore> {
  return {
    add: ({ name, model, embeddings, at }) =>
      database.write((sql) => {
        const key = nameKey(name);
        sql
          .prepare(
            "INSERT INTO people (name, name_key, consented_at) VALUES (?, ?, ?) ON CONFLICT DO NOTHING",
          )
          .run(name, key, at);
        const row = sql.prepare("SELECT * FROM people WHERE name_key = ?").get(key) as PersonRow;
        const insert = sql.prepare(
          "INSERT INTO faces (person, model, embedding, added_at) VALUES (?, ?, ?, ?)",
        );
        for (const embedding of embeddings) insert.run(row.id, model, toBytes(embedding), at);
        return personOf(sql, row);
      }),

    list: () =>
      database.read((sql) => {
        const rows = sql.prepare("SELECT * FROM people ORDER BY name_key").all() as PersonRow[];
        return rows.map((row) => personOf(sql, row));
      }) ?? [],

    facesFor: (model) =>
      database.read((sql) => {
        const rows = sql
          .prepare("SELECT name, embedding FROM faces JOIN people ON people.id = person WHERE model = ?")
          .all(model) as { name: string; embedding: Uint8Array }[];
        return rows.map(({ name, embedding }) => ({ name, embedding: fromBytes(embedding) }));
      }) ?? [],

    forget: (name) => database.erase((sql) => erasePerson(sql, name)),
  };
}
