import { nameKey } from "../vocabulary/people.ts";
import type { ThingsStore } from "../vocabulary/sight.ts";
import type { Database } from "./database.ts";

/** For one thing and one model. Every track is compared with every view. */
const MOST_VIEWS = 16;

export function createThingsStore(database: Database): ThingsStore {
  return {
    add: async (name, model, embeddings) =>
      database.write((sql) => {
        const key = nameKey(name);
        const spelling =
          sql.prepare("SELECT name FROM thing_views WHERE name_key = ?").get(key)?.name ?? name;
        const insert = sql.prepare(
          "INSERT INTO thing_views (name, name_key, model, embedding) VALUES (?, ?, ?, ?)",
        );
        for (const embedding of embeddings) insert.run(spelling, key, model, JSON.stringify([...embedding]));
        sql
          .prepare(
            `DELETE FROM thing_views WHERE id IN
               (SELECT id FROM thing_views WHERE name_key = ? AND model = ? ORDER BY id DESC LIMIT -1 OFFSET ?)`,
          )
          .run(key, model, MOST_VIEWS);
      }),

    names: async () =>
      database.read((sql) =>
        sql
          .prepare("SELECT name FROM thing_views GROUP BY name_key ORDER BY name_key")
          .all()
          .map(({ name }) => name as string),
      ) ?? [],

    viewsFor: async (model) =>
      database.read((sql) => {
        const rows = sql.prepare("SELECT name, embedding FROM thing_views WHERE model = ?").all(model);
        return rows.map(({ name, embedding }) => ({
          name: name as string,
          embedding: Float32Array.from(JSON.parse(embedding as string)),
        }));
      }) ?? [],

    forget: async (name) =>
      database.erase(
        (sql) => sql.prepare("DELETE FROM thing_views WHERE name_key = ?").run(nameKey(name)).changes > 0,
      ) ?? false,
  };
}
