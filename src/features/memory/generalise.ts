import type { Words } from "../../contracts/language.ts";
import type { Piece, Remembered } from "../../contracts/memory.ts";
import { isNumeric, numberAt, schemaOf } from "../../contracts/schema.ts";
import type { References } from "../../contracts/world.ts";
import { PERSON } from "../../contracts/world.ts";
import type { Call, Tool } from "../../core/tool.ts";
import { gistOf, wordList, wordsOf } from "../../language/text.ts";

type Plan = Pick<Remembered["plan"], "pieces" | "calls">;
type Slot = Exclude<Piece, string>;
type Span = [from: number, to: number];

export interface Reader {
  words: Words;
  references: References;
}

const MOST_WORDS = 30;
const LONGEST_MENTION = 6;

export const saidIn = (text: string, { words }: Reader): string[] =>
  gistOf(text, wordList(words.leadIn, words.tail));
export const frameOf = (pieces: readonly Piece[]): string =>
  pieces
    .map((piece) => (typeof piece === "string" ? piece : piece.refers === "number" ? "#" : "…"))
    .join(" ");

/** The longest first. */
function spansOf(said: readonly string[]): Span[] {
  const lengths = Array.from({ length: LONGEST_MENTION }, (_, index) => LONGEST_MENTION - index);
  return lengths.flatMap((length) => said.slice(length - 1).map((_, from): Span => [from, from + length]));
}

function fillerOf(
  said: readonly string[],
  { refers }: Pick<Slot, "refers">,
  { words, references }: Reader,
): unknown {
  if (refers !== "number") return references.isMention(said, refers) ? said.join(" ") : undefined;
  const number = numberAt(said, 0, words.numbers);
  return number?.length === said.length ? number.value : undefined;
}

/** Whether these words are where a model took this value from. It may have given an id, or left the article out. */
function isSource(said: readonly string[], value: unknown, slot: Slot, reader: Reader): boolean {
  const filler = fillerOf(said, slot, reader);
  if (slot.refers === "number" || filler === undefined) return filler === value;
  const [own, article] = [wordsOf(String(value)), wordList(reader.words.definite, reader.words.indefinite)];
  const bare = (words: readonly string[]): string => words.slice(article.at(words, 0)).join(" ");
  return (
    bare(said) === bare(own) ||
    (said.length > article.at(said, 0) && reader.references.named(String(filler)).join() === value)
  );
}

/**
 * A request and its calls, with a slot for each thing, place and number. It gives nothing unless the words alone
 * account for the calls, so that what the scene, the gaze or the talk decided is never replayed.
 */
export function generalise(
  text: string,
  calls: readonly Call[],
  tools: ReadonlyMap<string, Tool>,
  reader: Reader,
): Plan | undefined {
  const { words, references } = reader;
  const said = saidIn(text, reader);
  const leaning = wordList(
    words.pointing,
    words.other,
    words.correction,
    words.negation,
    words.condition,
    words.resume,
    words.repeat,
  );
  const slots: { span: Span; slot: Slot }[] = [];
  if (said.length > MOST_WORDS || leaning.within(said)) return undefined;

  function general(value: unknown, tool: string, arg: string): unknown {
    const schema = schemaOf(tools.get(tool) as Tool).properties?.[arg] ?? {};
    const refers = isNumeric(schema) ? "number" : schema.refers;
    if (refers === undefined) return schema.enum || typeof value === "boolean" ? value : undefined;
    if (refers === "name" || refers === "text") return undefined;
    const found = refers === "number" ? undefined : references.resolve(String(value), { refers: "anything" });
    if (found?.status === "found" && found.ids[0] === PERSON) return PERSON;
    const slot: Slot = { slot: slots.length, refers };
    const isFree = ([from, to]: Span): boolean => slots.every(({ span }) => to <= span[0] || from >= span[1]);
    const fits = (span: Span): boolean => isSource(said.slice(...span), value, slot, reader);
    const used = slots.find(({ span }) => fits(span));
    const span = used?.span ?? spansOf(said).find((one) => isFree(one) && fits(one));
    if (span && !used) slots.push({ span, slot });
    // A number that the words only imply is left for `isAccountedFor` to judge.
    return span ? { slot: (used?.slot ?? slot).slot } : refers === "number" ? value : undefined;
  }

  const plan = calls.map(({ tool, args }) => ({
    tool,
    args: Object.fromEntries(Object.entries(args).map(([arg, value]) => [arg, general(value, tool, arg)])),
  }));
  const pieces = said.flatMap((word, at): Piece[] => {
    const own = slots.find(({ span: [from, to] }) => at >= from && at < to);
    return own ? (at === own.span[0] ? [own.slot] : []) : [word];
  });
  const rest = pieces.filter((piece) => typeof piece === "string");
  const describing = wordList(words.colours, words.ordinals, words.placeholder, Object.keys(words.numbers));
  const firstSlot = pieces.findIndex((piece) => typeof piece !== "string");
  const pointsBack = pieces.some(
    (piece, at) => words.anaphor.includes(piece as string) && (firstSlot < 0 || at < firstSlot),
  );
  const isWhole =
    plan.every(({ args }) => !Object.values(args).includes(undefined)) &&
    slots.every(({ span }) => !words.anaphor.includes(said[span[0]] ?? "")) &&
    references.mentioned(rest.join(" ")).length === 0 &&
    !describing.within(rest) &&
    !rest.some((word) => /\d/.test(word));
  return isWhole && !pointsBack && rest.length > 0 ? { pieces, calls: plan } : undefined;
}

/** The plan's calls for this request, if every word of it is one of the plan's own or fills a slot. */
export function instantiate(
  { pieces, calls }: Plan,
  said: readonly string[],
  reader: Reader,
): Call[] | undefined {
  function read(index: number, at: number): Map<number, unknown> | undefined {
    const piece = pieces[index];
    if (piece === undefined) return at === said.length ? new Map() : undefined;
    if (typeof piece === "string") return said[at] === piece ? read(index + 1, at + 1) : undefined;
    for (let to = Math.min(said.length, at + LONGEST_MENTION); to > at; to--) {
      const rest = read(index + 1, to);
      const value = rest && fillerOf(said.slice(at, to), piece, reader);
      if (value !== undefined) return rest?.set(piece.slot, value);
    }
    return undefined;
  }

  const values = said.length <= MOST_WORDS ? read(0, 0) : undefined;
  const filled = (value: unknown): unknown =>
    typeof value === "object" ? values?.get((value as Slot).slot) : value;
  return (
    values &&
    calls.map(({ tool, args }) => ({
      tool,
      args: Object.fromEntries(Object.entries(args).map(([arg, value]) => [arg, filled(value)])),
    }))
  );
}
