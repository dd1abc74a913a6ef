import type { Words } from "../contracts/language.ts";
import { trimmed, type WordList, wordList, wordsOf } from "../language/text.ts";

/** What a turn's words call for before any brain has seen them. */
export interface Reflex {
  /** Everything must be cancelled now. */
  stops: boolean;
  /** What the turn asks for replaces what the robot is doing, instead of following it. */
  redirects: boolean;
  /** Nothing but a stop, a hush or a listener's noise: there is nothing for a brain to answer. */
  only?: "stop" | "hush" | "backchannel";
  /** Nothing but a yes or a no. */
  answer?: "yes" | "no";
  /** Nothing but "carry on", or the like. */
  resumes?: boolean;
  /** Nothing but "okay", which is less than a yes. */
  isOkay?: boolean;
  /** Plainly no warning: a courtesy, a calm noise of agreement, or an answer that the robot waits for. */
  isPlain?: boolean;
}

const isMadeOf = (said: readonly string[], list: WordList): boolean =>
  said.length > 0 && trimmed(said, list, list)[0] === said.length;

export function createReflexes(words: Words): (text: string, robot: { acting: boolean }) => Reflex {
  const stop = wordList(words.stop);
  const hush = wordList(words.hush);
  const correction = wordList(words.correction);
  const backchannel = wordList(words.backchannel);
  const denial = wordList(words.denial);
  const negation = wordList(words.negation);
  const article = wordList(words.definite, words.indefinite);
  const courtesy = wordList(words.leadIn, words.tail);
  const padding = wordList(
    words.leadIn,
    words.tail,
    words.stop,
    words.correction,
    words.anaphor,
    words.pointing,
  );

  const affirmation = wordList(words.affirmation);
  const resume = wordList(words.resume);
  const agreement = wordList(words.affirmation, words.leadIn, words.tail);
  const polite = wordList(words.backchannel, words.tail, words.resume, words.hush);

  function answerIn(text: string): Pick<Reflex, "answer" | "resumes" | "isOkay"> {
    const said = wordsOf(text);
    const isOnly = (list: WordList, besides: WordList): boolean =>
      isMadeOf(said.slice(...trimmed(said, besides, besides)), list);
    // "Yes?" is what people say to their name.
    const isYes = isOnly(affirmation, courtesy) && !text.includes("?");
    return {
      answer: isYes ? "yes" : isOnly(negation, courtesy) ? "no" : undefined,
      isOkay: isMadeOf(said, backchannel) && isMadeOf(said, courtesy),
      resumes: isOnly(resume, agreement) || isOnly(resume, courtesy),
    };
  }

  /**
   * A stop word counts wherever it stands, since a needless stop costs little. The exception is a calm "don't stop",
   * which is then judged as any other words are.
   */
  const stopsIn = (text: string): boolean =>
    text.split(/[.,;:?…—–]/).some((clause) => {
      const said = wordsOf(clause);
      const isDenied = (index: number): boolean =>
        negation.has(said[index - 1]) && !correction.has(said[index - 1]) && !text.includes("!");
      return said.some((_, index) => stop.at(said, index) > 0 && !isDenied(index));
    });

  function reflexIn(text: string, acting: boolean): Reflex {
    const said = wordsOf(text);
    const isAll = (list: WordList): boolean => said.length === 0 || isMadeOf(said, list);
    const [from, to] = trimmed(said, courtesy, courtesy);
    if (to > from && hush.at(said, from) === to - from)
      return { stops: false, redirects: false, only: "hush" };
    if (isAll(backchannel)) return { stops: false, redirects: false, only: "backchannel" };

    const stops = stopsIn(text);
    const corrects =
      correction.within(said) || said.some((word, index) => denial.has(word) && article.has(said[index + 1]));
    if (isAll(padding) && (stops || (corrects && acting)))
      return { stops: true, redirects: true, only: "stop" };
    return { stops, redirects: stops || corrects };
  }

  return (text, { acting }) => {
    const reflex = reflexIn(text, acting);
    const isPlain = !reflex.stops && isMadeOf(wordsOf(text), polite) && !text.includes("!");
    return { ...reflex, ...answerIn(text), isPlain };
  };
}
