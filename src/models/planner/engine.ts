import { readFile } from "node:fs/promises";
import { Tokenizer } from "@huggingface/tokenizers";
import { type PlanRequest, VERDICTS } from "../../contracts/plan-writer.ts";
import { checkpoint } from "../../io/worker-child.ts";
import { numbered } from "../onnx/checkpoint.ts";
import { readTrained, runDense, standardised } from "../onnx/dense.ts";
import { feedbackFeatures } from "./feedback.ts";
import { loadNetwork, type NetworkFiles } from "./network.ts";

export interface EngineSettings extends NetworkFiles {
  tokenizer: string;
  /** V3's grounding head. */
  head?: string;
  threads: number;
}

export type Engine = Awaited<ReturnType<typeof loadEngine>>;

/** As in training/planner_model.py. The head writes on the blanks, which V2 reads as they are. */
const BLANKS = "\nfeedback: _ _ _ _";
const END = "\nend";
const MOST_STEPS = 24;
const MOST_OBSERVATION_TOKENS = 1500;

export async function loadEngine(settings: EngineSettings) {
  const network = await loadNetwork(settings, settings.threads);
  const head = settings.head && (await readTrained(settings.head, "head.0.weight"));
  const tokenizer = new Tokenizer(JSON.parse(await readFile(settings.tokenizer, "utf8")), {});
  const tokensOf = (text: string): number[] => tokenizer.encode(text, { add_special_tokens: false }).ids;

  function promptOf({ observation, feedback }: PlanRequest): Float32Array[] {
    const prompt = tokensOf(observation + BLANKS).map(network.embed);
    if (prompt.length > MOST_OBSERVATION_TOKENS) throw new Error("the scene is too large for it");
    if (!head || !feedback?.length) return prompt;
    const written = runDense(
      head,
      numbered(head, "head", "weight"),
      standardised(head, feedbackFeatures(feedback)),
    );
    let at = 0;
    const blanks = prompt.splice(-written.length / (prompt[0]?.length ?? 1));
    return [...prompt, ...blanks.map((blank) => blank.map((value) => value + (written[at++] as number)))];
  }

  return {
    async write(request: PlanRequest, signal: AbortSignal): Promise<string> {
      const read = network.begin();
      let unread = promptOf(request);
      let score = (_token: number): number => 0;
      let reply = "";

      /** The model is only run where there is a choice. `then` may follow, which tells "pot" from "pot-2". */
      async function choose(options: readonly string[], then: readonly string[]): Promise<string> {
        let left = options.map((text) => ({ text, rest: tokensOf(text) }));
        while (left.length > 1) {
          const complete = left.filter(({ rest }) => rest.length === 0);
          const onward = left.flatMap(({ rest }) => rest.slice(0, 1));
          const allowed = [
            ...new Set([
              ...onward,
              ...(complete.length > 0 ? then.flatMap((text) => tokensOf(text).slice(0, 1)) : []),
            ]),
          ];
          if (allowed.length > 1 && unread.length > 0) {
            await checkpoint(signal);
            [score, unread] = [await read(unread), []];
          }
          const [token = 0] = allowed.toSorted((a, b) => score(b) - score(a));
          if (onward.includes(token)) unread.push(network.embed(token));
          left = onward.includes(token)
            ? left
                .filter(({ rest }) => rest[0] === token)
                .map(({ text, rest }) => ({ text, rest: rest.slice(1) }))
            : complete.slice(0, 1);
        }
        const { text = "", rest = [] } = left[0] ?? {};
        unread.push(...rest.map(network.embed));
        return text;
      }

      const [roles = [], ...slots] = request.slots.map((words, at) =>
        words.map((word) => `${at > 0 ? " " : "\n"}${word}`),
      );
      reply += await choose(
        VERDICTS.map((verdict) => `\narm ${verdict}`),
        roles,
      );
      for (let step = 0; step < MOST_STEPS; step++) {
        const role = await choose([...roles, END], slots[0] ?? []);
        if (role === END) break;
        reply += role;
        for (const [at, words] of slots.entries()) reply += await choose(words, slots[at + 1] ?? roles);
      }
      return reply.trim();
    },
  };
}
