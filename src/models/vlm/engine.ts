import { hash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { Tokenizer } from "@huggingface/tokenizers";
import type { Picture, PictureQuestion } from "../../contracts/vision.ts";
import { checkpoint } from "../../io/worker-child.ts";
import { openCheckpoint } from "../onnx/checkpoint.ts";
import { openDecoder, type Reading, type Text } from "../onnx/llama/decoder.ts";
import { TEXT_MODEL } from "../onnx/smolvlm/config.ts";
import { openEncoder } from "../onnx/smolvlm/encoder.ts";
import type { VlmFiles } from "./files.ts";

export interface EngineSettings extends VlmFiles {
  threads: number;
}

export type Engine = Awaited<ReturnType<typeof loadEngine>>;

type Asked = PictureQuestion & { tile: Picture };

/** SmolVLM's chat template, for one tile and then a question. */
const BEFORE_PICTURE = "<|im_start|>User:<fake_token_around_image><global-img>";
const AFTER_PICTURE = "<fake_token_around_image>";
const END = "<end_of_utterance>";
/** Each takes about 6 MB. */
const MOST_PICTURES = 8;
/** A full stop after a digit may be a decimal point, which the next token shows. */
const SENTENCE = /^.*?(?:\D\.|\d\.(?=\D)|[!?]|\S(?=\n))["']?/s;
/** An answer that has become this unlikely is not read to its end. */
const NEGLIGIBLE = 0.002;

function chancesOf({ logits }: Reading): Float32Array {
  const top = logits.reduce((most, logit) => Math.max(most, logit), -Infinity);
  const weights = logits.map((logit) => Math.exp(logit - top));
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  return weights.map((weight) => weight / total);
}

const stepOf = (reading: Reading) => ({ reading, chances: chancesOf(reading) });
type Step = ReturnType<typeof stepOf>;

export async function loadEngine({ config, threads, ...files }: EngineSettings) {
  const encode = await openEncoder(files.encoder, threads);
  const empty = await openDecoder(files.decoder, config.text_config, threads);
  // It stays open, since a token's embedding is read from it when needed.
  const weights = await openCheckpoint(files.weights);
  const tokenizer = new Tokenizer(JSON.parse(await readFile(files.tokenizer, "utf8")), {});
  const tokensOf = (text: string): number[] => tokenizer.encode(text, { add_special_tokens: false }).ids;
  const embed = (token: number): Float32Array => weights.row(`${TEXT_MODEL}.embed_tokens.weight`, token);
  const embedded = (text: string): Float32Array[] => tokensOf(text).map(embed);
  const [end] = tokensOf(END);
  const seen = new Map<string, Text>();

  async function afterPicture(tile: Picture, signal: AbortSignal): Promise<Text> {
    const key = hash("sha1", tile.rgb);
    const text =
      seen.get(key) ??
      (await empty.read([...embedded(BEFORE_PICTURE), ...(await encode(tile)), ...embedded(AFTER_PICTURE)]));
    seen.delete(key);
    seen.set(key, text);
    if (seen.size > MOST_PICTURES) seen.delete(seen.keys().next().value as string);
    await checkpoint(signal);
    return text;
  }

  async function ask({ tile, text, opening }: Asked, signal: AbortSignal): Promise<Reading> {
    // Without angle brackets, a question cannot spell the template's own tokens.
    const turn = `${text.replace(/[<>]/g, " ")}${END}\nAssistant:${opening ? ` ${opening}` : ""}`;
    return (await afterPicture(tile, signal)).read(embedded(turn));
  }

  return {
    async write(asked: Asked & { mostTokens: number }, signal: AbortSignal) {
      let reading = await ask(asked, signal);
      const tokens: number[] = [];
      let [text, chance] = ["", 1];
      while (true) {
        const chances = chancesOf(reading);
        const token = chances.reduce((best, one, at) => (one > (chances[best] as number) ? at : best), 0);
        if (token === end) break;
        tokens.push(token);
        text = tokenizer.decode(tokens, { skip_special_tokens: true }).trim();
        const [sentence] = SENTENCE.exec(text) ?? [];
        if (sentence) return { text: sentence, chance };
        chance = Math.min(chance, chances[token] as number);
        if (tokens.length >= asked.mostTokens) break;
        await checkpoint(signal);
        reading = await reading.read([embed(token)]);
      }
      return { text, chance };
    },

    async score(asked: Asked & { answers: readonly string[] }, signal: AbortSignal): Promise<number[]> {
      const steps = new Map([["", stepOf(await ask(asked, signal))]]);
      const scores: number[] = [];
      for (const answer of asked.answers) {
        const tokens = tokensOf(` ${answer}`);
        let [step, chance] = [steps.get("") as Step, 1];
        for (const [at, token] of tokens.entries()) {
          chance *= step.chances[token] as number;
          if (at === tokens.length - 1 || chance < NEGLIGIBLE) break;
          // Answers that begin alike, as digits do with their space, share the reading of that.
          const key = tokens.slice(0, at + 1).join();
          await checkpoint(signal);
          step = steps.get(key) ?? stepOf(await step.reading.read([embed(token)]));
          steps.set(key, step);
        }
        scores.push(chance);
      }
      return scores;
    },
  };
}
