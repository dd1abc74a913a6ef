import { grammarOf } from "../../../language/grammar.ts";
import { wordList, wordsOf } from "../../../language/text.ts";
import { namesOf } from "../sight/caption.ts";
import { PERSON_LABEL } from "../sight/labels.ts";
import { type Cue, SIDES, type Side, type VisionWords } from "../words.ts";

/** One of the detector's labels, and the English name by which it was asked for. */
export interface Mention {
  label: string;
  name: string;
}

/** One question, as far as its words show what is asked. */
export interface Reading {
  /** A `free` question is none of the others, and only the vision-language model can answer it. */
  kind: "presence" | "count" | "colour" | "relation" | "identity" | "obstacle" | "free";
  text: string;
  mentions: Mention[];
  cues: (Cue | Side)[];
  sides: Side[];
  /** The words that are neither names nor cues. They may narrow the question, so the detector cannot answer it. */
  rest: string[];
}

type Token = Mention | { cue: Cue | Side } | { word: string };

const everyName = (labels: readonly string[], { otherNames }: VisionWords): Mention[] =>
  labels.flatMap((label) => [label, ...(otherNames[label] ?? [])].map((name) => ({ label, name })));

/** Reads words as names and cues, the longest first. */
function tokensOf(text: string, names: readonly Mention[], words: VisionWords): Token[] {
  const { namesFor } = grammarOf(words.phrases);
  const entries: { token: Token; forms: string[] }[] = [
    ...names.map((token) => ({
      token,
      forms: [token.name, ...namesOf(token.name, words), ...namesFor(token.name)],
    })),
    ...Object.entries(words.cues).map(([cue, forms]) => ({ token: { cue: cue as Cue }, forms })),
  ];
  const lists = entries.map(({ token, forms }) => ({ token, list: wordList(forms) }));
  const said = wordsOf(text);
  const tokens: Token[] = [];
  for (let at = 0; at < said.length; ) {
    const [best] = lists
      .map(({ token, list }) => ({ token, length: list.at(said, at) }))
      .sort((a, b) => b.length - a.length);
    tokens.push(best?.length ? best.token : { word: said[at] as string });
    at += best?.length || 1;
  }
  // "Orange" before another name is a colour, and of "dog bowl" only the last is the thing.
  return tokens.map((token, at) =>
    "label" in token && "label" in (tokens[at + 1] ?? {}) ? { word: token.name } : token,
  );
}

/** The labels of the things that a text speaks of. */
export function labelsIn(text: string, labels: readonly string[], words: VisionWords): string[] {
  return tokensOf(text, everyName(labels, words), words).flatMap((token) =>
    "label" in token ? token.label : [],
  );
}

function kindOf({ mentions: { length }, cues, sides, rest }: Omit<Reading, "kind">): Reading["kind"] {
  const has = (cue: Cue): boolean => cues.includes(cue);
  if (has("count")) return "count";
  if (has("colour")) return "colour";
  if (length === 2 && sides.length > 0) return "relation";
  if (has("obstacle")) return length === 0 && has("what") ? "obstacle" : "free";
  const isAcross = sides.length > 0 && sides.every((side) => side === "left" || side === "right");
  if (
    length === 1 &&
    isAcross &&
    rest.length === 0 &&
    has("definite") &&
    !has("what") &&
    !has("presence") &&
    !has("pointing")
  )
    return "relation";
  if (rest.length > 0 || sides.length > 0) return "free";
  if (has("what")) return length === 0 && has("pointing") && !has("presence") ? "identity" : "free";
  return length === 1 && (has("presence") || (has("indefinite") && !has("pointing"))) ? "presence" : "free";
}

/** Words before the question proper, as in "do you happen to see", narrow nothing unless they name something. */
function withoutPreamble(tokens: Token[]): Token[] {
  const start = tokens.findIndex(
    (token) => "cue" in token && ["presence", "count", "what"].includes(token.cue),
  );
  const before = tokens.slice(0, Math.max(0, start));
  const names = (token: Token): boolean =>
    "label" in token || ("cue" in token && ["definite", "indefinite", "somebody"].includes(token.cue));
  if (before.some(names)) return tokens;
  return tokens.map((token, at) => (at < start && "word" in token ? { cue: "light" } : token));
}

function readOne(text: string, labels: readonly string[], words: VisionWords): Reading {
  const all = everyName(labels, words);
  // The detector cannot tell a child from a man, or which of its labels "fruit" is.
  const isExact = ({ label, name }: Mention): boolean =>
    name === label || (label !== PERSON_LABEL && all.filter((one) => one.name === name).length === 1);
  const tokens = withoutPreamble(tokensOf(text, all.filter(isExact), words));
  const cues = tokens.flatMap((token) => ("cue" in token ? token.cue : []));
  const named = tokens.filter((token) => "label" in token);
  if (cues.includes("somebody")) named.unshift({ label: PERSON_LABEL, name: PERSON_LABEL });
  const read = {
    text,
    cues,
    mentions: [...new Map(named.map((one) => [one.label, one])).values()],
    sides: cues.filter((cue): cue is Side => SIDES.includes(cue as Side)),
    rest: tokens.flatMap((token) => ("word" in token ? token.word : [])),
  };
  return { ...read, kind: kindOf(read) };
}

/** "What is that and what colour is it?" is two questions. */
export function readQuestions(text: string, labels: readonly string[], words: VisionWords): Reading[] {
  const { what, count } = words.cues;
  const opening = [...what, ...count].map(RegExp.escape).join("|");
  const joint = new RegExp(
    `(?<=\\?)\\s+|,?\\s+${RegExp.escape(words.phrases.and ?? "")}\\s+(?=(?:${opening})\\s)`,
    "iu",
  );
  return text
    .split(joint)
    .filter((part) => wordsOf(part).length > 0)
    .map((part) => readOne(part.trim(), labels, words));
}

/** Whether its words can only be a question about the view. */
export function isPlain({ kind, text, mentions, cues, sides, rest }: Reading, words: VisionWords): boolean {
  const isQuestion = text.endsWith("?") || wordList(words.openings).at(wordsOf(text), 0) > 0;
  if (!isQuestion || cues.includes("light")) return false;
  const isOfOne = mentions.length === 1;
  if (kind === "free")
    return isOfOne && sides.length === 0 && !cues.includes("what") && words.states.includes(rest.join(" "));
  if (rest.length > 0) return false;
  if (kind === "presence") return cues.includes("presence");
  if (kind === "count") return isOfOne;
  return kind !== "colour" || isOfOne || (mentions.length === 0 && cues.includes("pointing"));
}
