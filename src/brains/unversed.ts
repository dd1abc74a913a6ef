import type { Language } from "../vocabulary/language.ts";
import type { LanguageModel } from "../vocabulary/language-model.ts";
import type { Embedder } from "../vocabulary/models.ts";
import { phrase } from "../vocabulary/phrases.ts";
import { dot } from "../vocabulary/vectors.ts";

/** Rewordings of one remark score above this. */
const SAME_REMARK = 0.85;

/**
 * Stands in for an embedded model that does not know the language, since a wrong action is worse than none.
 * It declines every task, and answers only the remarks that the language's `replies` have.
 */
export function createUnversedModel(embedder: Embedder, { conversation, examples }: Language): LanguageModel {
  const remarks = examples.replies.map(([remark]) => remark);

  async function replyTo(text: string, signal: AbortSignal): Promise<string> {
    const [said = new Float32Array()] = await embedder.embed([text], signal);
    const scores = (await embedder.embed(remarks, signal)).map((remark) => dot(remark, said));
    const best = scores.indexOf(Math.max(SAME_REMARK, ...scores));
    return examples.replies[best]?.[1] ?? phrase(conversation.phrases, "noTalk");
  }

  return {
    reasons: false,
    async *reply({ steps, text }, signal) {
      if (steps) yield { type: "call", tool: "unable", args: {} };
      else if (text) yield { type: "text", text: await replyTo(text, signal) };
    },
  };
}
