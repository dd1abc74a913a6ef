import type { Language } from "../../contracts/language.ts";
import type { Briefing, ToolSpec } from "../../contracts/language-model.ts";
import { schemaOf } from "../../contracts/schema.ts";
import { type Tool, travels } from "../../core/tool.ts";
import { patternsOf } from "../examples.ts";

const spec = (name: string, description: string, properties = {}, required: string[] = []): ToolSpec => ({
  name,
  description,
  parameters: { type: "object", properties, required },
});

const SET = {
  kind: { type: "string" },
  at: { type: "string" },
  is: { enum: ["on", "off", "open", "closed"] },
  except: { type: "array", items: { type: "string" }, maxItems: 3 },
};

const CONDITION = {
  object: { type: "string" },
  is: { type: "string", refers: "text", description: "on, off, open, closed, empty or a place" },
};

/** Calls that the agent answers itself. */
const VERDICTS = [
  { ...spec("list", "Say which things of a kind there are, how many and where", SET), answers: true },
  {
    ...spec(
      "ask",
      "Ask one short question, if it is unclear what is wanted",
      { question: { type: "string" } },
      ["question"],
    ),
    clarifies: true,
  },
  spec("look_up", "The answer is a fact about this place or its people that the robot has not been told"),
  spec("unable", "The request is a task that none of the tools can do"),
  spec("cancel", "The person no longer wants what the robot is doing"),
  spec("refuse", "The request would hurt someone, or damage or endanger something"),
];

/** Calls that bear on those after them. Code evaluates them, since a model misreads states and drops an "except". */
const QUALIFIERS = [
  {
    ...spec(
      "everything",
      "The next call is made for all things, or all of a kind or at a place, with exceptions",
      SET,
    ),
    fills: "object",
  },
  spec("only_if", "The calls that follow are made only if this holds now", CONDITION, ["object", "is"]),
  spec("unless", "The calls that follow are made only if this does not hold", CONDITION, ["object", "is"]),
  { ...spec("otherwise", "The calls that follow are made only if it does not hold"), follows: "only_if" },
].map((tool) => ({ ...tool, travels: true, leads: true }));

export function briefingFor(tools: readonly Tool[], language: Language, persona?: string): Briefing {
  const { instructions, words } = language.conversation;
  const specOf = (tool: Tool): ToolSpec => ({
    name: tool.name,
    description: tool.description,
    parameters: schemaOf(tool),
    travels: travels(tool.claims),
    example: patternsOf([tool], words.numbers)[0]?.say,
  });
  const own = [...(tools.some(({ claims }) => travels(claims)) ? QUALIFIERS : []), ...VERDICTS];
  const all = [...own.filter(({ name }) => !tools.some((tool) => tool.name === name)), ...tools.map(specOf)];
  return {
    persona: persona ?? instructions.persona,
    toolRules: instructions.tools,
    tools: all,
    lesson: language.agent.lesson,
  };
}
