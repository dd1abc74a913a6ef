import type { Token } from "node-llama-cpp";
import { type Choice, sharedLength } from "./predictor.ts";

/** A model's reply as it grows, in text. What is forced costs no step: it is read in one batch with the next choice. */
export interface Writer {
  readonly text: string;
  force(text: string): void;
  /** Goes back to what `text` was. */
  rewind(text: string): void;
  /** Writes the likeliest of these, and gives its index. One that ends in END closes the reply. A `margin` is the first's. */
  choose(options: readonly string[], how?: Pick<Choice, "onOdds" | "margin">): Promise<number>;
  /** Writes freely, up to the first match of `until`, which is left unwritten. Yields the text piece by piece. */
  write(until: RegExp, mostTokens: number): AsyncGenerator<string>;
}

export const END = "\0";

export interface WriterSetup {
  tokenize(text: string): Token[];
  detokenize(tokens: readonly Token[]): string;
  endToken: Token;
  isEnd(token: Token): boolean;
  /** The token that follows the prompt and these. */
  next(reply: readonly Token[], choice: Choice): Promise<Token>;
  /** Words that the reply is likely to repeat. */
  source: string;
}

const DRAFT_TOKENS = 2;

export function createWriter({ tokenize, detokenize, endToken, isEnd, next, source }: WriterSetup): Writer {
  let text = "";

  /** What followed the reply's last word, where that word last stood in the source or earlier in the reply. */
  function draftAfter(written: string): Token[] {
    const [word] = /[\p{L}\p{N}]+$/u.exec(written) ?? [];
    const earlier = `${source}\n${written.slice(0, -(word?.length ?? 0))}`;
    const after =
      word &&
      [...earlier.matchAll(new RegExp(`(?<![\\p{L}\\p{N}])${word}(?=( [^\\n"]+))`, "gu"))].at(-1)?.[1];
    return after ? tokenize(after).slice(0, DRAFT_TOKENS) : [];
  }

  return {
    get text() {
      return text;
    },
    force(more) {
      text += more;
    },
    rewind(earlier) {
      text = earlier;
    },
    async choose(options, { onOdds, margin } = {}) {
      // The whole reply is split again each time, since a token may span what was written and what is offered.
      let left = options.map((option, index) => ({
        index,
        tokens: [...tokenize(text + option.replace(END, "")), ...(option.endsWith(END) ? [endToken] : [])],
      }));
      for (let [first] = left; first && left.length > 1; [first] = left) {
        const { tokens } = first;
        const at = Math.min(...left.map((other) => sharedLength(tokens, other.tokens)));
        const allowed = [...new Set(left.flatMap((other) => other.tokens.slice(at, at + 1)))];
        // Where one option is whole, a longer one is taken only if the model would write it anyway.
        const whole = left.find((other) => other.tokens.length === at);
        const isOpen = whole !== undefined || allowed.includes(endToken);
        const token = await next(
          tokens.slice(0, at),
          isOpen ? {} : { allowed, onOdds, ...(first.index === 0 && { margin }) },
        );
        const going = left.filter((other) => other.tokens[at] === token);
        const ending = whole ?? left.find((other) => other.tokens[at] === endToken);
        left = going.length > 0 ? going : [ending ?? first];
      }
      const index = left[0]?.index ?? 0;
      text += options[index]?.replace(END, "");
      return index;
    },
    async *write(until, mostTokens) {
      const [before, start] = [tokenize(text), text];
      const tokens: Token[] = [];
      while (tokens.length < mostTokens) {
        const token = await next([...before, ...tokens], { draft: draftAfter(text) });
        if (isEnd(token)) return;
        tokens.push(token);
        const all = detokenize([...before, ...tokens]).slice(detokenize(before).length);
        // A character that spans tokens is not whole yet.
        if (all.endsWith("\uFFFD")) continue;
        const end = all.search(until);
        const piece = (end < 0 ? all : all.slice(0, end)).slice(text.length - start.length);
        text += piece;
        if (piece) yield piece;
        if (end >= 0) return;
      }
    },
  };
}
