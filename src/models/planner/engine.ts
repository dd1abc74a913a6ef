import { readFile } from "node:fs/promises";
import { Tokenizer } from "@huggingface/tokenizers";
import type { PlanRequest } from "../../contracts/plan-writer.ts";
import { checkpoint } from "../../io/worker-child.ts";
import { numbered } from "../onnx/checkpoint.ts";
import { readTrained, runDense, standardised } from "../onnx/dense.ts";
import { feedbackFeatures } from "./feedback.ts";
import { loadNetwork, type Network, type NetworkFiles } from "./network.ts";
import { AFTER_PICTURE, BEFORE_PICTURE } from "./sight.ts";

export interface EngineSettings extends NetworkFiles {
  tokenizer: string;
  /** V3's grounding head. */
  head?: string;
  threads: number;
}

interface Choice extends Pick<PlanRequest, "observation" | "feedback"> {
  /** A JPEG data URL. */
  picture?: string;
  /** The reply so far, in whole lines. */
  written: string;
  /** None may be the start of another. */
  options: string[];
}

export type Engine = Awaited<ReturnType<typeof loadEngine>>;

/** As in training/adapted.py. The head writes on the blanks, which V2 reads as they are. */
const BLANKS = "\nfeedback: _ _ _ _";
const MOST_OBSERVATION_TOKENS = 1500;

export async function loadEngine(settings: EngineSettings) {
  const network = await loadNetwork(settings, settings.threads);
  const head = settings.head && (await readTrained(settings.head, "head.0.weight"));
  const tokenizer = new Tokenizer(JSON.parse(await readFile(settings.tokenizer, "utf8")), {});
  const tokensOf = (text: string): number[] => tokenizer.encode(text, { add_special_tokens: false }).ids;
  const embedded = (text: string): Float32Array[] => tokensOf(text).map(network.embed);

  async function pictureOf({ picture }: Choice): Promise<Float32Array[]> {
    if (!picture || !network.see) return [];
    return [...embedded(BEFORE_PICTURE), ...(await network.see(picture)), ...embedded(AFTER_PICTURE)];
  }

  function promptOf({ observation, feedback }: Choice): Float32Array[] {
    const prompt = embedded(observation + BLANKS);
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

  /** The reply that was last asked about, of which `tokens` have been read. */
  let open: { key: string; read: ReturnType<Network["begin"]>; tokens: number[] } | undefined;

  return {
    /** The option that the model would write next. It is only run where the options part. */
    async choose(choice: Choice, signal: AbortSignal): Promise<string> {
      const key = JSON.stringify([choice.observation, choice.feedback, choice.picture]);
      const tokens = tokensOf(`\n${choice.written}`);
      const goesOn =
        open?.key === key &&
        open.tokens.every((token, at) => token === tokens[at]) &&
        open.tokens.length < tokens.length;
      const own = goesOn && open ? open : { key, read: network.begin(), tokens: [] };
      open = own;
      let left = [...new Set(choice.options)].map((text) => ({ text, rest: tokensOf(text) }));
      while (left.length > 1) {
        let allowed = [...new Set(left.map(({ rest: [next = 0] }) => next))];
        if (allowed.length > 1) {
          await checkpoint(signal);
          const unread = tokens.slice(own.tokens.length).map(network.embed);
          const start = own.tokens.length > 0 ? [] : [...(await pictureOf(choice)), ...promptOf(choice)];
          const score = await own.read([...start, ...unread]);
          own.tokens = [...tokens];
          allowed = allowed.toSorted((a, b) => score(b) - score(a));
        }
        const [token = 0] = allowed;
        tokens.push(token);
        left = left.flatMap(({ text, rest }) => (rest[0] === token ? { text, rest: rest.slice(1) } : []));
      }
      return left[0]?.text ?? "";
    },
  };
}
