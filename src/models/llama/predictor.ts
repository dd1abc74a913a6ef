import type { LlamaContextSequence, LlamaModel, Token } from "node-llama-cpp";
import { importRuntime } from "../../io/runtimes.ts";
import { checkpoint } from "../../io/worker-child.ts";
import type { Governor } from "./governor.ts";

const { TokenBias } = await importRuntime("node-llama-cpp");

/** One prompt's cache. Only what differs from the last use is read again. */
export interface Predictor {
  /** Makes the cache begin with these tokens. */
  read(tokens: readonly Token[], signal: AbortSignal, onProgress?: (done: number) => void): Promise<void>;
  /** The token that follows these. */
  next(tokens: readonly Token[], choice: Choice, signal: AbortSignal): Promise<Token>;
}

export interface Choice {
  /** Left out, any. */
  allowed?: readonly Token[];
  /** Added to the logit of the first that is allowed. */
  margin?: number;
  /** A guess at the tokens to come. They are tried in the same batch, so those that prove right cost far less. */
  draft?: readonly Token[];
  temperature?: number;
  /** Is told how likely each of the allowed tokens was. The likeliest is then taken. */
  onOdds?(odds: number[]): void;
  /** Is told how likely the token was. */
  onChance?(chance: number): void;
}

/** An abort is noticed between batches. On two cores one takes about half a second. */
const BATCH = 32;
/** Far above any gap between logits, so the allowed tokens keep their order and all others fall away. */
const ALLOWED_BOOST = 200;

export function sharedLength(a: readonly Token[], b: readonly Token[]): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return length;
}

export function createPredictor(
  model: LlamaModel,
  sequence: LlamaContextSequence,
  governor: Governor,
): Predictor {
  /** What the model would write, unconstrained, after so many of the cached tokens. */
  const foreseen = new Map<number, { token: Token; chance: number }>();

  function step<T>(evaluate: () => Promise<T>): Promise<T> {
    model.llama.maxThreads = governor.threads();
    return governor.watch(evaluate);
  }

  /** Rewinds to what the cache shares with `tokens`, and reads on until at most `leave` are left. */
  async function advance(
    tokens: readonly Token[],
    leave: number,
    signal: AbortSignal,
    onProgress?: (done: number) => void,
  ): Promise<Token[]> {
    await checkpoint(signal);
    const cached = sequence.contextTokens;
    // The last token is read again when its successor is wanted, because logits are not cached.
    let done = Math.min(sharedLength(tokens, cached), tokens.length - Math.min(leave, 1));
    if (done === tokens.length) return [];
    foreseen.clear();
    if (done < cached.length) await sequence.eraseContextTokenRanges([{ start: done, end: cached.length }]);
    // A recurrent model can only rewind to a checkpoint.
    done = sequence.contextTokens.length;
    while (tokens.length - done > leave) {
      const batch = tokens.slice(done, Math.min(done + BATCH, tokens.length - Math.min(leave, 1)));
      await step(() => sequence.evaluateWithoutGeneratingNewTokens(batch));
      done += batch.length;
      onProgress?.(done);
      await checkpoint(signal);
    }
    return tokens.slice(done);
  }

  return {
    read: async (tokens, signal, onProgress) => void (await advance(tokens, 0, signal, onProgress)),
    async next(tokens, { allowed, margin = 0, draft = [], temperature = 0, onOdds, onChance }, signal) {
      const isCached = sharedLength(tokens, sequence.contextTokens) === tokens.length;
      const known = isCached ? foreseen.get(tokens.length) : undefined;
      if (known && !onOdds && (!allowed || allowed.includes(known.token))) {
        onChance?.(known.chance);
        return known.token;
      }

      const rest = await advance(tokens, BATCH, signal);
      const tokenBias = new TokenBias(model.tokenizer);
      for (const [index, token] of (allowed ?? []).entries())
        tokenBias.set(token, { logit: ALLOWED_BOOST + (index === 0 ? margin : 0) });
      if (onOdds && allowed) {
        const options = { temperature: 1, topK: allowed.length, topP: 1, tokenBias };
        const results = await step(() =>
          sequence.controlledEvaluate([
            ...rest.slice(0, -1),
            [rest.at(-1) as Token, { generateNext: { probabilities: true, options } }],
          ]),
        );
        const odds = allowed.map((token) => results.at(-1)?.next.probabilities?.get(token) ?? 0);
        onOdds(odds);
        return allowed[odds.indexOf(Math.max(...odds))] as Token;
      }
      const asking = (options: object) => ({
        generateNext: { token: true, confidence: !!onChance, options },
      });
      const results = await step(() =>
        sequence.controlledEvaluate([
          ...rest.slice(0, -1),
          [rest.at(-1) as Token, asking({ temperature, tokenBias })],
          ...draft.map((token): [Token, object] => [token, asking({ temperature })]),
        ]),
      );
      const written = results.slice(rest.length - 1).map((result) => result?.next);
      for (const [index, { token, confidence: chance = 1 } = {}] of written.entries())
        if (typeof token === "number" && (index > 0 || !allowed))
          foreseen.set(tokens.length + index, { token, chance });
      const { token, confidence = 1 } = written[0] ?? {};
      if (typeof token !== "number") throw new Error("The language model gave no token.");
      onChance?.(confidence);
      return token;
    },
  };
}
