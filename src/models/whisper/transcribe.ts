import { readFile } from "node:fs/promises";
import { Tokenizer } from "@huggingface/tokenizers";
import { HEARING_RATE } from "../../contracts/audio.ts";
import type { Transcript } from "../../contracts/models.ts";
import { checkpoint } from "../../io/worker-child.ts";
import { baseOf } from "../../language/language-set.ts";
import { createFavour, wordsOf } from "./favour.ts";
import type { WhisperFiles } from "./files.ts";
import { openNetwork, type Predict } from "./network.ts";
import { levelled, splitAtPauses } from "./pieces.ts";
import { ENGLISH_MARKS, type Found, type Marks, search } from "./search.ts";

/** Fast speech with its punctuation stays under seven tokens a second. */
const TOKENS_PER_SECOND = 8;
const SPARE_TOKENS = 6;
/** A language this far behind the likeliest, as a log, is not tried. A word or two often leave it open. */
const LANGUAGE_MARGIN = 3;
/** About what a token of unclear speech costs. */
const TOKEN_CREDIT = 0.7;
const NOTHING: Transcript = { text: "", confidence: 0 };

/**
 * The mean chance of a token, times the chance that this is speech at all. Whisper's wish to describe a
 * sound is the surer sign of noise: mostly under 0.2 for speech and over 0.35 for cries, barks and motors.
 * Noise yields only a word or two, so each further word weakens the doubt.
 */
function confidenceOf({ chance, tokens, silent, described }: Found, text: string): number {
  const speech = Math.sqrt(1 - silent) * Math.max(0, 1 - described) ** 3;
  const words = new Set(wordsOf(text)).size;
  return Math.min(1, Math.exp(chance / (tokens.length + 1))) * speech ** Math.min(1, 2 / words);
}

/** One of the languages that the speech may be in. */
export interface Expected {
  code: string;
  /** Words that the speech is taken to follow. */
  prompt: string;
  names: readonly string[];
}

export interface Whisper {
  /** An English model takes only the first of `languages`. */
  transcribe(samples: Float32Array, languages: readonly Expected[], signal: AbortSignal): Promise<Transcript>;
  knows(code: string): boolean;
}

/** Whisper in this process. */
export async function openWhisper(files: WhisperFiles, threads: number): Promise<Whisper> {
  const encodeSound = await openNetwork(files, threads);
  const vocabulary = JSON.parse(await readFile(files.tokenizer, "utf8"));
  const tokenizer = new Tokenizer(vocabulary, {});
  const encode = (text: string): number[] => tokenizer.encode(text, { add_special_tokens: false }).ids;
  const decode = (tokens: number[]): string =>
    tokenizer.decode(tokens, { clean_up_tokenization_spaces: false });
  const spellings: string[] = [];
  const spell = (token: number): string => (spellings[token] ??= decode([token]));
  const suppressed = new Set(files.suppressed);
  const added: { content: string; id: number }[] = vocabulary.added_tokens ?? [];
  const special = new Map(added.map(({ content, id }) => [content.slice(2, -2), id]));
  const mark = (name: string): number => special.get(name) ?? -1;

  function marksOf(code: string): Marks {
    if (!files.multilingual) return ENGLISH_MARKS;
    return {
      end: mark("endoftext"),
      start: mark("startoftranscript"),
      prompt: mark("startofprev"),
      noSpeech: mark("notimestamps") - 1,
      task: [mark(baseOf(code)), mark("transcribe"), mark("notimestamps")],
    };
  }

  /** The languages worth trying, each with the log of its chance against the likeliest. */
  async function likely(predict: Predict, languages: readonly Expected[]): Promise<[Expected, number][]> {
    if (!files.multilingual || languages.length === 1) return languages.slice(0, 1).map((one) => [one, 0]);
    const [chances = []] = await predict([{ token: mark("startoftranscript") }]);
    const own = languages.map(({ code }) => chances[mark(baseOf(code))] as number);
    return languages
      .map((one, index): [Expected, number] => [one, (own[index] as number) - Math.max(...own)])
      .filter(([, lag]) => lag > -LANGUAGE_MARGIN);
  }

  async function read(piece: Float32Array, languages: readonly Expected[], signal: AbortSignal) {
    const sound = levelled(piece);
    if (!sound) return undefined;
    const pause = (): Promise<void> => checkpoint(signal);
    const predict = await encodeSound(sound);
    const maxTokens = SPARE_TOKENS + Math.ceil((TOKENS_PER_SECOND * piece.length) / HEARING_RATE);
    let best: (Transcript & { score: number }) | undefined;
    for (const [{ code, names, prompt }, lag] of await likely(predict, languages)) {
      await pause();
      const favour = createFavour(names, encode);
      const found = await search({
        predict,
        favour,
        spell,
        suppressed,
        maxTokens,
        pause,
        marks: marksOf(code),
        tokenCredit: files.multilingual ? TOKEN_CREDIT : 0,
        prompt: prompt ? encode(` ${prompt}`) : [],
      });
      const text = found ? favour.respell(decode(found.tokens).trim()) : "";
      if (!found || wordsOf(text).every((word) => wordsOf(prompt).includes(word))) continue;
      const score = found.score + lag;
      if (!best || score > best.score)
        best = { text, confidence: confidenceOf(found, text), language: code, score };
    }
    return best;
  }

  return {
    knows: (code) => (files.multilingual ? special.has(baseOf(code)) : baseOf(code) === "en"),
    async transcribe(samples, languages, signal) {
      const parts: Transcript[] = [];
      for (const piece of splitAtPauses(samples)) {
        const part = await read(piece, languages, signal);
        if (part) parts.push(part);
      }
      if (parts.length === 0) return NOTHING;
      return {
        text: parts.map(({ text }) => text).join(" "),
        confidence: parts.reduce((sum, { confidence }) => sum + confidence, 0) / parts.length,
        ...(files.multilingual && { language: parts[0]?.language }),
      };
    },
  };
}
