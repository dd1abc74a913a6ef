import type { ModelOutput, ModelRequest, ToolSpec } from "../../contracts/language-model.ts";
import { isNumeric, type JsonSchema } from "../../contracts/schema.ts";
import type { Args, Call } from "../../core/tool.ts";
import { literal, plainSchema, SAY } from "./notation.ts";
import { END, type Writer } from "./writer.ts";

/** A value, and the text that is still to close it. That is left to the next choice, whose token often includes it. */
interface Written {
  value: unknown;
  closing: string;
}

/** SmolLM3 takes most remarks about a chore for requests, but seldom at these odds. A request mostly gets them. */
const SURE = 13;
const MOST_CALLS = 12;
const MOST_ITEMS = 16;
const MOST_TOKENS = { restatement: 32, number: 8, string: 48, speech: 64 };
/** A spoken reply ends after two sentences. */
const END_OF_SPEECH = /["\n]|(?<=\p{L}{2}[.!?] .*\p{L}{2}[.!?]) /u;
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

const joined = async (pieces: AsyncIterable<string>): Promise<string> =>
  (await Array.fromAsync(pieces)).join("");

/** The units that an argument may have. Words that are `said` in metric ones leave only those. */
function unitsOf(name: string, said = ""): { unit: string; factor: number }[] {
  const factors = UNITS.find(([pattern]) => pattern.test(name))?.[1] ?? {};
  const all = Object.entries(factors).flatMap(([units, factor]) =>
    units.split(" ").map((unit) => ({ unit: ` ${unit}`, factor })),
  );
  // Figures are split off too, as in "50cm".
  const words = said.toLowerCase().split(/[^\p{L}']/u);
  const used = all.filter(({ unit }) => words.includes(unit.trim()));
  const isDecimal = ({ factor }: { factor: number }): boolean => Number.isInteger(Math.log10(factor));
  return /M$/.test(name) && used.length > 0 && used.every(isDecimal) ? all.filter(isDecimal) : all;
}

const scaled = (value: number, factor = 1): Written => ({
  value: Number((value * factor).toPrecision(6)),
  closing: "",
});

const restatementIn = ({ text }: Writer): string => /^request[^:\n]*:(.*)/.exec(text)?.[1] ?? "";

/** Whether an argument is an amount, and the request was restated with none. A time of day is no amount. */
function isUnstated(writer: Writer, name: string): boolean {
  const restatement = restatementIn(writer).replace(/\d+:\d+|\bat \d+\b(?!:| ?[%\p{L}])/gu, "");
  const units = unitsOf(name).map(({ unit }) => `${unit}\\b`);
  return units.length > 0 && restatement !== "" && !new RegExp(["\\d", ...units].join("|")).test(restatement);
}

async function writeNumber(writer: Writer, name: string): Promise<Written> {
  const units = unitsOf(name, writer.source);
  const restatement = restatementIn(writer);
  const stated = units.flatMap(({ unit, factor }) =>
    [...restatement.matchAll(new RegExp(`(\\d[\\d.,]*)${unit}\\b(?! and an? )`, "g"))].map((match) => ({
      match,
      factor,
    })),
  );
  // A small model may convert an amount that it has just restated, and keep the old unit.
  const [only, ...others] = stated;
  if (only && others.length === 0) {
    writer.force(only.match[0]);
    return scaled(Number(only.match[1]?.replace(/,(?=\d{3}\b)/g, "").replace(",", ".")), only.factor);
  }
  const text = await joined(writer.write(/[^\d.e-]/, MOST_TOKENS.number));
  const value = text ? Number.parseFloat(text) || 0 : await writer.choose([..."0123456789"]);
  if (units.length === 0) return { value, closing: "" };
  return scaled(value, units[await writer.choose(units.map(({ unit }) => unit))]?.factor);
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
    const { value, closing } = await writeNumber(writer, name);
    return { value: isNegative ? -Number(value) : value, closing };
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
    const unwritten = Object.keys(properties).filter(
      (name) => !written.has(name) && (required.includes(name) || !isUnstated(writer, name)),
    );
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
  first?: ToolSpec,
): AsyncGenerator<ModelOutput> {
  const made = new Set<string>();
  const called = new Set<string>();
  let last = "";
  for (let count = 0; count < MOST_CALLS; count++) {
    const open =
      first && count === 0
        ? [first]
        : tools.filter(({ follows, fills }) => !fills && (!follows || called.has(follows)));
    const names = [...open.map(({ name }) => name), ...(maySpeak && !first && count === 0 ? [SAY] : [])];
    const tool = open[await writer.choose(names)];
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
 * The model first says what kind of turn it is, and restates a request in plain words, which is most of what
 * makes a small model right. Only a request may move the robot.
 */
export async function* writeReply(
  writer: Writer,
  tools: readonly ToolSpec[],
  { about = [], firstStep, kind }: Pick<ModelRequest, "about" | "firstStep" | "kind"> = {},
): AsyncGenerator<ModelOutput> {
  let odds: number[] = [];
  if (kind === "remark") {
    writer.force("remark\n");
    return yield* writeCalls(writer, [], true);
  }
  if (kind) writer.force(kind);
  else if ((await writer.choose(["request", "question\n", "remark\n"], (given) => (odds = given))) > 0)
    return yield* writeCalls(
      writer,
      tools.filter(({ travels, clarifies }) => !travels && !clarifies),
      true,
    );
  writer.force(about.length > 0 ? ` (${about.join(", ")}):` : ":");
  const begun = firstStep ? ` ${firstStep}, then` : "";
  writer.force(begun);
  const text = (begun + (await joined(writer.write(/\n/, MOST_TOKENS.restatement)))).trim();
  const [request = 1, , remark = 0] = odds;
  yield { type: "restated", text, isUnsure: request < SURE * remark };
  writer.force("\n");
  const first = tools.find(({ cue }) => cue && new RegExp(cue).test(text));
  yield* writeCalls(
    writer,
    tools.filter(({ answers }) => !answers),
    true,
    first,
  );
}
