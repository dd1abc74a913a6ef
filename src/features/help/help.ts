import { z } from "zod";
import type { Language } from "../../contracts/language.ts";
import { defineTool, type Tool } from "../../core/tool.ts";
import { phrase } from "../../language/phrases.ts";

const LONGEST_REASON = 500;

/** It claims nothing and needs no argument, so neither the latch nor a schema can refuse it. `notify` reaches the terminal. */
export function helpTool(language: () => Language, notify: (text: string) => void): Tool {
  return defineTool({
    name: "call_for_help",
    description: "Somebody is hurt, ill or in danger, or asks for a person's help",
    input: z.object({ reason: z.string().meta({ refers: "text", description: "What is wrong" }).optional() }),
    claims: [],
    async run({ reason = "" }, { timeline }) {
      timeline.publish("help.called", { reason: reason.slice(0, LONGEST_REASON) }, { source: "help" });
      notify(phrase(language().later.phrases, "helpNotice"));
      return phrase(language().later.phrases, "helpCalled");
    },
  });
}
