import { z } from "zod";
import type { Args, Tool } from "../../core/tool.ts";

/* A robot's own methods, topics and services become tools by being listed. A model fills only their arguments. */

const about = { description: z.string().max(300).optional() };
const bounds = {
  min: z.number({ error: "A number needs a min and a max, so that no model can ask for just any." }),
  max: z.number({ error: "A number needs a min and a max, so that no model can ask for just any." }),
};

const ARGUMENT = z.discriminatedUnion("type", [
  z.strictObject({ type: z.enum(["number", "integer"]), ...bounds, ...about }),
  z.strictObject({ type: z.literal("text"), ...about }),
  z.strictObject({ type: z.literal("boolean"), ...about }),
  z.strictObject({ type: z.literal("choice"), of: z.array(z.string()).min(1).max(200), ...about }),
]);

export const LISTED_NAME = z.string().regex(/^[A-Za-z][\w-]{0,63}$/, "must be one word, such as open_door");

/** What every listed tool has. Each kind of body adds what it calls. */
export const LISTED = {
  name: LISTED_NAME,
  description: z.string().min(1).max(500),
  args: z.record(LISTED_NAME, ARGUMENT).default({}),
  /** Left out, it counts as motion, which a halt refuses. */
  claims: z.array(LISTED_NAME).optional(),
  examples: z.array(z.string().max(200)).max(50).optional(),
  /** Said as it starts. {arg} stands for an argument. */
  intent: z.string().max(300).optional(),
};

export type Listed = z.output<z.ZodObject<typeof LISTED>>;

const LONGEST_TEXT = 2000;
const SLOT = /\{([A-Za-z][\w-]*)\}/g;

function schemaFor(argument: z.output<typeof ARGUMENT>): z.ZodType {
  if (argument.type === "text") return z.string().max(LONGEST_TEXT);
  if (argument.type === "boolean") return z.boolean();
  if (argument.type === "choice") return z.enum(argument.of);
  return (argument.type === "integer" ? z.int() : z.number()).min(argument.min).max(argument.max);
}

/** The template with each "{arg}" replaced. One that is a whole string keeps the argument's type. */
export function filled(template: unknown, args: Args): unknown {
  if (Array.isArray(template)) return template.map((item) => filled(item, args));
  if (typeof template === "object" && template !== null)
    return Object.fromEntries(Object.entries(template).map(([key, value]) => [key, filled(value, args)]));
  if (typeof template !== "string") return template;
  const whole = template.slice(1, -1);
  if (template === `{${whole}}` && Object.hasOwn(args, whole)) return args[whole];
  return template.replace(SLOT, (slot, name: string) =>
    Object.hasOwn(args, name) ? String(args[name]) : slot,
  );
}

/** For `superRefine`: a slot of the template that no argument fills. */
export function checkSlots({ args, intent }: Listed, template: unknown, context: z.RefinementCtx): void {
  for (const [, name = ""] of JSON.stringify([template, intent]).matchAll(SLOT))
    if (!Object.hasOwn(args, name))
      context.addIssue({ code: "custom", message: `{${name}} is not an argument. Add it under args.` });
}

export function listedTool(listed: Listed, run: Tool["run"]): Tool {
  const { name, description, examples, intent, claims = [name] } = listed;
  const fields = Object.entries(listed.args).map(([key, argument]) => {
    const schema = schemaFor(argument);
    return [key, argument.description ? schema.describe(argument.description) : schema];
  });
  return {
    name,
    description,
    claims,
    examples,
    run,
    input: z.strictObject(Object.fromEntries(fields)),
    intent: intent === undefined ? undefined : (args) => String(filled(intent, args)),
  };
}
