import { z } from "zod";
import type { Animation } from "../../contracts/body.ts";
import { defineTool, type Tool, type ToolScope } from "../../core/tool.ts";

type Play = (signal: AbortSignal, scope: ToolScope) => Promise<void>;

/** The tool for the animations that a body has. */
export function animateTool(animations: Partial<Record<Animation, Play>>): Tool {
  return defineTool({
    name: "animate",
    description: "Make an expressive movement",
    input: z.strictObject({ name: z.enum(Object.keys(animations) as Animation[]) }),
    claims: ["arm", "head"],
    occasional: true,
    run: async ({ name }, scope) => animations[name]?.(scope.signal, scope),
  });
}
