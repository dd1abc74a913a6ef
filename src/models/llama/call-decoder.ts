import type { Args, Call } from "../../core/tool.ts";
import type { Briefing } from "../../vocabulary/language-model.ts";
import { isNumeric, numberAt } from "../../vocabulary/schema.ts";
import { wordList, wordsOf, writtenWords } from "../../vocabulary/text.ts";
import { type Field, fieldsOf, LAST_CALL, labelOf, NEXT_CALL, nameOf, TALK } from "./notation.ts";

/** Has the model choose which of these texts comes next, appends it, and gives its index. */
export type Choose = (options: readonly string[]) => Promise<number>;

interface Option {
  text: string;
  take(): void;
}

/** A value that is being written. `from` and `to` are set for one copied from the request's words. */
interface Value {
  field: Field;
  value: unknown;
  from?: number;
  to?: number;
}

const MOST_CALLS = 6;
const MOST_VALUES = 12;

function argsOf(values: readonly Value[]): Args {
  const args: Args = {};
  for (const { field, value } of values) {
    const key = field.path.at(-1) as string;
    let owner = args;
    for (const step of field.path.slice(0, -1)) {
      owner[step] ??= {};
      owner = owner[step] as Args;
    }
    owner[key] = field.repeats ? [...((owner[key] as unknown[]) ?? []), value] : value;
  }
  return args;
}

/**
 * Decodes calls in which every choice is one that the tool's schema allows. Text is copied from the
 * request and numbers are read from it, so the model can invent neither. It yields nothing for talk.
 */
export async function* decodeCalls(
  request: string,
  briefing: Briefing,
  mayTalk: boolean,
  choose: Choose,
): AsyncGenerator<Call> {
  const written = writtenWords(request);
  const words = wordsOf(request);
  const article = wordList(briefing.articles);
  /** Each word fills one argument at most, which also stops a small model from repeating a call. */
  const used = new Set<number>();

  async function pick(options: readonly Option[]): Promise<void> {
    const distinct = options.filter(
      (option, index) => options.findIndex(({ text }) => text === option.text) === index,
    );
    distinct[await choose(distinct.map(({ text }) => text))]?.take();
  }

  /** The ways in which a field's value can start. */
  function openings(field: Field): (Value & { text: string })[] {
    const { schema } = field;
    const options =
      schema.enum ??
      (schema.const !== undefined ? [schema.const] : schema.type === "boolean" ? [true, false] : undefined);
    if (options) return options.map((value) => ({ field, value, text: String(value) }));
    return words.flatMap((word, from): (Value & { text: string })[] => {
      if (used.has(from)) return [];
      if (!isNumeric(schema))
        return article.has(word) && from < words.length - 1
          ? []
          : [{ field, value: "", text: word, from, to: from + 1 }];
      const number = numberAt(words, from, briefing.numbers);
      const continues = from > 0 && (numberAt(words, from - 1, briefing.numbers)?.length ?? 0) > 1;
      return number && !continues
        ? [{ field, value: number.value, text: String(number.value), from, to: from + number.length }]
        : [];
    });
  }

  function settle(value: Value): void {
    const { from, to } = value;
    if (from === undefined || to === undefined) return;
    for (let index = from; index < to; index++) used.add(index);
    if (isNumeric(value.field.schema)) return;
    // The article tells "a cup" from "the cup", but only to what reads a reference.
    const start = value.field.schema.refers && article.has(words[from - 1]) ? from - 1 : from;
    value.value = written.slice(start, to).join(" ");
  }

  /** Writes one call's values, and tells whether another call follows. */
  async function fill(fields: readonly Field[], values: Value[]): Promise<boolean> {
    let more: boolean | undefined;
    while (more === undefined) {
      const last = values.at(-1);
      const options: Option[] = [];
      const nextWord =
        last?.to !== undefined && !isNumeric(last.field.schema) && !used.has(last.to) && words[last.to];
      if (last && nextWord)
        options.push({
          text: ` ${nextWord}`,
          take: () => settle(Object.assign(last, { to: (last.to ?? 0) + 1 })),
        });

      const start = last ? fields.indexOf(last.field) + Number(!last.field.repeats) : 0;
      const ahead = values.length < MOST_VALUES ? fields.slice(start) : [];
      const due = ahead.findIndex(
        (field) => field.required && field !== last?.field && openings(field).length > 0,
      );
      for (const field of due < 0 ? ahead : ahead.slice(0, due + 1)) {
        for (const value of openings(field)) {
          const text = `${labelOf(field, fields, !last)} ${value.text}`;
          options.push({ text, take: () => settle(values[values.push(value) - 1] as Value) });
        }
      }
      // Another call needs words of its own: at least a joining word and a verb, or a joining word and a thing.
      const endings = words.length - Math.max(-1, ...used) > 2 ? [NEXT_CALL, LAST_CALL] : [LAST_CALL];
      for (const ending of due < 0 ? endings : []) {
        const take = (): void => {
          more = ending === NEXT_CALL;
        };
        options.push({ text: ending, take });
      }
      await pick(options);
    }
    return more;
  }

  for (let count = 0, more = true; more && count < MOST_CALLS; count++) {
    const tools = briefing.tools
      .map((tool) => ({ tool, fields: fieldsOf(tool.parameters) }))
      .filter(({ fields }) => fields.every((field) => !field.required || openings(field).length > 0));
    const names = tools.map(({ tool }) => nameOf(tool));
    const chosen = tools[await choose(mayTalk && count === 0 ? [...names, ` ${TALK}`] : names)];
    if (!chosen) return;
    const values: Value[] = [];
    more = await fill(chosen.fields, values);
    yield { tool: chosen.tool.name, args: argsOf(values) };
  }
}
