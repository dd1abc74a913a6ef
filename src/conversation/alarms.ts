import type { Language } from "../contracts/language.ts";
import type { Embedder } from "../contracts/models.ts";
import { wordsOf } from "../language/text.ts";
import { createChance } from "../math/chance.ts";
import { dot, sigmoid, sum } from "../math/numbers.ts";

/** Gives the chance that words said to a moving robot are a cry, a warning or a wish that it stop. */
export type AlarmJudge = (text: string, signal: AbortSignal) => Promise<number>;

/** A needless stop costs a question, and a missed one may hurt, so less than an even chance is enough. */
export const ALARM_FROM = 0.15;
/** Below this a language model gets a say, while the robot stands still. */
export const SURELY_ALARM_FROM = 0.5;

const EPOCHS = 25;
const RATE = 0.5;
/** How fast the weight of a word is learned, beside that of the meaning. */
const WORD_RATE = 0.08;
const DECAY = 1e-4;
/** A turn is judged by its most alarming sentence, of at most this many from its end. */
const MOST_SENTENCES = 6;

/** An embedding has a sentence's subject, and hardly its tense or whom it is about. Its words have those. */
interface Features {
  meaning: Float32Array;
  terms: string[];
}

async function featuresOf(texts: readonly string[], embedder: Embedder, signal: AbortSignal) {
  // A recogniser's punctuation is a guess, so it is left out.
  const said = texts.map(wordsOf);
  const meanings = await embedder.embed(
    said.map((words) => words.join(" ")),
    signal,
  );
  return said.map((words, index): Features => {
    const pairs = words.map((word, at) => `${words[at - 1] ?? "^"} ${word}`);
    const endings = words.map((word) => `-${word.slice(-3)}`);
    const length = `#${Math.min(words.length, 8)}`;
    return {
      meaning: meanings[index] as Float32Array,
      terms: [...new Set([...words, ...pairs, ...endings, length])],
    };
  });
}

/** Logistic regression by stochastic gradient descent, from the language's examples. It takes about 0.1 s. */
export async function learnAlarms(
  embedder: Embedder,
  { alarming, harmless }: Language["alarms"],
  ending: AbortSignal,
): Promise<AlarmJudge> {
  const examples = await featuresOf([...alarming, ...harmless], embedder, ending);
  const byMeaning = new Float32Array(examples[0]?.meaning.length ?? 0);
  const byTerm = new Map<string, number>();
  let bias = 0;
  const chanceOf = ({ meaning, terms }: Features): number =>
    sigmoid(bias + dot(byMeaning, meaning) + sum(terms.map((term) => byTerm.get(term) ?? 0)));

  const random = createChance(1).next;
  const steps = EPOCHS * examples.length;
  for (let step = 0; step < steps; step++) {
    const index = Math.floor(random() * examples.length);
    const example = examples[index] as Features;
    const rate = RATE * (1 - step / steps);
    const pull = rate * (Number(index < alarming.length) - chanceOf(example));
    bias += WORD_RATE * pull;
    for (let i = 0; i < byMeaning.length; i++)
      byMeaning[i] = (1 - rate * DECAY) * (byMeaning[i] as number) + pull * (example.meaning[i] as number);
    for (const term of example.terms) byTerm.set(term, (byTerm.get(term) ?? 0) + WORD_RATE * pull);
  }

  const plain = (text: string): string => wordsOf(text).join(" ");
  const known = new Map([
    ...harmless.map((text) => [plain(text), 0] as const),
    ...alarming.map((text) => [plain(text), 1] as const),
  ]);
  return async (text, signal) => {
    const label = known.get(plain(text));
    if (label !== undefined) return label;
    const sentences = text.split(/(?<=[.!?])\s+/).slice(-MOST_SENTENCES);
    return Math.max(
      ...(await featuresOf([...new Set([text, ...sentences])], embedder, signal)).map(chanceOf),
    );
  };
}
