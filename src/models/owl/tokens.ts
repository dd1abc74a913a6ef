import { readFile } from "node:fs/promises";
import { Tokenizer } from "@huggingface/tokenizers";

const [OPENING, CLOSING] = ["<|startoftext|>", "<|endoftext|>"];
const WORD = String.raw`'s|'t|'re|'ve|'m|'ll|'d|\p{L}+|\p{N}|[^\s\p{L}\p{N}]+`;

/** CLIP's tokeniser, from vocab.json and merges.txt. It cuts a long text to `most` tokens, and keeps the closing one. */
export async function loadTokeniser(vocabFile: string, mergesFile: string, most: number) {
  const vocab: Record<string, number> = JSON.parse(await readFile(vocabFile, "utf8"));
  const merges = (await readFile(mergesFile, "utf8")).trim().split(/\r?\n/).slice(1);
  const tokenizer = new Tokenizer(
    {
      added_tokens: [],
      normalizer: { type: "Sequence", normalizers: [{ type: "NFC" }, { type: "Lowercase" }] },
      pre_tokenizer: {
        type: "Sequence",
        pretokenizers: [
          { type: "Split", pattern: { Regex: WORD }, behavior: "Removed", invert: true },
          { type: "ByteLevel", add_prefix_space: false },
        ],
      },
      model: { type: "BPE", vocab, merges, end_of_word_suffix: "</w>", unk_token: CLOSING },
      post_processor: null,
      decoder: null,
    },
    {},
  );
  return (text: string): Int32Array =>
    Int32Array.from(
      [vocab[OPENING], ...tokenizer.encode(text).ids.slice(0, most - 2), vocab[CLOSING]],
      Number,
    );
}
