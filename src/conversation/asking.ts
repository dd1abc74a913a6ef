import { after } from "../core/clock.ts";
import type { Scope } from "../core/tool.ts";

const PATIENCE_MS = 25_000;

/**
 * Opens a question that a bare yes or no answers, and gives its text for the caller to say. Any other turn,
 * another question or silence closes it with no answer. The scope must outlive it, as a part's does.
 */
export function openQuestion(
  { clock, timeline, signal }: Scope,
  id: string,
  text: string,
  onAnswer: (isYes: boolean) => void,
): string {
  const over = new AbortController();
  const open = AbortSignal.any([signal, over.signal]);
  const isOpen = (): boolean => timeline.latest("question.changed")?.data.open === id;
  function close(): void {
    over.abort();
    if (isOpen()) timeline.publish("question.changed", {});
  }
  timeline.publish("question.changed", { open: id, text });
  const askedSeq = timeline.latest("question.changed")?.seq ?? 0;
  timeline.on("question.changed", ({ seq }) => seq > askedSeq && over.abort(), open);
  timeline.on(
    "question.answered",
    ({ data }) => {
      if (data.id !== id) return;
      close();
      onAnswer(data.answer === "yes");
    },
    open,
  );
  // An answer is published before the brain would decide on it.
  timeline.on("turn.committed", () => after(clock, 0, close, open), open);
  after(clock, PATIENCE_MS, close, open);
  return text;
}
