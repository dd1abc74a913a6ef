import type { ToolSpec } from "../../contracts/language-model.ts";
import type { JsonSchema } from "../../contracts/schema.ts";
import type { Call } from "../../core/tool.ts";

// Calls are written as in Python, which small models know better than JSON and which takes half the tokens.

/** The call by which the model speaks. */
export const SAY = "say";
const LONGEST_DESCRIPTION = 160;

/** The schema without its "or null", and with a constant as the only choice. */
export function plainSchema(schema: JsonSchema): JsonSchema {
  const options = schema.anyOf?.filter(({ type }) => type !== "null") ?? [];
  if (options.length > 0 && options.every((one) => "const" in one))
    return { enum: options.map((one) => one.const) };
  if (options[0]) return plainSchema(options[0]);
  const type = [schema.type].flat().find((one) => one !== "null");
  return { ...schema, type, ...("const" in schema && { enum: [schema.const] }) };
}

export function literal(value: unknown): string {
  if (typeof value === "boolean") return value ? "True" : "False";
  if (Array.isArray(value)) return `[${value.map(literal).join(", ")}]`;
  return JSON.stringify(value) ?? "None";
}

export const callText = ({ tool, args }: Call): string =>
  `${tool}(${Object.entries(args)
    .map(([name, value]) => `${name}=${literal(value)}`)
    .join(", ")})`;

export const speechText = (text: string): string => `${SAY}("${text.replace(/["\s]+/g, " ").trim()}")`;

function typeOf(given: JsonSchema): string | undefined {
  const { type, enum: options, items } = plainSchema(given);
  if (options) return options.map(literal).join("|");
  if (type === "array") return `list[${typeOf(items ?? {}) ?? "str"}]`;
  return { number: "float", integer: "int", boolean: "bool", object: "dict" }[String(type)];
}

const oneLine = (text: string): string =>
  text
    .replace(/\s+/g, " ")
    .slice(0, LONGEST_DESCRIPTION)
    .replace(/[. ]+$/, "");

/** A line for the tool, and one for each argument that it explains. Those that name things need no explaining. */
export function signatureOf({ name, description, parameters, example }: ToolSpec, isBrief: boolean): string {
  const { properties = {}, required = [] } = parameters;
  const fields = Object.entries(properties);
  const args = fields.map(([arg, schema]) =>
    [`${arg}${required.includes(arg) ? "" : "?"}`, typeOf(schema)].filter(Boolean).join(": "),
  );
  const notes = fields.flatMap(([arg, { description, refers }]) =>
    description && !refers && !isBrief ? `\n  ${arg}: ${oneLine(description)}` : [],
  );
  return `${name}(${args.join(", ")}): ${oneLine(description)}${example && !isBrief ? `, as in "${example}"` : ""}${notes.join("")}`;
}

export const hintAt = (tools: readonly string[]): string => `Use ${tools.join(" or ")}?`;
