import { existsSync, readdirSync } from "node:fs";
import { basename, isAbsolute, join } from "node:path";
import { fileURLToPath } from "node:url";
import { z } from "zod";
import { LANGUAGE_FILES, type Language } from "../contracts/language.ts";
import { InputError } from "../core/errors.ts";
import { isRecord } from "../core/records.ts";
import { readYaml } from "../io/yaml-file.ts";
import { isEnglish, withItsGrammar } from "../language/language-set.ts";

const SHIPPED = fileURLToPath(new URL("../../languages", import.meta.url));
const loaded = new Map<string, Promise<Language>>();

/** Neither is ever English's, since it has no lexicon and other models. */
const OWN_FILES = ["lexicon", "models"];
/** Tables whose keys are a language's own choice, so that none of them can be missing. */
const OWN_TABLES = ["numbers", "names", "kinds"];

/** A key that a later release adds must not break a folder that was written before it. */
function completed(own: unknown, english: unknown): unknown {
  if (!isRecord(own) || !isRecord(english)) return own ?? english;
  const keys = Object.keys(english).filter((key) => !(OWN_TABLES.includes(key) && own[key]));
  return { ...own, ...Object.fromEntries(keys.map((key) => [key, completed(own[key], english[key])])) };
}

async function read(folder: string): Promise<Language> {
  const code = codeOf(folder);
  const english = folder === join(SHIPPED, "en") ? undefined : await loadLanguage();
  const fileOf = (name: string): string => join(folder, `${name}.yaml`);
  if (!Object.keys(LANGUAGE_FILES).some((name) => existsSync(fileOf(name)))) {
    throw new InputError(
      `There is no language in ${folder}. Name one of ${shippedLanguages().join(", ")}, or a folder like theirs.`,
    );
  }
  const files = Object.entries<z.ZodType>(LANGUAGE_FILES).map(async ([name, schema]) => {
    const base = OWN_FILES.includes(name) && !isEnglish(code) ? {} : english?.[name as keyof Language];
    const whole = z.preprocess((own) => completed(own, base), schema);
    return [name, existsSync(fileOf(name)) ? await readYaml(fileOf(name), whole) : whole.parse({})];
  });
  return withItsGrammar({ tag: code, ...Object.fromEntries(await Promise.all(files)) });
}

/** `language` is the code of one that ships, such as "en", or the folder of a user's own. */
export function loadLanguage(language = "en"): Promise<Language> {
  const folder = isAbsolute(language) ? language : join(SHIPPED, language);
  const result = loaded.get(folder) ?? read(folder);
  loaded.set(folder, result);
  return result;
}

/** All of a configuration's, by code, with the main one first. */
export async function loadLanguages(config: {
  language: string;
  languages: string[];
}): Promise<Map<string, Language>> {
  const all = await Promise.all([config.language, ...config.languages].map((name) => loadLanguage(name)));
  return new Map(all.map((language) => [language.tag, language]));
}

/** A folder of a user's own is named by its language's code, as those that ship are. */
export const codeOf = (language: string): string => basename(language);

export const shippedLanguages = (): string[] => readdirSync(SHIPPED);
