import type { CallRecord, Message, Prompt } from "../contracts/brain.ts";
import type { Told } from "../contracts/topics.ts";
import type { Topics } from "../core/timeline.ts";

export function callLine({ tool, args, outcome }: CallRecord): string {
  return `${tool}(${JSON.stringify(args)}) → ${outcome ? shown(outcome) : "…"}`;
}

/** A user's tool can return anything. */
function shown(value: unknown): string {
  try {
    return JSON.stringify(value);
  } catch {
    return String(value);
  }
}

const lineOf = (message: Message): string =>
  message.role === "calls" ? message.calls.map(callLine).join("\n") : `${message.role}: ${message.text}`;

/** A prompt as text. `read` is what the brain says that it read besides. */
export function toldOf(
  prompt: Prompt & { calls?: readonly CallRecord[]; round?: number },
  read: readonly string[],
): Topics["brain.told"] {
  const { turn, history, context, images = [], calls, round = 0 } = prompt;
  const told: Told[] = [
    { part: "history", text: history.map(lineOf).join("\n") },
    { part: "context", text: [...context, ...read].join("\n") },
    calls ? { part: "results", text: calls.map(callLine).join("\n") } : { part: "turn", text: turn.text },
  ];
  return {
    turnId: turn.id,
    round,
    told: told.filter(({ text }) => text),
    images: images.map(({ url }) => url),
  };
}
