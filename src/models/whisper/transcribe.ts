import { readFile } from "node:fs/promises";
import { Tokenizer } from "@huggingface/tokenizers";
import { checkpoint } from "../../io/worker-child.ts";
import { HEARING_RATE } from "../../vocabulary/audio.ts";
import type { Recogniser, Transcript } from "../../vocabulary/models.ts";
import { createFavour, wordsOf } from "./favour.ts";
import type { WhisperFiles } from "./files.ts";
import { openNetwork } from "./network.ts";
import { levelled, splitAtPauses } from "./pieces.ts";
import { search } from "./search.ts";

/** Fast speech with its punctuation stays under seven tokens a second. */
const TOKENS_PER_SECOND = 8;
const SPARE_TOKENS = 6;
const NOTHING: Transcript = { text: "", confidence: 0 };

/** Whisper in this process. */
export async function openWhisper(files: WhisperFiles, threads: number): Promise<Recogniser> {
  const encodeSound = await openNetwork(files, threads);
  const tokenizer = new Tokenizer(JSON.parse(await readFile(files.tokenizer, "utf8")), {});
  const encode = (text: string): number[] => tokenizer.encode(text, { add_special_tokens: false }).ids;
  const decode = (tokens: number[]): string =>
    tokenizer.decode(tokens, { clean_up_tokenization_spaces: false });
  const spellings: string[] = [];
  const spell = (token: number): string => (spellings[token] ??= decode([token]));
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
        const prompt: number[] = [];
        const found = await search({ predict, favour, spell, suppressed, maxTokens, pause, prompt });
        const text = found ? decode(found.tokens).trim() : "";
        if (!found || wordsOf(text).length === 0) continue;
        const confidence = Math.exp(found.chance / (found.tokens.length + 1)) * (1 - found.silent);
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
