import { pathToFileURL } from "node:url";
import type { Robot } from "../bodies/kit/define.ts";
import { InputError, messageOf } from "../core/errors.ts";
import type { Body, Part } from "../core/part.ts";
import type { Tool } from "../core/tool.ts";

/** What a user's own file adds to a session. */
export type Addition = Tool | Part | Body | Robot;

export const isTool = (addition: Addition): addition is Tool => "run" in addition;
export const isBody = (addition: Addition): addition is Body | Robot =>
  "halt" in addition || "connectDriver" in addition;

function problemWith(value: Partial<Tool> | undefined): string | undefined {
  if (typeof value !== "object" || typeof value?.name !== "string") return "is not a tool, a part or a robot";
  if (!("run" in value)) return undefined;
  if (!/^[\w-]{1,64}$/.test(value.name)) return "is a tool whose name is not only letters, digits, _ and -";
  if (typeof value.input?.safeParse !== "function") return "is a tool with no zod schema as its input";
  return Array.isArray(value.claims) ? undefined : "is a tool with no list of claims";
}

/** The default export of each file: a tool, a part or a robot, or a list of them. */
export async function loadModules(files: readonly string[]): Promise<Addition[]> {
  const additions: Addition[] = [];
  for (const file of files) {
    const module = await import(pathToFileURL(file).href).catch((error) => {
      throw new InputError(
        `${file} could not be loaded: ${messageOf(error)}. Mend it, or take it out of "modules".`,
      );
    });
    const exported = [module.default].flat();
    const problem = exported.map(problemWith).find(Boolean);
    if (problem) throw new InputError(`The default export of ${file} ${problem}. See docs/library.md.`);
    additions.push(...exported);
  }
  return additions;
}
