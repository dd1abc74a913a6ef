import { openQuestion } from "../../conversation/questions.ts";
import { after } from "../../core/clock.ts";
import type { ToolScope } from "../../core/tool.ts";

const PATIENCE_MS = 15_000;

/** Asks aloud, and gives whether the answer was yes. Silence is a no, and so is another question put after it. */
export async function askPerson(
  text: string,
  { clock, timeline, signal, call }: ToolScope,
): Promise<boolean> {
  const over = new AbortController();
  const { promise, resolve } = Promise.withResolvers<boolean>();
  signal.addEventListener("abort", () => resolve(false), { signal: over.signal });
  const asking = { kind: "tool", text, onAnswer: resolve, onReplaced: () => resolve(false) } as const;
  const question = openQuestion({ timeline, signal: over.signal }, asking);
  const saying = call("say", { text });
  void saying.done.then(() => after(clock, PATIENCE_MS, () => resolve(false), over.signal));
  const isYes = !signal.aborted && (await promise);
  over.abort("the question is over");
  saying.cancel("the question is over");
  question.close();
  signal.throwIfAborted();
  return isYes;
}
