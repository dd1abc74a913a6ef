import { z } from "zod";
import { isRecord } from "../../core/records.ts";
import type { Args } from "../../core/tool.ts";
import { excerpt } from "../../language/excerpt.ts";

type Table = Record<string, unknown>;

const MOST_DEPTH = 6;
/** References can make a short schema enormous. */
const MOST_NODES = 300;
const MOST_CHOICES = 100;
const LONGEST_DESCRIPTION = 300;

const tableOf = (value: unknown): Table => (isRecord(value) ? value : {});
const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

/**
 * The part of a server's JSON Schema that every brain can read. The server checks the rest itself.
 * Zod's own converter would run the server's regular expressions here, and keep references that providers refuse.
 */
export function inputOf(root: unknown): z.ZodType<Args> {
  let nodes = 0;

  function resolved(given: unknown): Table {
    const { $ref, ...own } = tableOf(given);
    const [start, ...path] = typeof $ref === "string" ? $ref.split("/") : [];
    const target = start === "#" ? path.reduce((at, key) => tableOf(at)[key], root) : undefined;
    return { ...tableOf(target), ...own };
  }

  function objectOf({ properties, required }: Table, depth: number): z.ZodType<Args> {
    const fields = Object.entries(tableOf(properties)).flatMap(([name, field]) => {
      if (nodes >= MOST_NODES) return [];
      const type = typeOf(field, depth + 1);
      return [[name, listOf(required).includes(name) ? type : type.optional()]];
    });
    return z.looseObject(Object.fromEntries(fields));
  }

  function shapeOf(schema: Table, depth: number): z.ZodType {
    const choices = "const" in schema ? [schema.const] : listOf(schema.enum);
    if (
      choices.length > 0 &&
      choices.length <= MOST_CHOICES &&
      choices.every((one) => typeof one === "string")
    )
      return z.enum(choices);
    const kinds = [
      ...listOf(schema.anyOf ?? schema.oneOf),
      ...listOf(schema.type).map((type) => ({ ...schema, type })),
    ].filter((kind) => tableOf(kind).type !== "null");
    if (kinds.length === 1) return typeOf(kinds[0], depth + 1);
    if (kinds.length > 1) return z.unknown();
    if (schema.type === "string") return z.string();
    if (schema.type === "boolean") return z.boolean();
    if (schema.type === "array") return z.array(typeOf(schema.items, depth + 1));
    if (schema.type === "object") return objectOf(schema, depth);
    if (schema.type !== "number" && schema.type !== "integer") return z.unknown();
    const { minimum, maximum } = schema;
    const number = schema.type === "integer" ? z.int() : z.number();
    const bounded = typeof minimum === "number" ? number.min(minimum) : number;
    return typeof maximum === "number" ? bounded.max(maximum) : bounded;
  }

  function typeOf(given: unknown, depth: number): z.ZodType {
    if (++nodes > MOST_NODES || depth > MOST_DEPTH) return z.unknown();
    const schema = resolved(given);
    const { description } = schema;
    const shape = shapeOf(schema, depth);
    return typeof description === "string"
      ? shape.describe(excerpt(description, LONGEST_DESCRIPTION))
      : shape;
  }

  return objectOf(resolved(root), 0);
}
