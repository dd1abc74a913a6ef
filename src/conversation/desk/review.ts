import type { BrainOutput } from "../../contracts/brain.ts";
import { type DeskSettings, type DeskState, FROM_DESK } from "../../contracts/desk.ts";
import type { Asked, BrainLink } from "../brain-link.ts";
import type { Held } from "./held.ts";

/** `text` takes the place of the reply's words. */
export interface Verdict {
  text?: string;
  calls: boolean;
}

export type HeldReplies = Held<DeskState["heldReplies"][number], Verdict>;

/** More turns than can be open at once. */
const MOST_KEPT = 64;

const isSpeech = (output: BrainOutput) => output.type === "speech" || output.type === "voice";
const isDeed = ({ type }: BrainOutput): boolean => type === "call" || type === "cancel" || type === "goal";

/** The same brain, whose replies the experimenter may see first, and which they may leave out altogether. */
export function underReview(link: BrainLink, modes: () => DeskSettings, held: HeldReplies): BrainLink {
  /** `isOwn` is set where the brain was never asked, and so must hear no more of the turn. */
  const turns = new Map<string, PromiseWithResolvers<unknown> & { isOwn?: boolean }>();

  function turnOf(id: string) {
    const turn = turns.get(id) ?? Promise.withResolvers();
    turns.set(id, turn);
    for (const old of [...turns.keys()].slice(0, -MOST_KEPT)) turns.delete(old);
    return turn as NonNullable<ReturnType<typeof turns.get>>;
  }

  async function* reviewed(prompt: Asked, signal: AbortSignal): AsyncGenerator<BrainOutput> {
    const { id } = prompt;
    const outputs = await Array.fromAsync(link.ask(prompt, signal));
    if (signal.aborted) return;
    if (!outputs.some((one) => isSpeech(one) || isDeed(one) || one.type === "error")) return yield* outputs;
    // A reply to words that are then taken back is never shown.
    if (prompt.type === "turn") {
      const turn = turnOf(id);
      signal.addEventListener("abort", turn.resolve, { once: true });
      await turn.promise;
    }
    const words = outputs.map((one) => (isSpeech(one) ? (one.text ?? "") : ""));
    const calls = outputs.flatMap((one) => (one.type === "call" ? { tool: one.tool, args: one.args } : []));
    const verdict: Verdict | undefined = modes().replies
      ? await held.hold({ id, text: words.join("").trim(), calls }, signal)
      : { calls: true };
    if (!verdict || signal.aborted) return;

    const { text } = verdict;
    if (text !== undefined) link.send({ type: "cut", id, heard: "", heardMs: 0 });
    if (!verdict.calls) link.send({ type: "drop", id });
    const kept = outputs
      .filter((one) => (isSpeech(one) ? text === undefined : verdict.calls || !isDeed(one)))
      // An error would have the robot apologise, in place of what the experimenter wrote.
      .map(
        (one): BrainOutput =>
          one.type === "error" && text !== undefined ? { ...one, type: "warning" } : one,
      );
    yield* kept.filter(({ type }) => type === "decided");
    if (text) yield { id, type: "speech", text };
    yield* kept.filter(({ type }) => type !== "decided");
  }

  async function* silence({ id }: Asked): AsyncGenerator<BrainOutput> {
    turnOf(id).isOwn = true;
    yield { id, type: "decided", kind: "chat", via: FROM_DESK };
  }

  // A brain that heard the sound itself would answer that, and not the experimenter's transcript.
  const isDirect = (): boolean => !modes().wizard && !modes().transcripts;
  return {
    get sees() {
      return link.sees;
    },
    get hears() {
      return link.hears && isDirect();
    },
    get endsTurns() {
      return link.endsTurns && isDirect();
    },
    offers: link.offers,
    send(input) {
      if (input.type === "commit") turnOf(input.id).resolve(undefined);
      if (!("id" in input && turns.get(input.id)?.isOwn)) link.send(input);
    },
    ask: (prompt, signal) =>
      modes().wizard
        ? silence(prompt)
        : modes().replies
          ? reviewed(prompt, signal)
          : link.ask(prompt, signal),
  };
}
