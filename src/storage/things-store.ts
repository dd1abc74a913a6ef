import { nameKey } from "../contracts/people.ts";
import type { ThingsStore } from "../contracts/sight.ts";
import { expireChanges, noteChange, type ThingRow } from "./changes.ts";
import type { Blocking, Database } from "./database.ts";

/** For one thing and one model. Every track is compared with every view. */
const MOST_VIEWS = 16;

export function createThingsStore(database: Database): Blocking<ThingsStore> {
  return {
    add: (name, model, embeddings) =>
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

    names: () =>
      database.read((sql) =>
        sql
          .prepare("SELECT name FROM thing_views GROUP BY name_key ORDER BY name_key")
          .all()
          .map(({ name }) => name as string),
      ) ?? [],

    viewsFor: (model) =>
      database.read((sql) => {
        const rows = sql.prepare("SELECT name, embedding FROM thing_views WHERE model = ?").all(model);
        return rows.map(({ name, embedding }) => ({
          name: name as string,
          embedding: Float32Array.from(JSON.parse(embedding as string)),
        }));
      }) ?? [],

    forget: (name) =>
      database.erase((sql) => {
        const views = sql
          .prepare("DELETE FROM thing_views WHERE name_key = ? RETURNING name, model, embedding")
          .all(nameKey(name)) as ThingRow["views"];
        expireChanges(sql, Date.now());
        if (views[0]) noteChange(sql, Date.now(), [{ kind: "thing", text: views[0].name, views }], []);
        return views.length > 0;
      }) ?? false,
  };
}
