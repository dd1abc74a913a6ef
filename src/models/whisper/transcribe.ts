import { readFile } from "node:fs/promises";
import { Tokenizer } from "@huggingface/tokenizers";
import { checkpoint } from "../../io/worker-child.ts";
import { HEARING_RATE } from "../../vocabulary/audio.ts";
import type { Recogniser, Transcript } from "../../vocabulary/models.ts";
import { createFavour, wordsOf } from "./favour.ts";
import type { WhisperFiles } from "./files.ts";
import { openNetwork } from "./network.ts";
import { levelled, splitAtPauses } from "./pieces.ts";
import { type Found, search } from "./search.ts";

/** Fast speech with its punctuation stays under seven tokens a second. */
const TOKENS_PER_SECOND = 8;
const SPARE_TOKENS = 6;
/** Saying what kind of speech follows took about a fifth off the word errors. Longer prompts did no better. */
const PROMPT = " Voice commands.";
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

/** Whisper in this process. */
export async function openWhisper(files: WhisperFiles, threads: number): Promise<Recogniser> {
  const encodeSound = await openNetwork(files, threads);
  const tokenizer = new Tokenizer(JSON.parse(await readFile(files.tokenizer, "utf8")), {});
  const encode = (text: string): number[] => tokenizer.encode(text, { add_special_tokens: false }).ids;
  const decode = (tokens: number[]): string =>
    tokenizer.decode(tokens, { clean_up_tokenization_spaces: false });
  const spellings: string[] = [];
  const spell = (token: number): string => (spellings[token] ??= decode([token]));
  const prompt = encode(PROMPT);
  const echo = wordsOf(PROMPT);
  const suppressed = new Set(files.suppressed);

  return {
    async transcribe(samples, names, signal) {
      const favour = createFavour(names, encode);
      const pause = (): Promise<void> => checkpoint(signal);
      const parts: Transcript[] = [];
      for (const piece of splitAtPauses(samples)) {
        const sound = levelled(piece);
        if (!sound) continue;
        const predict = await encodeSound(sound);
        await pause();
        const maxTokens = SPARE_TOKENS + Math.ceil((TOKENS_PER_SECOND * piece.length) / HEARING_RATE);
        const found = await search({ predict, favour, spell, suppressed, maxTokens, pause, prompt });
        const text = found ? favour.respell(decode(found.tokens).trim()) : "";
        if (!found || wordsOf(text).every((word) => echo.includes(word))) continue;
        const confidence = confidenceOf(found, text);
        parts.push({ text, confidence });
      }
      if (parts.length === 0) return NOTHING;
      return {
        text: parts.map(({ text }) => text).join(" "),
        confidence: parts.reduce((sum, { confidence }) => sum + confidence, 0) / parts.length,
      };
    },
  };
}
