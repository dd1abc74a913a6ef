import { createHash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { basename, dirname, relative, resolve, sep } from "node:path";
import { InputError } from "../../core/errors.ts";
import { readHeader } from "../../storage/recording.ts";
import { isTable } from "./sources.ts";

/** An id that this review never had. Another may have, at the same address. */
export class Unknown extends InputError {}
export class Erased extends InputError {}

/** The recordings and tables under review. A page names them by id, and so can reach no other file. */
export interface Catalogue {
  /** Those that are still there. */
  list(): { id: string; name: string }[];
  /** Throws unless the file is still what the id was given for. */
  fileOf(id: string): string;
}

/** The id is of this recording at this path. A table's is of its content, since its tags name lines. */
function identify(file: string): { id: string; participant?: string } | undefined {
  if (!existsSync(file)) return undefined;
  const header = isTable(file) ? undefined : readHeader(file);
  const own = header ? [header.id, header.originMs] : readFileSync(file, "latin1");
  const id = createHash("sha256").update(JSON.stringify([file, own]));
  return { id: id.digest("hex").slice(0, 16), participant: header?.about.participant };
}

function commonFolder(files: readonly string[]): string {
  let folder = dirname(files[0] ?? "");
  const holds = (file: string): boolean => file.startsWith(folder + sep);
  while (!files.every(holds) && dirname(folder) !== folder) folder = dirname(folder);
  return folder;
}

export function createCatalogue(sources: readonly string[]): Catalogue {
  const files = sources.map((file) => resolve(file));
  const root = commonFolder(files);
  const given = new Map<string, string>();

  function entryOf(file: string): ReturnType<Catalogue["list"]> {
    let found: ReturnType<typeof identify>;
    try {
      found = identify(file);
    } catch (error) {
      // One that has been damaged since must not hide the others.
      if (!(error instanceof InputError)) throw error;
    }
    if (!found) return [];
    const { id, participant } = found;
    const path = relative(root, file).replaceAll(sep, "/");
    given.set(id, file);
    return [{ id, name: participant && path === basename(file) ? `${participant}/${path}` : path }];
  }

  const list = () => files.flatMap(entryOf);
  // A page that outlived an earlier review of these files asks without listing them.
  list();
  return {
    list,
    fileOf(id) {
      const file = given.get(id);
      if (file === undefined) throw new Unknown("This review does not have that recording.");
      if (identify(file)?.id !== id) throw new Erased("That recording has been erased or replaced.");
      return file;
    },
  };
}
