import { existsSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { afterAll, expect, it } from "vitest";
import { InputError } from "../core/errors.ts";
import { createDatabase } from "./database.ts";

const folder = mkdtempSync(join(tmpdir(), "database-"));
afterAll(() => rmSync(folder, { recursive: true }));
let files = 0;
const newFile = (): string => join(folder, `${files++}.sqlite`);

const FIRST = ["CREATE TABLE notes (text TEXT)"];
const SECOND = [...FIRST, "ALTER TABLE notes ADD COLUMN kind TEXT DEFAULT 'plain'"];
const note = (sql: DatabaseSync): void => sql.exec("INSERT INTO notes (text) VALUES ('kept')");
const notes = (sql: DatabaseSync) => sql.prepare("SELECT * FROM notes").all();

function withNote(migrations: string[]): string {
  const file = newFile();
  createDatabase(file, migrations).write(note);
  return file;
}

it("creates nothing until something is written, and then a private file", () => {
  const file = join(folder, "new", "data.sqlite");
  const database = createDatabase(file, FIRST);
  expect([database.read(notes), database.erase(notes)]).toEqual([undefined, undefined]);
  expect(existsSync(join(folder, "new"))).toBe(false);
  database.write(note);
  if (process.platform !== "win32") expect(statSync(file).mode & 0o777).toBe(0o600);
});

it("migrates forward and keeps what is stored", () => {
  expect(createDatabase(withNote(FIRST), SECOND).read(notes)).toEqual([{ text: "kept", kind: "plain" }]);
});

it("leaves the old version whole when a migration fails", () => {
  const file = withNote(FIRST);
  expect(() => createDatabase(file, [...SECOND, "NONSENSE"]).read(notes)).toThrow();
  expect(createDatabase(file, FIRST).read(notes)).toEqual([{ text: "kept" }]);
});

it("keeps nothing of a write that fails", () => {
  const database = createDatabase(withNote(FIRST), FIRST);
  const failing = (sql: DatabaseSync): never => {
    note(sql);
    throw new Error("interrupted");
  };
  expect(() => database.write(failing)).toThrow("interrupted");
  expect(database.read(notes)).toHaveLength(1);
});

it.each([
  [
    "a newer release's file",
    /newer release.*version 2.*up to 1/,
    (file: string) => createDatabase(file, SECOND).write(note),
  ],
  ["a damaged file", /Restore it/, (file: string) => writeFileSync(file, "not a database ".repeat(100))],
  [
    "another program's file",
    /not Rapport's/,
    (file: string) => {
      const sql = new DatabaseSync(file);
      sql.exec("CREATE TABLE other (x)");
      sql.close();
    },
  ],
])("refuses %s and leaves it untouched", (_, message, make) => {
  const file = newFile();
  make(file);
  const before = readFileSync(file);
  const write = () => createDatabase(file, FIRST).write(note);
  expect(write).toThrow(InputError);
  expect(write).toThrow(message);
  expect(readFileSync(file).equals(before)).toBe(true);
});

it("gives the remedy when the folder cannot be made", () => {
  const database = createDatabase(join(withNote(FIRST), "inside", "data.sqlite"), FIRST);
  expect(() => database.write(note)).toThrow(/RAPPORT_HOME/);
});
