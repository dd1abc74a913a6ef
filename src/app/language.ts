import { readdirSync } from "node:fs";
import { basename, isAbsolute, join } from "node:path";
import { fileURLToPath } from "node:url";
import type { z } from "zod";
import { readYaml } from "../io/yaml-file.ts";
import { LANGUAGE_FILES, type Language } from "../vocabulary/language.ts";

const SHIPPED = fileURLToPath(new URL("../../languages", import.meta.url));
const loaded = new Map<string, Promise<Language>>();

async function read(folder: string): Promise<Language> {
  const files = Object.entries<z.ZodType>(LANGUAGE_FILES).map(async ([name, schema]) => [
    name,
    await readYaml(join(folder, `${name}.yaml`), schema),
  ]);
  return Object.fromEntries(await Promise.all(files));
}

/** `language` is the code of one that ships, such as "en", or the folder of a user's own. */
export function loadLanguage(language = "en"): Promise<Language> {
  const folder = isAbsolute(language) ? language : join(SHIPPED, language);
  const result = loaded.get(folder) ?? read(folder);
  loaded.set(folder, result);
  return result;
}

/** A folder of a user's own is named by its language's code, as those that ship are. */
export const codeOf = (language: string): string => basename(language);

export const shippedLanguages = (): string[] => readdirSync(SHIPPED);
