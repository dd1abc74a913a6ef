import type { ToolSpec } from "../../contracts/language-model.ts";
import type { JsonSchema } from "../../contracts/schema.ts";
import type { Call } from "../../core/tool.ts";

// Calls are written as in Python, which small models know better than JSON and which takes half the tokens.

/** The call by which the model speaks. */
export const SAY = "say";
const LONGEST_DESCRIPTION = 160;
/** An argument's name gives its unit, as in `distanceM`. The model copies the person's unit, and does no arithmetic. */
const UNITS: [name: RegExp, factors: Record<string, number>][] = [
  [
    /\p{Ll}M$/u,
    {
      "m meters metres meter metre": 1,
      "cm centimeters centimetres": 0.01,
      "mm millimeters millimetres": 0.001,
      "inches inch": 0.0254,
      "feet foot ft": 0.3048,
      "yards yard": 0.9144,
    },
  ],
  [/\p{Ll}Minutes$/u, { "minutes minute": 1, "seconds second": 1 / 60, "hours hour": 60, "days day": 1440 }],
];

/** The units that an argument may have, its own first. */
export function unitsOf(name: string): { unit: string; factor: number }[] {
  const factors = UNITS.find(([pattern]) => pattern.test(name))?.[1] ?? {};
  return Object.entries(factors).flatMap(([units, factor]) =>
    units.split(" ").map((unit) => ({ unit: ` ${unit}`, factor })),
  );
}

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
    .map(([name, value]) => `${name}=${literal(value)}${unitsOf(name)[0]?.unit ?? ""}`)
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
