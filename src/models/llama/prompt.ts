import type { CallRecord, Message } from "../../contracts/brain.ts";
import {
  type Briefing,
  type ModelRequest,
  notesIn,
  SCENE_LINE,
  type ToolSpec,
} from "../../contracts/language-model.ts";
import { PERSON } from "../../contracts/world.ts";
import { excerpt } from "../../language/excerpt.ts";
import { wordsOf } from "../../language/text.ts";
import { callText, hintAt, SAY, signatureOf, speechText } from "./notation.ts";

export interface ChatLine {
  role: "system" | "user" | "assistant";
  text: string;
}

/** The history starts afresh after this many turns. It moves in jumps, so that its cache mostly holds. */
const MOST_TURNS = 10;
const JUMP = 5;
const LONGEST_RESULT = 600;
const LONGEST_SPEECH = 240;
/** A scene's line begins with a name. A word that more lines have there is an article or a verb. */
const NAME_WORDS = 3;
const MOST_ALIKE = 3;

const system = (text: string): ChatLine => ({ role: "system", text });
const user = (text: string): ChatLine => ({ role: "user", text });
const assistant = (text: string): ChatLine => ({ role: "assistant", text });
const backwards = (text: string): string => text.split(" ").reverse().join(" ");
const toolsIn = (reply: string): string[] =>
  [...reply.matchAll(/(?:^|=)(\w+)\(/gm)].map(([, name = ""]) => name);

/** For a model that was trained for the job. */
export const withoutTurns = ({ lesson, ...rest }: Briefing): Briefing => ({
  ...rest,
  lesson: lesson && { ...lesson, turns: [] },
});

/**
 * What never changes in a session. The lesson comes first, since robots share it and its cache, and then the
 * persona and the tools that the lesson does not use, with those of the user's own last.
 */
export function openingOf({ persona, tools, lesson, samples = [] }: Briefing, isBrief = false): ChatLine[] {
  const pairs = (turns: NonNullable<Briefing["samples"]>): ChatLine[] =>
    turns.flatMap(([asked, answer]) => [user(asked), assistant(answer.trim())]);
  if (!lesson) return [system(persona), ...pairs(samples)];
  const list = (some: ToolSpec[]): string => some.map((tool) => signatureOf(tool, isBrief)).join("\n");
  const plain = tools.map(({ example: _, ...tool }) => tool);
  if (lesson.turns.length === 0) return [system(`${lesson.rules}\n${list(plain)}`), system(persona)];

  const has = (name: string): boolean => name === SAY || tools.some((tool) => tool.name === name);
  // A turn that hints at a tool may make it up, to show how any tool is used.
  const lacking = new Set<string>();
  const turns = lesson.turns.flatMap(([asked, reply]): [string, string][] => {
    const [missing] = toolsIn(reply).filter((name) => !has(name) && !asked.includes(hintAt([name])));
    if (missing === undefined) return [[asked, reply]];
    // The first request for each tool that this robot lacks teaches it to say so, and not to make do with another.
    const isFirst =
      reply.startsWith("request") && !asked.startsWith("(") && !lacking.has(missing) && has("unable");
    lacking.add(missing);
    return isFirst ? [[asked, `${reply.split("\n")[0]}\nunable()`]] : [];
  });
  const taught = new Set(turns.flatMap(([, reply]) => toolsIn(reply)));
  const first = plain.filter(({ name }) => taught.has(name));
  const others = tools
    .filter(({ name }) => !taught.has(name))
    .sort((a, b) => Number(!a.example) - Number(!b.example));
  return [
    system(`${lesson.rules}\n\n${list(first)}\n\n${lesson.scene}`),
    ...pairs(turns),
    system(`${persona}\n${list(others)}\n\n${lesson.arrival}`),
  ];
}

/** The lines of context that are about things and places, by id, and those about one place together. */
export function sceneIn(context: readonly string[]): Map<string, string> {
  const entries = context
    .flatMap((text) => text.split("\n"))
    // A room has only its name, which the lines about its furniture have too.
    .filter((line) => SCENE_LINE.test(line) && line.endsWith("."))
    .map((line): [string, string] => [line.split(" ")[0] ?? "", line.replace(SCENE_LINE, "")]);
  return new Map(entries.sort(([, a], [, b]) => backwards(a).localeCompare(backwards(b))));
}

function outcomeOf({ outcome, question }: CallRecord): string {
  if (!outcome) return "running";
  if (outcome.status === "cancelled") return "stopped";
  if (outcome.status !== "succeeded")
    return question ? "unclear" : `failed: ${outcome.detail ?? outcome.reason}`;
  return "done";
}

/** A call as the model writes it: in its schema's order, and with no target for what goes to the person. */
function asWritten({ tool, args }: CallRecord, tools: readonly ToolSpec[]): string {
  const order = Object.keys(tools.find(({ name }) => name === tool)?.parameters.properties ?? args);
  const given = order.filter((arg) => arg in args && !(tool === "fetch" && args[arg] === PERSON));
  return callText({ tool, args: Object.fromEntries(given.map((arg) => [arg, args[arg]])) });
}

/** Each turn as the model would have answered it, with what came of its calls. */
function linesOf(history: readonly Message[], tools: readonly ToolSpec[]): ChatLine[] {
  const turns: Message[][] = [];
  for (const message of history) {
    if (message.role === "person" || message.role === "note" || turns.length === 0) turns.push([]);
    turns.at(-1)?.push(message);
  }
  const from = Math.max(0, Math.ceil((turns.length - MOST_TURNS) / JUMP)) * JUMP;
  return turns.slice(from).flatMap((turn) => {
    const [first] = turn;
    const asked = first?.role === "person" ? first.text : `(${first?.role === "note" ? first.text : "…"})`;
    const calls = turn.flatMap((message) => (message.role === "calls" ? message.calls : []));
    const said = turn.flatMap((message) => (message.role === "robot" ? message.text : []));
    const isRequest = calls.some(({ tool }) => tools.find(({ name }) => name === tool)?.travels);
    const kind = isRequest ? "request:" : calls.length > 0 || asked.endsWith("?") ? "question" : "remark";
    const lines = calls.map((call) => `${asWritten(call, tools)} # ${outcomeOf(call)}`);
    const speech = excerpt((isRequest ? said.slice(-1) : said).join(" "), LONGEST_SPEECH);
    const isPlain = isRequest && calls.every(({ outcome }) => !outcome || outcome.status === "succeeded");
    if (speech && !isPlain) lines.push(speechText(speech));
    return [user(asked), ...(lines.length > 0 ? [assistant([kind, ...lines].join("\n"))] : [])];
  });
}

/** The changes since the scene was told, to things that the turn names. The model would take any other for its "it". */
function changesIn({ context, text = "" }: ModelRequest, scene: readonly string[]): string[] {
  const lines = [...sceneIn(context).values()];
  if (scene.length === 0) return lines;
  const said = wordsOf(text);
  const names = lines.map((line) => wordsOf(line).slice(0, NAME_WORDS));
  const isTelling = (word: string): boolean =>
    said.includes(word) && names.filter((name) => name.includes(word)).length <= MOST_ALIKE;
  return lines.filter((line, at) => !scene.includes(line) && names[at]?.some(isTelling));
}

/** What follows the scene: the history, and then the changes and notes, before the turn's words. */
export function endingOf(request: ModelRequest, scene: readonly string[]): ChatLine[] {
  const { briefing, history, context, text } = request;
  const changes = changesIn(request, scene);
  const facts = [...changes, ...notesIn(context)].join(" ");
  if (!briefing.lesson) {
    const talk = history.flatMap((one) =>
      one.role === "calls" ? [] : (one.role === "robot" ? assistant : user)(one.text),
    );
    return [...talk, user([facts, text].filter(Boolean).join("\n"))];
  }
  const lines = linesOf(history, briefing.tools);
  if (text !== undefined) return [...lines, user(facts ? `(${facts})\n${text}` : text)];
  if (history.at(-1)?.role === "note") return lines;
  const results = (history.findLast((message) => message.role === "calls")?.calls ?? []).flatMap(
    ({ tool, outcome }) =>
      outcome?.status === "succeeded"
        ? `${tool} gave ${excerpt(JSON.stringify(outcome.value) ?? "", LONGEST_RESULT)}`
        : [],
  );
  const asked = history.findLast((message) => message.role === "person" || message.role === "note")?.text;
  return [...lines, user(`${results.length > 0 ? `(${results.join(" ")})\n` : ""}${asked ?? ""}`)];
}
