import type { Language, Words } from "../contracts/language.ts";
import type { References, World } from "../contracts/world.ts";
import { phrase } from "../language/phrases.ts";
import { type WordList, wordList, wordsOf } from "../language/text.ts";

/** What the world says, in place of what a model says of it. */
export interface Truth {
  /** Whether the robot would be saying what it will do. */
  isPromise(sentence: string): boolean;
  /** Whether the robot would be saying that it has done something, in reply to what was `asked`. */
  isClaim(sentence: string, asked?: string): boolean;
  /** Whether a turn asks what the robot has done. */
  asksPast(text: string): boolean;
  /**
   * The facts, for a sentence about the state or place of something known, one that disowns what was `asked` about,
   * or an answer that brings in a known thing which is not in what was `given` to answer from.
   */
  factsFor(sentence: string, asked?: string, given?: string): string | undefined;
}

const STATES = ["on", "off", "open", "closed"];

/** The words that deny, less those such as "no" that may only correct. */
export const denialsIn = ({ negation, correction }: Words): WordList =>
  wordList(negation.filter((word) => !correction.includes(word)));

/** The words that correct, less those such as "no" that may only deny. */
export const revisionsIn = ({ negation, correction }: Words): WordList =>
  wordList(correction.filter((word) => !negation.includes(word)));

export const denies = (said: readonly string[], denials: WordList): boolean =>
  denials.within(said) || said.some((word) => word.endsWith("n't"));

export function createTruth(
  world: World,
  references: References,
  { words, phrases }: Language["conversation"],
): Truth {
  const [claims, promises, self] = [wordList(words.claims), wordList(words.promises), wordList(words.self)];
  const negation = denialsIn(words);
  const stateWords = wordList(STATES.map((state) => phrase(phrases, `state.${state}`)));

  const [askingPast, you] = [wordList(words.askingPast), wordList(words.you)];

  const having = wordList(words.having);

  const isPast = (word: string): boolean =>
    words.pastVerbs.some((verb) =>
      // "Need" and "red" only look so.
      verb.startsWith("-") ? new RegExp(`..[^e]${verb.slice(1)}$`).test(word) : word === verb,
    );

  function hasActed(said: readonly string[], who: WordList): boolean {
    const plain = said.filter((word) => !words.leadIn.includes(word));
    return plain.some((word, at) => who.has(word) && isPast(plain[at + 1] ?? ""));
  }

  /** The words of a sentence that asserts something, as opposed to asking or denying it. */
  function stated(sentence: string): string[] {
    const said = wordsOf(sentence);
    return denies(said, negation) || sentence.trimEnd().endsWith("?") ? [] : said;
  }

  return {
    isPromise: (sentence) => promises.within(stated(sentence)),
    asksPast(text) {
      const said = wordsOf(text);
      return text.includes("?") && ((askingPast.within(said) && !having.within(said)) || hasActed(said, you));
    },
    isClaim(sentence, asked = "") {
      const said = stated(sentence);
      if (asked.includes("?") && hasActed(said, self)) return true;
      return claims.within(said) || (self.has(said[0]) && references.mentioned(sentence).length > 0);
    },
    factsFor(sentence, asked = "", given) {
      const isEvasive =
        self.has(wordsOf(sentence)[0]) && stated(sentence).length === 0 && asked.includes("?");
      const known = references
        .mentioned(asked)
        .filter((id) => world.get(id)?.kind === "thing" && world.get(id)?.at);
      if (isEvasive && known.length > 0) return [sentence, ...known.map(references.fact)].join(" ");
      const named = references.mentioned(sentence).flatMap((id) => world.get(id) ?? []);
      const isOfState = stateWords.has(wordsOf(sentence).at(-1));
      const isOfPlace = named.some(({ kind }) => kind === "place");
      const isBroughtIn = (id: string): boolean =>
        given !== undefined &&
        sentence.toLowerCase().includes(references.name(id).toLowerCase()) &&
        !references.mentioned(`${given}. ${asked}`).includes(id);
      const meant = named.filter(
        ({ id, kind, state }) => (isOfState && state) || (kind === "thing" && (isOfPlace || isBroughtIn(id))),
      );
      if (meant.length === 0 || sentence.trimEnd().endsWith("?")) return undefined;
      return [...new Set(meant.toReversed().map(({ id }) => references.fact(id)))].join(" ");
    },
  };
}
