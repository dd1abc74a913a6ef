// Changes that can be undone. Each function is part of its caller's transaction.
import type { DatabaseSync } from "node:sqlite";
import {
  type Change,
  type Memory,
  type NewMemory,
  PERSONAL_KINDS,
  UNDO_MS,
  type Undoable,
} from "../contracts/memory.ts";
import { nameKey } from "../contracts/people.ts";
import { COLUMNS, memoryOf, putRows } from "./memory-rows.ts";

/** All the views of a taught thing, as their table has them. */
export interface ThingRow {
  kind: "thing";
  text: string;
  views: { name: string; model: string; embedding: string }[];
}

type Row = NewMemory | ThingRow;

function personOf(row: Row): string | null {
  if (row.kind === "thing") return null;
  if (row.kind === "plan") return row.data.by ?? null;
  return PERSONAL_KINDS.some((kind) => kind === row.kind) ? nameKey(row.owner) : null;
}

/** The memory that has this one's key now. */
function holderOf(sql: DatabaseSync, { kind, owner, key }: NewMemory): Memory | undefined {
  return sql
    .prepare(`SELECT ${COLUMNS} FROM memories WHERE kind = ? AND owner_key = ? AND key = ?`)
    .all(kind, nameKey(owner), key)
    .map(memoryOf)[0];
}

/** Swaps some memories for others, unless a third has one of the new ones' keys. */
function swap(sql: DatabaseSync, old: readonly Memory[], added: readonly NewMemory[]): boolean {
  const ids = new Set(old.map(({ id }) => id));
  if (added.map((one) => holderOf(sql, one)).some((holder) => holder && !ids.has(holder.id))) return false;
  sql
    .prepare("DELETE FROM memories WHERE id IN (SELECT value FROM json_each(?))")
    .run(JSON.stringify([...ids]));
  putRows(sql, added);
  return true;
}

export function noteChange(
  sql: DatabaseSync,
  at: number,
  removed: readonly Row[],
  added: readonly Row[],
): number {
  const id = Number(sql.prepare("INSERT INTO changes (at) VALUES (?)").run(Math.round(at)).lastInsertRowid);
  const insert = sql.prepare(
    "INSERT INTO changed_rows (change, is_added, person_key, row) VALUES (?, ?, ?, ?)",
  );
  for (const row of removed) insert.run(id, 0, personOf(row), JSON.stringify(row));
  for (const row of added) insert.run(id, 1, personOf(row), JSON.stringify(row));
  return id;
}

export function change(sql: DatabaseSync, { remove, add = [], at }: Change): { undo?: number } | undefined {
  const read = sql.prepare(`SELECT ${COLUMNS} FROM memories WHERE id = ? AND version = ?`);
  const old = remove.flatMap(({ id, version }) => read.all(id, version).map(memoryOf));
  if (old.length < remove.length || !swap(sql, old, add)) return undefined;
  return at === undefined || old.length === 0 ? {} : { undo: noteChange(sql, at, old, add) };
}

export function undoable(sql: DatabaseSync, limit: number): Undoable[] {
  const first = (field: string, isAdded: number): string =>
    `(SELECT row ->> '${field}' FROM changed_rows WHERE change = id AND is_added = ${isAdded} ORDER BY rowid LIMIT 1)`;
  return sql
    .prepare(
      `SELECT id, at, ${first("kind", 0)} AS kind, ${first("text", 0)} AS text, ${first("text", 1)} AS became,
         count(*) AS count, json_group_array(DISTINCT person_key) FILTER (WHERE person_key IS NOT NULL) AS people
       FROM changes JOIN changed_rows ON change = id WHERE is_added = 0 GROUP BY id ORDER BY id DESC LIMIT ?`,
    )
    .all(limit)
    .map(
      (row) => ({ ...row, became: row.became ?? undefined, people: JSON.parse(`${row.people}`) }) as Undoable,
    );
}

export function undo(sql: DatabaseSync, id: number): boolean {
  const read = sql.prepare("SELECT row FROM changed_rows WHERE change = ? AND is_added = ? ORDER BY rowid");
  const rows = <R>(isAdded: number): R[] => read.all(id, isAdded).map(({ row }) => JSON.parse(row as string));
  const [removed, added] = [rows<Row>(0), rows<NewMemory>(1)];
  const untouched = added.flatMap((one) => {
    const now = holderOf(sql, one);
    return now?.text === one.text && JSON.stringify(now.data) === JSON.stringify(one.data) ? now : [];
  });
  const views = removed.flatMap((row) => (row.kind === "thing" ? row.views : []));
  const isRetaught = sql
    .prepare("SELECT 1 FROM thing_views WHERE name_key = ?")
    .get(nameKey(views[0]?.name ?? ""));
  if (removed.length === 0 || untouched.length < added.length || isRetaught) return false;
  if (
    !swap(
      sql,
      untouched,
      removed.filter((row) => row.kind !== "thing"),
    )
  )
    return false;
  const insert = sql.prepare(
    "INSERT INTO thing_views (name, name_key, model, embedding) VALUES (?, ?, ?, ?)",
  );
  for (const { name, model, embedding } of views) insert.run(name, nameKey(name), model, embedding);
  sql.prepare("DELETE FROM changes WHERE id = ?").run(id);
  return true;
}

export function expireChanges(sql: DatabaseSync, at: number): void {
  sql.prepare("DELETE FROM changes WHERE at <= ?").run(at - UNDO_MS);
}
