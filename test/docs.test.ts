import { existsSync, globSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { readReferenceText, referencePages } from "../scripts/reference-pages.ts";

const ROOT = fileURLToPath(new URL("..", import.meta.url));
const MOST_WORDS = 25_000;
const read = (file: string): string => readFileSync(join(ROOT, file), "utf8");
const prose = (file: string): string => read(file).replace(/^ *```.*?^ *```/gms, "");
const find = (pattern: string): string[] =>
  globSync(pattern, { cwd: ROOT, exclude: ["**/node_modules/**", "**/dist/**", "bench/results/**"] });
const PAGES = find("docs/**/*.md");

/** As GitHub makes them from headings. */
const anchorsOf = (file: string): string[] =>
  [...prose(file).matchAll(/^#+ (.+)$/gm)].map(([, title = ""]) =>
    title
      .toLowerCase()
      .replace(/[^\p{L}\d _-]/gu, "")
      .replaceAll(" ", "-"),
  );

const resolves = (file: string, anchor?: string): boolean =>
  existsSync(join(ROOT, file)) && (!anchor || anchorsOf(file).includes(anchor));

test("the manual keeps to its word limit", () => {
  expect(PAGES.flatMap((page) => read(page).match(/\S+/g) ?? []).length).toBeLessThanOrEqual(MOST_WORDS);
});

test("the index lists every page", () => {
  const index = read("docs/README.md");
  const unlisted = PAGES.filter((page) => !index.includes(`(${page.slice("docs/".length)})`));
  expect(unlisted).toEqual(["docs/README.md"]);
});

test("every link and anchor resolves", () => {
  const dead = [...PAGES, "README.md", "CHANGELOG.md"].flatMap((page) =>
    [
      ...prose(page)
        .replace(/`[^`\n]*`/g, "")
        .matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g),
    ]
      .filter(([, path, anchor]) => !resolves(path ? join(dirname(page), path) : page, anchor))
      .map(([link]) => `${page}: ${link}`),
  );
  expect(dead).toEqual([]);
});

test("every source file that the manual names exists", () => {
  const dead = PAGES.flatMap((page) =>
    [...read(page).matchAll(/`(src\/[\w./-]+)`/g)]
      .filter(([, path = ""]) => !resolves(path))
      .map(([name]) => `${page}: ${name}`),
  );
  expect(dead).toEqual([]);
});

test("every page that the code or its data names exists", () => {
  // promises/ is left out, since its samples are never edited.
  const folders =
    "arms,bench,bin,console,examples,languages,scenarios,scripts,src,studies,tasks,test,training,worlds";
  const dead = find(`{${folders}}/**/*.{ts,tsx,mts,mjs,py,yaml,md}`).flatMap((file) =>
    [...read(file).matchAll(/\b(docs\/[\w/-]+\.md)(?:#([\w-]+))?/g)]
      .filter(([, page = "", anchor]) => !resolves(page, anchor))
      .map(([name]) => `${file}: ${name}`),
  );
  expect(dead).toEqual([]);
});

test("the generated pages are current", () => {
  for (const [name, text] of Object.entries(referencePages()))
    expect(read(`docs/${name}`), "Run: node scripts/launch.mjs scripts/reference.ts").toBe(text);
});

test("a setting with no explanation, or an explanation with no setting, is refused", () => {
  const text = { ...readReferenceText(), settings: { General: { colour: "Of the robot." } } };
  expect(() => referencePages(text)).toThrow(/Explain brain\.retries\..*Remove colour/s);
});
