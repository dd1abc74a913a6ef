import type { CallRecord } from "../contracts/brain.ts";
import type { Tool } from "../core/tool.ts";

/**
 * What to say about calls that all succeeded, from their own reports. It is undefined if one gave a value
 * that only a language model can put into words.
 */
export function reportOf(
  calls: readonly CallRecord[],
  tools: readonly Tool[],
  name: (id: string) => string,
): string | undefined {
  const lines: string[] = [];
  for (const [index, { tool: toolName, args, outcome }] of calls.entries()) {
    const tool = tools.find((candidate) => candidate.name === toolName);
    const value = outcome?.status === "succeeded" ? outcome.value : undefined;
    // The steps on the way were announced, and seen to happen; only the last needs its ending said.
    const isStep = index < calls.length - 1 && tool?.intent !== undefined;
    if (tool?.report) lines.push((!isStep && tool.report(value, tool.input.parse(args), name)) || "");
    else if (typeof value === "string") lines.push(value);
    else if (value !== undefined && !tool?.intent) return undefined;
  }
  return lines.filter(Boolean).join(" ");
}

/** The marks of JSON, markup, a pattern, a path or an exception, which a tool may pass on from a service. */
const MACHINE_TEXT =
  /[\\{}^<>|`]|(?:^|[\s'"(])[~.]{0,2}\/\w|\b\w+(?:Error|Exception)\b|\bE[A-Z]{4,}:|\berror -?\d/;

/** Whether the reason for a failure is fit to be said aloud. */
export const isSayable = ({ reason, technical }: { reason: string; technical?: boolean }): boolean =>
  !technical && !MACHINE_TEXT.test(reason);
