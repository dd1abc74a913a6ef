import type { Colour, SeenObject } from "../../../contracts/vision.ts";
import { grammarOf } from "../../../language/grammar.ts";
import { listed, phrase } from "../../../language/phrases.ts";
import { areaOf } from "../../../world/boxes.ts";
import type { VisionWords } from "../words.ts";

/** What the detector is less sure of is never said as fact. */
export const SURE = 0.85;

/** What one of a label is called, and several. */
export function namesOf(label: string, { phrases, names }: VisionWords): [one: string, several: string] {
  const grammar = grammarOf(phrases);
  return (
    names[label] ?? [grammar.noun(label), grammar.plural(label) ?? phrase(phrases, "many", { thing: label })]
  );
}

/** "a cup", or "two red cups". */
export function counted(label: string, count: number, words: VisionWords, colour?: Colour): string {
  const { phrases, counts } = words;
  const { shaped } = grammarOf(phrases);
  const name = namesOf(label, words)[count > 1 ? 1 : 0];
  const painted = colour
    ? phrase(phrases, "coloured", { colour: words.colours[colour][0], thing: name })
    : name;
  if (count > 1)
    return phrase(phrases, "counted", {
      count: counts[count - 2] ?? counts.at(-1),
      things: shaped(painted, "counted"),
    });
  const thing = shaped(painted, "a");
  return phrase(phrases, words.vowels.some((vowel) => thing.startsWith(vowel)) ? "oneBeforeVowel" : "one", {
    thing,
  });
}

type Boxed = Pick<SeenObject, "label" | "score" | "box" | "colour">;

/** The objects by kind, those that fill most of the view first. A kind is sure if one of it is. */
function kindsOf<T extends Boxed>(objects: readonly T[]): { sure: T[][]; doubtful: T[][] } {
  const extent = (kind: readonly T[]): number => kind.reduce((sum, { box }) => sum + areaOf(box), 0);
  const kinds = [...Map.groupBy(objects, ({ label }) => label).values()].sort(
    (a, b) => extent(b) - extent(a),
  );
  const sure = kinds.map((kind) => kind.filter(({ score }) => score >= SURE));
  return {
    sure: sure.filter(({ length }) => length > 0),
    doubtful: kinds.filter((_, at) => sure[at]?.length === 0),
  };
}

/** Names every kind of thing, those that are sure in the phrase `key`. */
export function listing(
  objects: readonly Boxed[],
  words: VisionWords,
  key: string,
  hasColours: boolean,
): string[] {
  function describe(kind: readonly Boxed[]): string {
    const { label, colour } = kind[0] as Boxed;
    const isColoured =
      hasColours && !words.colourless.includes(label) && kind.every((one) => one.colour === colour);
    return counted(label, kind.length, words, isColoured ? colour : undefined);
  }
  const line = (key: string, kinds: Boxed[][]): string[] =>
    kinds.length > 0
      ? [phrase(words.phrases, key, { things: listed(words.phrases, "and", kinds.map(describe)) })]
      : [];
  const { sure, doubtful } = kindsOf(objects);
  return [...line(key, sure), ...line("suspected", doubtful)];
}

/** The caption that needs no model: what was detected, and one thing that rests on another. */
export function captionOf(objects: readonly SeenObject[], words: VisionWords): string {
  const { phrases } = words;
  if (objects.length === 0) return phrase(phrases, "nothing");
  const alone = kindsOf(objects)
    .sure.filter((kind) => kind.length === 1)
    .flat();
  const resting = alone.flatMap(({ label, relations }) => {
    const support = objects[relations.find(({ kind }) => kind === "on")?.to ?? -1];
    if (!support || !alone.includes(support)) return [];
    const [thing, under] = [label, support.label].map((one) =>
      grammarOf(phrases).shaped(namesOf(one, words)[0]),
    );
    return phrase(phrases, "resting", { thing, support: under });
  });
  return [...listing(objects, words, "scene", true), ...resting.slice(0, 1)].join(" ");
}
