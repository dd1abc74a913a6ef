import { isToolWaiting } from "../../conversation/questions.ts";
import type { Scope } from "../../core/tool.ts";

export interface Line {
  text: string;
  /** Of the lines that wait, the lowest goes first. */
  rank: number;
  /** It waits only for the first clause of a line that is being heard. */
  cutsIn?: boolean;
  /** A line that is no longer true, or no longer needed, is not said. */
  isDue(): boolean;
  onSaid?(runId: number): void;
}

export interface Lines {
  /** Settles when the line has begun to be heard, or never will be. */
  say(line: Line): Promise<void>;
  readonly isQuiet: boolean;
}

const TRIES = 3;
/** What the person said may be the very answer, and takes a moment to have its effect. */
const SETTLE_MS = 400;

/** Gives the voice one line at a time, so that what is said is chosen as late as it can be. */
export function createLines({ clock, timeline, signal, call }: Scope): Lines {
  let waiting: (Line & { tries: number; begun(): void })[] = [];
  let isSpeaking = false;
  let cut = (): void => {};

  async function speak(): Promise<void> {
    isSpeaking = true;
    while (waiting.length > 0 && !signal.aborted) {
      // Nothing comes between a tool's question and its answer.
      while (isToolWaiting(timeline) && !signal.aborted) await clock.sleep(SETTLE_MS, signal).catch(() => {});
      const [line, ...rest] = waiting.toSorted((a, b) => a.rank - b.rank);
      waiting = rest;
      if (line?.isDue()) {
        const over = new AbortController();
        const run = call("say", { text: line.text });
        line.onSaid?.(run.id);
        let clauses = 0;
        cut = () => {
          if (clauses < 2 || line.cutsIn || !waiting.some(({ cutsIn }) => cutsIn)) return;
          line.tries = 0;
          run.cancel("there is something more urgent to say");
        };
        const onAudible = (): void => {
          clauses++;
          line.begun();
          cut();
        };
        timeline.on("voice.clause", ({ data }) => data.runId === run.id && onAudible(), over.signal);
        const { status } = await run.done;
        over.abort("the line is over");
        // Whatever the person says cuts the robot off, and what they have not heard they do not know.
        const isCutOff = status === "cancelled" && line.tries-- > 0;
        if (isCutOff) await clock.sleep(SETTLE_MS, signal).catch(() => {});
        if (isCutOff && line.tries > 0) {
          waiting.unshift(line);
          continue;
        }
      }
      line?.begun();
    }
    isSpeaking = false;
  }

  return {
    say: (line) =>
      new Promise((begun) => {
        waiting.push({ ...line, tries: TRIES, begun });
        cut();
        // Lines that are given together are ranked together.
        if (!isSpeaking) queueMicrotask(() => isSpeaking || void speak());
      }),
    get isQuiet() {
      return !isSpeaking && waiting.length === 0;
    },
  };
}
