import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { onTestFinished, vi } from "vitest";
import { stringify } from "yaml";
import { configOf } from "../../src/app/config.ts";
import { loadStudy } from "../../src/research/study/load.ts";
import { shareModels } from "../../src/research/study/shared-models.ts";
import { scratchFolder } from "../support/wired.ts";

export const shipped = (name: string): string =>
  fileURLToPath(new URL(`../../studies/${name}`, import.meta.url));

/** Two conditions within subjects, each one step long, under scripts that answer differently. */
export const SMALL = {
  version: 1,
  id: "small",
  title: "A small study",
  participants: 2,
  keepUntil: "2999-01-01",
  consent: { text: "You will talk to a robot.", audio: true },
  config: { desk: { lines: ["Look to your left."] } },
  within: {
    manner: { plain: { brain: { script: "plain.yaml" } }, polite: { brain: { script: "polite.yaml" } } },
  },
  tasks: [{ id: "wave", steps: [{ id: "wave", goal: "The person waves.", say: "Wave.", silent: true }] }],
  questionnaires: {
    liking: { items: [{ id: "liked", text: "I liked it.", low: "No", high: "Yes" }] },
    remarks: { when: "end", items: [{ id: "said", type: "text", text: "Anything else?" }] },
  },
  analyses: [{ test: "describe", measures: ["liking.liked", "questions"], within: ["manner"] }],
};

const script = (say: string): string =>
  stringify({ version: 1, start: "a", default: "a", states: { a: { say } } });

/** A study's files, a data folder of its own, and models that need no download. */
export function layOut(study: object = SMALL) {
  const root = scratchFolder();
  const home = join(root, "home");
  vi.stubEnv("RAPPORT_HOME", home);
  mkdirSync(home);
  const write = (name: string, text: string | Uint8Array): void => writeFileSync(join(root, name), text);
  write("plain.yaml", script("{instruction}"));
  write("polite.yaml", script("Please. {instruction}"));
  write("study.yaml", stringify(study));
  const over = new AbortController();
  onTestFinished(() => {
    over.abort();
    vi.unstubAllEnvs();
  });
  const shared = shareModels({ signal: over.signal });
  const embedder = async () => ({
    embed: async (texts: readonly string[]) => texts.map(() => Float32Array.of(0)),
  });
  const modelsFor: typeof shared = async (config) => ({ ...(await shared(config)), embedder });
  const file = join(root, "study.yaml");
  return {
    root,
    home,
    file,
    write,
    modelsFor,
    folder: join(home, "data"),
    load: () => loadStudy(file, configOf()),
  };
}

export const filesUnder = (folder: string): string[] =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => join(parentPath, name));

export const filesWith = (folder: string, text: string): string[] =>
  filesUnder(folder).filter((file) => readFileSync(file).includes(text));
