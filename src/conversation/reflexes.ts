import type { Words } from "../vocabulary/language.ts";
import { trimmed, wordList, wordsOf } from "../vocabulary/text.ts";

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
}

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

  const affirmation = wordList(words.affirmation, words.resume);

  function answerIn(said: readonly string[]): Reflex["answer"] {
    const gist = said.slice(...trimmed(said, courtesy, courtesy));
    const isAll = (list: typeof stop): boolean =>
      gist.length > 0 && trimmed(gist, list, list)[0] === gist.length;
    return isAll(affirmation) ? "yes" : isAll(negation) ? "no" : undefined;
  }

  function reflexIn(said: readonly string[], acting: boolean): Reflex {
    const isAll = (list: typeof stop): boolean => trimmed(said, list, list)[0] === said.length;
    const [from, to] = trimmed(said, courtesy, courtesy);
    if (to > from && hush.at(said, from) === to - from)
      return { stops: false, redirects: false, only: "hush" };
    if (isAll(backchannel)) return { stops: false, redirects: false, only: "backchannel" };

    // A stop word counts anywhere, since a needless stop costs little. "Don't stop" and "the bus stop" do not.
    const stops = said.some(
      (_, index) =>
        stop.at(said, index) > 0 &&
        !(negation.has(said[index - 1]) && !correction.has(said[index - 1])) &&
        !article.has(said[index - 1]) &&
        !article.has(said[index - 2]),
    );
    const corrects =
      correction.within(said) || said.some((word, index) => denial.has(word) && article.has(said[index + 1]));
    if (isAll(padding) && (stops || (corrects && acting)))
      return { stops: true, redirects: true, only: "stop" };
    return { stops, redirects: stops || corrects };
  }

  return (text, { acting }) => {
    const said = wordsOf(text);
    return { ...reflexIn(said, acting), answer: answerIn(said) };
  };
}
