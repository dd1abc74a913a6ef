import type { CodePrompt } from "../../contracts/language.ts";
import type { Briefing } from "../../contracts/language-model.ts";
import { type JsonSchema, schemaOf } from "../../contracts/schema.ts";
import type { Tool } from "../../core/tool.ts";

export const SAY = "say";

function typeOf(schema: JsonSchema): string {
  if (schema.enum || schema.const !== undefined)
    return (schema.enum ?? [schema.const]).map((option) => JSON.stringify(option)).join(" | ");
  if (schema.anyOf) return schema.anyOf.map(typeOf).join(" | ");
  if (schema.type === "array") return `Array<${typeOf(schema.items ?? {})}>`;
  if (schema.type !== "object")
    return schema.type === "integer" ? "number" : String(schema.type ?? "unknown");
  const fields = Object.entries(schema.properties ?? {}).map(
    ([name, field]) => `${name}${schema.required?.includes(name) ? "" : "?"}: ${typeOf(field)}`,
  );
  return `{${fields.join(", ")}}`;
}

/** The six parts in their order, with the tools' signatures in place of `{tools}`. */
export function promptFor(
  { setup, input, reasoning, api, examples, output }: CodePrompt,
  tools: readonly Tool[],
): string {
  const signatures = tools.map((tool) => {
    const member = /^[A-Za-z_]\w*$/.test(tool.name) ? `.${tool.name}` : `[${JSON.stringify(tool.name)}]`;
    return `await robot${member}(${typeOf(schemaOf(tool))}) // ${tool.description}`;
  });
  const parts = [
    setup,
    input,
    reasoning,
    api.replace("{tools}", () => signatures.join("\n")),
    examples,
    output,
  ];
  return parts
    .map((part) => part.trim())
    .filter(Boolean)
    .join("\n\n");
}

/**
 * For the embedded model, which learns far more from examples that come as turns. Each example is a paragraph whose
 * last line in quotes ends the person's part. One that is written otherwise stays in the prompt.
 */
export function lessonFor(parts: CodePrompt, tools: readonly Tool[]): Pick<Briefing, "persona" | "samples"> {
  const paragraphs = parts.examples.split(/(?<=```)\s*\n\n/).map((text) => ({
    text,
    turn: /^([\s\S]*^".*")\n([\s\S]*```)\s*$/m.exec(text),
  }));
  const examples = paragraphs.flatMap(({ text, turn }) => (turn ? [] : text)).join("\n\n");
  const isPossible = (reply: string): boolean =>
    [...reply.matchAll(/robot\.(\w+)\(/g)].every(
      ([, name]) => name === SAY || tools.some((tool) => tool.name === name),
    );
  return {
    persona: promptFor({ ...parts, examples }, tools),
    samples: paragraphs.flatMap(({ turn }) => {
      const [, asked = "", reply = ""] = turn ?? [];
      return turn && isPossible(reply) ? [[asked, reply] as const] : [];
    }),
  };
}

/** The last fenced block of a reply. The thinking before it is neither run nor spoken. */
export function programIn(reply: string): string | undefined {
  return [...reply.matchAll(/```\w*[ \t]*\r?\n([\s\S]*?)```/g)].at(-1)?.[1];
}
