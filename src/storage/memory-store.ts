import type { DatabaseSync } from "node:sqlite";
import {
  type Memory,
  type MemoryFilter,
  type MemoryKind,
  type MemoryStore,
  UNDO_MS,
} from "../contracts/memory.ts";
import { nameKey } from "../contracts/people.ts";
import { change, expireChanges, undo, undoable } from "./changes.ts";
import type { Blocking, Database } from "./database.ts";
import { COLUMNS, memoryOf, putRows } from "./memory-rows.ts";
import { erasePerson } from "./people-store.ts";
import { createSignIndex, type SignIndex, signsOf } from "./sign-index.ts";

/** Each candidate is a read from the file, and a larger index needs more of them to find the best. */
const candidatesAmong = (size: number, limit: number): number =>
  Math.max(4 * limit, Math.ceil(Math.sqrt(size)));
const IN_LIST = "IN (SELECT value FROM json_each(?))";

/** Each vector has a scale of its own, so its length is divided out when it is compared. */
function bytesOf(vector: Float32Array): Int8Array {
  const largest = vector.reduce((most, value) => Math.max(most, Math.abs(value)), Number.MIN_VALUE);
  return Int8Array.from(vector, (value) => Math.round((127 * value) / largest));
}

function cosine(stored: Uint8Array, vector: Float32Array): number {
  const bytes = new Int8Array(stored.buffer, stored.byteOffset, stored.length);
  let [product, square] = [0, 0];
  for (let at = 0; at < bytes.length; at++) {
    const byte = bytes[at] as number;
    product += byte * (vector[at] as number);
    square += byte * byte;
  }
  return product / (Math.sqrt(square) || 1);
}

function where({ kinds, owner, key }: MemoryFilter): [clause: string, ...values: string[]] {
  const equal = Object.entries({ owner_key: owner && nameKey(owner), key }).filter(
    (pair): pair is [string, string] => pair[1] !== undefined,
  );
  const clauses = [`kind IN (${kinds.map(() => "?").join()})`, ...equal.map(([column]) => `${column} = ?`)];
  return [clauses.join(" AND "), ...kinds, ...equal.map(([, value]) => value)];
}

export function createMemoryStore(database: Database): Blocking<MemoryStore> {
  let indexes: { model: string; kind: MemoryKind; ownerKey: string; signs: SignIndex }[] = [];
  const byGroup = new Map<string, SignIndex>();
  let lastSeq = 0;

  /** Takes in the vectors that any process has added since the last search. */
  function catchUp(sql: DatabaseSync): void {
    if (
      Number(sql.prepare("SELECT seq FROM sqlite_sequence WHERE name = 'memory_vectors'").get()?.seq ?? 0) <
      lastSeq
    ) {
      // The file has been replaced.
      [indexes, lastSeq] = [[], 0];
      byGroup.clear();
    }
    const added = sql.prepare(
      `SELECT seq, id, model, kind, owner_key, signs FROM memory_vectors JOIN memories ON id = memory
       WHERE seq > ? ORDER BY seq`,
    );
    added.setReturnArrays(true);
    for (const row of added.iterate(lastSeq)) {
      const [seq, id, model, kind, ownerKey, signs] = row as unknown as [
        number,
        number,
        string,
        MemoryKind,
        string,
        Uint8Array,
      ];
      const group = `${model}\n${kind}\n${ownerKey}`;
      if (!byGroup.has(group)) {
        byGroup.set(group, createSignIndex());
        indexes.push({ model, kind, ownerKey, signs: byGroup.get(group) as SignIndex });
      }
      byGroup.get(group)?.add(id, signs);
      lastSeq = seq;
    }
  }

  function rank(
    sql: DatabaseSync,
    model: string,
    vector: Float32Array,
    { kinds, owner }: MemoryFilter,
    limit: number,
  ) {
    const ownerKey = owner === undefined ? undefined : nameKey(owner);
    const own = indexes.filter(
      (one) => one.model === model && kinds.includes(one.kind) && (ownerKey ?? one.ownerKey) === one.ownerKey,
    );
    const read = sql.prepare(
      `SELECT memory, vector FROM memory_vectors WHERE model = ? AND memory ${IN_LIST}`,
    );
    const wanted = signsOf(vector);
    for (;;) {
      const ids = new Set(
        own.flatMap(({ signs }) => signs.closest(wanted, candidatesAmong(signs.size(), limit))),
      );
      const rows = read.all(model, JSON.stringify([...ids])) as { memory: number; vector: Uint8Array }[];
      const gone = ids.difference(new Set(rows.map(({ memory }) => memory)));
      if (gone.size === 0)
        return rows
          .map((row) => ({ id: row.memory, score: cosine(row.vector, vector) }))
          .sort((a, b) => b.score - a.score || b.id - a.id);
      for (const { signs } of own) signs.drop(gone);
    }
  }

  const select = <K extends MemoryKind>(clause: string, ...values: (string | number)[]): Memory<K>[] =>
    database.read((sql) =>
      sql
        .prepare(`SELECT ${COLUMNS} FROM memories WHERE ${clause}`)
        .all(...values)
        .map(memoryOf<K>),
    ) ?? [];

  return {
    put(memories) {
      if (memories.length > 0) database.write((sql) => putRows(sql, memories));
    },
    change: (wanted) => database.write((sql) => change(sql, wanted)),
    undoable: (limit) => database.read((sql) => undoable(sql, limit)) ?? [],
    undo: (id) => database.write((sql) => undo(sql, id)),
    expire(at) {
      // Only looking needs no lock.
      const isDue = database.read((sql) =>
        sql
          .prepare("SELECT 1 FROM memories WHERE until <= ? UNION ALL SELECT 1 FROM changes WHERE at <= ?")
          .get(at, at - UNDO_MS),
      );
      if (!isDue) return;
      database.erase((sql) => {
        sql.prepare("DELETE FROM memories WHERE until <= ?").run(at);
        expireChanges(sql, at);
      });
    },
    get: (kind, owner, key) =>
      select<typeof kind>("kind = ? AND owner_key = ? AND key = ?", kind, nameKey(owner), key)[0],
    byId: (id) => select("id = ?", id)[0],
    has(filter) {
      const [clause, ...values] = where(filter);
      return select(`${clause} LIMIT 1`, ...values).length > 0;
    },
    newestId: () => select("1 ORDER BY id DESC LIMIT 1")[0]?.id ?? 0,
    list(filter, limit, offset = 0) {
      const [clause, ...values] = where(filter);
      return select(`${clause} ORDER BY at DESC, id DESC LIMIT ? OFFSET ?`, ...values, limit, offset);
    },
    remove: (ids) =>
      void database.read((sql) =>
        sql.prepare(`DELETE FROM memories WHERE id ${IN_LIST}`).run(JSON.stringify(ids)),
      ),
    erasePerson: (owner) => database.erase((sql) => erasePerson(sql, owner)),
    unindexed: (model, afterId, limit) =>
      select(
        "id > ? AND NOT EXISTS (SELECT 1 FROM memory_vectors WHERE memory = id AND model = ?) ORDER BY id LIMIT ?",
        ...[afterId, model, limit],
      ),
    index: (model, vectors) =>
      database.write((sql) => {
        const insert = sql.prepare(
          "INSERT OR REPLACE INTO memory_vectors (memory, model, signs, vector) SELECT id, ?, ?, ? FROM memories WHERE id = ?",
        );
        for (const [id, vector] of vectors) insert.run(model, signsOf(vector), bytesOf(vector), id);
      }),
    nearest: <K extends MemoryKind>(
      model: string,
      vector: Float32Array,
      filter: MemoryFilter<K>,
      limit: number,
    ) =>
      database.read((sql) => {
        catchUp(sql);
        const read = sql.prepare(`SELECT ${COLUMNS} FROM memories WHERE id = ?`);
        return rank(sql, model, vector, filter, limit)
          .slice(0, limit)
          .flatMap(({ id, score }) => read.all(id).map((row) => ({ ...memoryOf<K>(row), score })));
      }) ?? [],
  };
}
