import type { ModelOutput, ToolSpec } from "../../contracts/language-model.ts";
import { isNumeric, type JsonSchema } from "../../contracts/schema.ts";
import type { Args, Call } from "../../core/tool.ts";
import { literal, plainSchema, SAY, unitsOf } from "./notation.ts";
import { END, type Writer } from "./writer.ts";

/** A value, and the text that is still to close it. That is left to the next choice, whose token often includes it. */
interface Written {
  value: unknown;
  closing: string;
}

/** At lower odds against a remark, the person is asked before anything moves. */
const SURE = 4;
/** A trained model is quick to refuse chores with heat or water. */
const REFUSAL = { name: "refuse", margin: -3 };
const MOST_CALLS = 12;
const MOST_ITEMS = 16;
const MOST_TOKENS = { restatement: 32, number: 8, string: 48, speech: 64 };
/** A spoken reply ends after two sentences. */
const END_OF_SPEECH = /["\n]|(?<=\p{L}{2}[.!?] .*\p{L}{2}[.!?]) /u;

const joined = async (pieces: AsyncIterable<string>): Promise<string> =>
  (await Array.fromAsync(pieces)).join("");

async function writeNumber(writer: Writer, name: string): Promise<number> {
  const text = await joined(writer.write(/[^\d.e-]/, MOST_TOKENS.number));
  const value = text ? Number.parseFloat(text) || 0 : await writer.choose([..."0123456789"]);
  const units = unitsOf(name);
  const unit = units.length > 0 && units[await writer.choose(units.map((one) => one.unit))];
  return unit ? Number((value * unit.factor).toPrecision(6)) : value;
}

/** `lead` is the text before the value, which is not yet written. */
async function writeValue(writer: Writer, lead: string, name: string, given: JsonSchema): Promise<Written> {
  const schema = plainSchema(given);
  const options = schema.enum ?? (schema.type === "boolean" ? [true, false] : undefined);
  if (options) {
    const value = options[await writer.choose(options.map((one) => lead + literal(one).replace(/"$/, "")))];
    return { value, closing: typeof value === "string" ? '"' : "" };
  }
  if (isNumeric(schema)) {
    const mayBeNegative = (schema.minimum ?? schema.exclusiveMinimum ?? -1) < 0;
    const isNegative = (await writer.choose(mayBeNegative ? [lead, `${lead}-`] : [lead])) === 1;
    const value = await writeNumber(writer, name);
    return { value: isNegative ? -value : value, closing: "" };
  }
  if (schema.type === "array") {
    const items = plainSchema(schema.items ?? {});
    const start = writer.text;
    const opening = `${lead}[${items.type === "string" || !items.type ? '"' : ""}`;
    const isEmpty = (await writer.choose([opening, `${lead}[]`, `${lead}[])`])) > 0;
    writer.rewind(start);
    if (isEmpty) return { value: [], closing: `${lead}[]` };
    const value: unknown[] = [];
    for (let before = `${lead}[`; ; ) {
      const item = await writeValue(writer, before, name, items);
      const mark = writer.text;
      const isFull = value.push(item.value) >= (schema.maxItems ?? MOST_ITEMS);
      const goesOn =
        !isFull && (await writer.choose([`${item.closing},`, `${item.closing}]`, `${item.closing}])`])) === 0;
      writer.rewind(mark);
      if (!goesOn) return { value, closing: `${item.closing}]` };
      before = `${item.closing}, `;
    }
  }
  if (schema.type === "object") {
    const { args, closing } = await writeFields(writer, `${lead}dict(`, schema, [")"]);
    return { value: args, closing };
  }
  writer.force(`${lead}"`);
  return { value: (await joined(writer.write(/["\n]/, MOST_TOKENS.string))).trim(), closing: '"' };
}

/** Whether the model would rather write `tool` than a string here. */
async function prefers(writer: Writer, tool: ToolSpec): Promise<boolean> {
  const mark = writer.text;
  const chosen = await writer.choose(['="', `=${tool.name}`]);
  writer.rewind(mark);
  return chosen === 1;
}

/**
 * Writes `name=value` pairs until the model chooses one of `endings`, which it may once none that is required is
 * missing. One of `fillers` may stand in place of a value, and is given back as `inner`.
 */
async function writeFields(
  writer: Writer,
  lead: string,
  schema: JsonSchema,
  endings: readonly string[],
  fillers: readonly ToolSpec[] = [],
): Promise<{ args: Args; inner?: Call; ending: number; closing: string }> {
  const { properties = {}, required = [] } = schema;
  const args: Args = {};
  const written = new Set<string>();
  let inner: Call | undefined;
  for (let closing = lead; ; ) {
    const unwritten = Object.keys(properties).filter((name) => !written.has(name));
    // Where the first argument is required, choosing it would only cost a step.
    const left =
      written.size === 0 && required.includes(unwritten[0] ?? "") ? unwritten.slice(0, 1) : unwritten;
    const before = closing === lead ? closing : `${closing}, `;
    const mayEnd = required.every((name) => written.has(name));
    const mark = writer.text;
    const chosen = await writer.choose([
      ...left.map((name) => before + name),
      ...(mayEnd ? endings.map((ending) => closing + ending) : []),
    ]);
    const name = left[chosen];
    if (name === undefined) {
      writer.rewind(mark);
      return { args, inner, ending: chosen - left.length, closing: closing + endings[chosen - left.length] };
    }
    written.add(name);
    const { pattern = "", refers } = properties[name] ?? {};
    const filler = refers && fillers.find(({ fills }) => fills === name);
    if (filler && (await prefers(writer, filler))) {
      const set = await writeFields(writer, `=${filler.name}(`, filler.parameters, [")", "))", "),"]);
      inner = { tool: filler.name, args: set.args };
      args[name] = filler.name;
      closing = set.closing.replace(/\)[),]$/, ")");
      continue;
    }
    const field = await writeValue(writer, "=", name, properties[name] ?? {});
    const fits = new RegExp(pattern, pattern.includes("\\p{") ? "u" : "").test(String(field.value));
    if (!required.includes(name) && !fits) {
      // What the model meant to say belongs in another argument, if in any.
      writer.rewind(mark);
      continue;
    }
    if (field.value !== "" || required.includes(name)) args[name] = field.value;
    closing = field.closing;
  }
}

async function* writeSpeech(writer: Writer): AsyncGenerator<ModelOutput> {
  writer.force('("');
  let gap = "";
  for await (const piece of writer.write(END_OF_SPEECH, MOST_TOKENS.speech)) {
    const text = gap ? piece.trimStart() : piece;
    // Waiting for the next token, only to see the space in it, would hold up the clause.
    gap = /\p{Ll}{3}[.,]$|[!?]$/u.test(writer.text) ? " " : "";
    yield { type: "text", text: text + gap };
  }
}

/** Calls under their tools' schemas, or else words. Words end the reply, so nothing is said of a call's outcome. */
export async function* writeCalls(
  writer: Writer,
  tools: readonly ToolSpec[],
  maySpeak: boolean,
  isTrained = false,
): AsyncGenerator<ModelOutput> {
  const made = new Set<string>();
  const called = new Set<string>();
  let last = "";
  for (let count = 0; count < MOST_CALLS; count++) {
    const open = tools
      .filter(({ follows, fills }) => !fills && (!follows || called.has(follows)))
      .sort((a, b) => Number(b.name === REFUSAL.name) - Number(a.name === REFUSAL.name));
    const margin = isTrained && open[0]?.name === REFUSAL.name ? REFUSAL.margin : 0;
    const names = [...open.map(({ name }) => name), ...(maySpeak && count === 0 ? [SAY] : [])];
    const tool = open[await writer.choose(names, { margin })];
    if (!tool) {
      yield { type: "talk", isQuestion: writer.text.startsWith("question") };
      return yield* writeSpeech(writer);
    }
    const endings = tool.leads ? [")\n"] : [")\n", `)${END}`];
    const fillers = tool.travels && !tool.leads ? tools : [];
    const { args, inner, ending, closing } = await writeFields(
      writer,
      "(",
      tool.parameters,
      endings,
      fillers,
    );
    const key = JSON.stringify([tool.name, args, inner]);
    // A small model that has begun to repeat itself never stops.
    if (key === last || (made.has(key) && !tool.travels)) return;
    made.add(key);
    called.add(tool.name);
    last = key;
    if (inner) yield { type: "call", ...inner };
    yield { type: "call", tool: tool.name, args };
    if (ending === 1) return;
    writer.force(closing);
  }
}

/**
 * The model first says what kind of turn it is, and only a request may move the robot. One that was not trained for
 * the job then `restates` a request in plain words, which is most of what makes it right.
 */
export async function* writeReply(
  writer: Writer,
  tools: readonly ToolSpec[],
  restates: boolean,
): AsyncGenerator<ModelOutput> {
  let odds: number[] = [];
  const isRequest =
    (await writer.choose(["request", "question\n", "remark\n"], { onOdds: (given) => (odds = given) })) === 0;
  if (isRequest) {
    const [request = 1, , remark = 0] = odds;
    yield { type: "request", isUnsure: request < SURE * remark };
    writer.force(":");
    if (restates) await joined(writer.write(/\n/, MOST_TOKENS.restatement));
    writer.force("\n");
  }
  const open = tools.filter(({ travels, clarifies, answers }) =>
    isRequest ? !answers : !travels && !clarifies,
  );
  yield* writeCalls(writer, open, true, !restates);
}
