import { TOOL_QUESTION } from "../../contracts/teamwork.ts";
import { after } from "../../core/clock.ts";
import type { ToolScope } from "../../core/tool.ts";

const PATIENCE_MS = 15_000;

/** Asks aloud, and gives whether the answer was yes. Silence is a no, and so is another question put after it. */
export async function askPerson(
  text: string,
  { clock, timeline, signal, runId, call }: ToolScope,
): Promise<boolean> {
  const id = `${TOOL_QUESTION}${runId}`;
  const open = (): string | undefined => timeline.latest("question.changed")?.data.open;
  const over = new AbortController();
  const { promise, resolve } = Promise.withResolvers<boolean>();
  signal.addEventListener("abort", () => resolve(false), { signal: over.signal });
  timeline.on(
    "question.answered",
    ({ data }) => data.id === id && resolve(data.answer === "yes"),
    over.signal,
  );
  timeline.on("question.changed", () => open() !== id && resolve(false), over.signal);
  timeline.publish("question.changed", { open: id, text });
  const saying = call("say", { text });
  void saying.done.then(() => after(clock, PATIENCE_MS, () => resolve(false), over.signal));
  const isYes = !signal.aborted && (await promise);
  over.abort("the question is over");
  saying.cancel("the question is over");
  if (open() === id) timeline.publish("question.changed", {});
  signal.throwIfAborted();
  return isYes;
}
