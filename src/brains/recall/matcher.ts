import type { Words } from "../../contracts/language.ts";
import type { Embedder } from "../../contracts/models.ts";
import { isNumeric, numberAt } from "../../contracts/schema.ts";
import type { References } from "../../contracts/world.ts";
import type { Args, Call, Tool } from "../../core/tool.ts";
import { trimmed, wordList, wordsOf } from "../../language/text.ts";
import { dot } from "../../math/numbers.ts";
import { type Pattern, patternsOf, type Slot } from "../examples.ts";
import { isDictated } from "./dictation.ts";

/** Matches a request against the tools' examples, and gives the call only when it is sure. */
export type Matcher = (words: readonly string[], signal: AbortSignal) => Promise<Call | undefined>;

/** The examples that ask for the same thing, and all that they show about how it is worded. */
interface Family {
  tool: Tool;
  implied: Args;
  patterns: Pattern[];
  /** Each pair of neighbours that an example has, with ^ and $ for its ends and <arg> for a slot. */
  pairs: Set<string>;
  slots: Map<string, Slot[]>;
}

interface Reading {
  family: Family;
  /** The turn, with <arg> in place of each slot. */
  frame: string[];
  args: Args;
}

/** No example is longer than this, and the search is exponential in the worst case. */
const MOST_WORDS = 24;
const LONGEST_MENTION = 6;
/** Rewordings of one request score above this under MiniLM, and different requests below. */
const SIMILAR = 0.85;
const CLEAR_LEAD = 0.05;
/** Each costs about 5 ms to embed. */
const MOST_PEERS = 3;

const tokenOf = (piece: string | Slot): string => (typeof piece === "string" ? piece : `<${piece.arg}>`);

function familiesOf(tools: readonly Tool[], words: Words): Family[] {
  const courtesy = wordList(words.leadIn, words.tail);
  return tools.flatMap((tool) => {
    const patterns = patternsOf([tool], words.numbers)
      .filter((pattern) => !isDictated(pattern))
      .map((pattern) => ({
        ...pattern,
        pieces: pattern.pieces.slice(...trimmed(pattern.pieces.map(tokenOf), courtesy, courtesy)),
      }));
    return [...Map.groupBy(patterns, ({ implied }) => JSON.stringify(implied)).values()].map((group) => {
      const frames = group.map(({ pieces }) => ["^", ...pieces.map(tokenOf), "$"]);
      const slots = group.flatMap(({ pieces }) => pieces.filter((piece) => typeof piece !== "string"));
      return {
        tool,
        implied: group[0]?.implied ?? {},
        patterns: group,
        pairs: new Set(frames.flatMap((frame) => frame.slice(1).map((token, i) => `${frame[i]} ${token}`))),
        slots: Map.groupBy(slots, ({ arg }) => arg),
      };
    });
  });
}

export function createMatcher(
  tools: readonly Tool[],
  words: Words,
  references: References,
  embedder: Embedder,
): Matcher {
  const families = familiesOf(tools, words);
  const link = wordList(words.locative, words.definite, words.speaker);

  /** A slot takes only what is known: a thing or place, a number, one of its options or an example's own value. */
  function fillerOf(said: readonly string[], slots: readonly Slot[]): unknown {
    const text = said.join(" ");
    const schema = slots[0]?.schema ?? {};
    if (schema.refers) return references.isMention(said, schema.refers) ? text : undefined;
    if (isNumeric(schema)) {
      const number = numberAt(said, 0, words.numbers);
      return number?.length === said.length ? number.value : undefined;
    }
    const known = schema.enum ?? slots.map(({ sample }) => sample);
    return known.find((option) => wordsOf(String(option)).join(" ") === text);
  }

  /** Every way to read the turn in which each word follows what it follows in some example of the family. */
  function* readings(said: readonly string[], reading: Reading): Generator<Reading> {
    const { family, frame, args } = reading;
    const follows = (token: string): boolean => family.pairs.has(`${frame.at(-1) ?? "^"} ${token}`);
    const [word] = said;
    if (word === undefined) {
      if (follows("$") && family.tool.input.safeParse(args).success) yield reading;
      return;
    }
    if (follows(word)) yield* readings(said.slice(1), { family, frame: [...frame, word], args });
    for (const [arg, slots] of family.slots) {
      if (arg in args || !follows(`<${arg}>`)) continue;
      for (let length = 1; length <= Math.min(LONGEST_MENTION, said.length); length++) {
        const value = fillerOf(said.slice(0, length), slots);
        if (value === undefined) continue;
        yield* readings(said.slice(length), {
          family,
          frame: [...frame, `<${arg}>`],
          args: { ...args, [arg]: value },
        });
      }
    }
  }

  const callOf = ({ family, args }: Reading): Call => ({ tool: family.tool.name, args });
  const differ = (a: Reading, b: Reading): boolean => JSON.stringify(callOf(a)) !== JSON.stringify(callOf(b));

  /** The examples that have the same slots as the reading, worded with the turn's own things, the closest first. */
  function peersOf({ family, frame, args }: Reading): string[] {
    const slotsOf = (tokens: readonly string[]): string =>
      tokens
        .filter((token) => token.startsWith("<"))
        .sort()
        .join();
    const shared = ({ pieces }: Pattern): number =>
      pieces.filter((piece) => frame.includes(tokenOf(piece))).length;
    return family.patterns
      .filter(({ pieces }) => slotsOf(pieces.map(tokenOf)) === slotsOf(frame))
      .sort((a, b) => shared(b) - shared(a))
      .map(({ pieces }) =>
        pieces.map((piece) => (typeof piece === "string" ? piece : args[piece.arg])).join(" "),
      );
  }

  return async (said, signal) => {
    if (said.length === 0 || said.length > MOST_WORDS) return undefined;
    const text = said.join(" ");
    const all = families.flatMap((family) => [
      ...readings(said, { family, frame: [], args: family.implied }),
    ]);
    // An example's own word is a better reading than a slot's filling, and "the blue cup" is one thing, not two.
    const merit = ({ frame }: Reading): number =>
      frame.reduce((sum, token) => sum + (token.startsWith("<") ? -1 : 1), 0);
    const exact = all
      .filter(({ family, frame }) =>
        family.patterns.some(({ pieces }) => pieces.map(tokenOf).join() === frame.join()),
      )
      .sort((a, b) => merit(b) - merit(a));
    const [best] = exact;
    if (best)
      return exact.some((other) => differ(other, best) && merit(other) === merit(best))
        ? undefined
        : callOf(best);

    const scored = [];
    // Where examples may start with the thing, their pieces also make requests with no verb, which ask nothing.
    const hasVerb = ({ frame }: Reading): boolean =>
      frame.some((token) => !token.startsWith("<") && !link.has(token));
    for (const reading of all.filter(hasVerb)) {
      const [turn, ...peers] = await embedder.embed([text, ...peersOf(reading).slice(0, MOST_PEERS)], signal);
      scored.push({ reading, score: Math.max(0, ...peers.map((peer) => dot(peer, turn as Float32Array))) });
    }
    const [top, ...rest] = scored.sort((a, b) => b.score - a.score);
    if (!top || top.score < SIMILAR) return undefined;
    const tied = rest.some(
      ({ reading, score }) => differ(reading, top.reading) && top.score - score < CLEAR_LEAD,
    );
    return tied ? undefined : callOf(top.reading);
  };
}
