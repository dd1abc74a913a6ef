import type { Turn } from "../contracts/topics.ts";
import type { Clock } from "../core/clock.ts";
import type { Timeline } from "../core/timeline.ts";
import type { Args, Run } from "../core/tool.ts";
import type { Heard } from "../voice/script.ts";
import type { Utterance } from "../voice/voice.ts";
import { createBrevity, cutVoiced } from "./brevity.ts";
import { timingOf } from "./timing.ts";

/** All that one exchange says. Sound is made at once, and played when the turn is committed. */
export interface Speaking {
  /** `onCut` is called if less than all of it is heard. */
  open(onAudible?: () => void, onCut?: (heard: Heard) => void): Utterance;
  say(line: string): void;
  /** Settles once the line has begun to be heard, or never will be. */
  announce(line: string): Promise<unknown>;
  /** Gives the endings of what has been started since the last call. */
  takeStarted(): Promise<unknown>[];
  /** When its first sound was played; Infinity until then. */
  readonly audibleMs: number;
}

export interface SpeakingSetup {
  clock: Clock;
  timeline: Timeline;
  openUtterance(): Utterance;
  call(tool: string, args: Args): Run;
  /** The most sentences to say in answer to one turn. */
  mostSentences?(): number | undefined;
}

export function createSpeaking(
  turn: Turn,
  committed: Promise<boolean>,
  signal: AbortSignal,
  setup: SpeakingSetup,
): Speaking {
  const stopped = new Promise((resolve) => signal.addEventListener("abort", resolve, { once: true }));
  const started: Promise<unknown>[] = [];
  let audibleMs = Infinity;

  const brevity = createBrevity(setup.mostSentences?.());

  function begin(onAudible?: () => void, onCut?: (heard: Heard) => void, onRun?: (run: Run) => void) {
    const utterance = setup.openUtterance();
    void committed.then((isCommitted) => {
      if (!isCommitted || signal.aborted) {
        utterance.discard();
        return onCut?.({ heard: "", heardMs: 0 });
      }
      const run: Run = utterance.start(
        setup.call,
        (onset) => {
          if (audibleMs === Infinity && !turn.event)
            setup.timeline.publish("turn.timed", timingOf(turn, onset));
          audibleMs = Math.min(audibleMs, onset.audibleAt);
          onAudible?.();
        },
        (heard, isWhole) => isWhole || onCut?.(heard),
      );
      started.push(run.done);
      onRun?.(run);
    });
    return utterance;
  }

  const open: Speaking["open"] = (onAudible, onCut) => {
    let isVoiced = false;
    const utterance = begin(onAudible, onCut, (run) => cutVoiced(run, () => isVoiced, brevity, setup));
    return {
      ...utterance,
      add: (text, atOnce) => utterance.add(brevity.take(text), atOnce),
      addVoiced(piece) {
        isVoiced = true;
        utterance.addVoiced(piece);
      },
      close() {
        if (!isVoiced) brevity.close();
        utterance.close();
      },
    };
  };

  function say(line: string, onAudible?: () => void): void {
    // A question that the robot waits on is asked whatever has been said before.
    const utterance = (line.endsWith("?") ? begin : open)(onAudible);
    utterance.add(line);
    utterance.close();
  }

  return {
    open,
    say,
    async announce(line) {
      const audible = new Promise<void>((resolve) => say(line, resolve));
      // By now `open` has started the run.
      await committed;
      return Promise.race([audible, started.at(-1), stopped]);
    },
    takeStarted: () => started.splice(0),
    get audibleMs() {
      return audibleMs;
    },
  };
}
