import { HEARING_RATE } from "../../contracts/audio.ts";
import type { Language } from "../../contracts/language.ts";
import type { Said, TurnJudge } from "../../contracts/models.ts";
import { clamp } from "../../math/numbers.ts";
import { learnEndings, sentencesOf, wordsOf } from "./endings.ts";
import { type Prosody, prosodyOf } from "./prosody.ts";
import { WEIGHTS } from "./weights.ts";

/** A cue that is left out counts as 0. */
export type Cues = Partial<Prosody & Record<"voiced" | "words" | "alone" | "closed" | "trailing", number>>;

/** No wording is so telling that the voice should not count. */
const MOST_LOG_ODDS = 4;

/** Learns the language's sentence ends, and gives the function that measures a turn. */
export function createCues(language: Language): (said: Said) => Cues {
  const endingOf = learnEndings(sentencesOf(language), language.conversation.words.colours);
  return ({ samples, text }) => {
    const prosody = prosodyOf(samples);
    const words = wordsOf(text);
    // The examples have too few lone words and no figures to learn from.
    const isKnown = words.length > 1 && !/\p{N}/u.test(words.at(-1) ?? "");
    const trailing = /(\.\.|[…,;:–—-])\s*$/.test(text);
    return {
      ...(prosody && { ...prosody, voiced: 1 }),
      words: isKnown ? clamp(endingOf(text), -MOST_LOG_ODDS, MOST_LOG_ODDS) : 0,
      alone: Number(words.length === 1),
      closed: Number(!trailing && /[.!?。]\s*$/.test(text)),
      trailing: Number(trailing),
    };
  };
}

export function chanceOf(cues: Cues, weights: Cues & { bias: number } = WEIGHTS): number {
  const names = Object.keys(cues) as (keyof Cues)[];
  const score = names.reduce((sum, name) => sum + (weights[name] ?? 0) * (cues[name] ?? 0), weights.bias);
  return 1 / (1 + Math.exp(-score));
}

/** Judges by the voice and the words together. It is arithmetic on three seconds of sound, so it needs no process. */
export function createTurnJudge(language: Language): TurnJudge {
  const cuesOf = createCues(language);
  const { stop, hush, affirmation, resume, backchannel } = language.conversation.words;
  const plain = (text: string): string => wordsOf(text).join(" ");
  // These are whole however they are said.
  const answers = new Set([...stop, ...hush, ...affirmation, ...resume, ...backchannel].map(plain));
  // The first call is many times slower than the rest.
  cuesOf({ samples: Float32Array.from({ length: HEARING_RATE }, (_, i) => Math.sin(i / 8)), text: "" });
  return { finished: async (said) => (answers.has(plain(said.text)) ? 1 : chanceOf(cuesOf(said))) };
}
