import { existsSync } from "node:fs";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import { z } from "zod";
import { saveJson } from "../../io/durable-file.ts";
import { dataFolder } from "../../io/folders.ts";
import { readStored, type StudyHeader } from "./folder.ts";

const NAMES = z.object({ version: z.literal(1), names: z.record(z.string(), z.string()) });

export type Names = Record<string, string>;

export const namesFolder = (): string => join(dataFolder(), "study-names");

/** It is never inside the study's folder, so that can be passed on without it. */
const fileOf = ({ study, frozen }: StudyHeader): string =>
  join(namesFolder(), `${study.id}-${frozen.at.replace(/\D/g, "")}.json`);

/** Each name, by its pseudonym. */
export function readNames(header: StudyHeader): Names {
  return existsSync(fileOf(header)) ? readStored(fileOf(header), NAMES).names : {};
}

/** Gives the names as they now are. Without a name, it deletes the one that is there. */
export async function setName(header: StudyHeader, all: Names, id: string, name?: string): Promise<Names> {
  const { [id]: old, ...names } = all;
  if (name) names[id] = name;
  if (old || name) await saveJson(fileOf(header), { version: 1, names });
  return names;
}

export const eraseNames = (header: StudyHeader): Promise<void> => rm(fileOf(header), { force: true });
