import type { Clock } from "../core/clock.ts";
import type { Menu } from "../core/part.ts";
import type { Call, Outcome, Tool } from "../core/tool.ts";
import type { Audio } from "./audio.ts";
import type { Language } from "./language.ts";
import type { Image, ReplyKind, Turn } from "./topics.ts";
import type { References, World } from "./world.ts";

/** A call that a brain made, and what has become of it. */
export interface CallRecord extends Call {
  id: string;
  /** Absent until it ends. Its reason can be spoken, whereas `detail` is for a model alone. */
  outcome?: Outcome & { detail?: string };
  /** Set when it never ran because an earlier call of its reply did not succeed. */
  skipped?: boolean;
  /** Set when the person was asked what they meant by this argument. */
  question?: { arg: string; candidates: string[] };
}

/** The history. The robot's entries hold only what was heard. */
export type Message =
  | {
      role: "person";
      text: string;
      turnId: string /** How it was taken, once that is known. */;
      kind?: ReplyKind;
    }
  | { role: "robot"; text: string }
  /** Something that happened, such as a touch. It is nobody's words, and asks for no reply. */
  | { role: "note"; text: string }
  | { role: "calls"; calls: readonly CallRecord[] };

/** What a brain is given to answer. Everything that it sends back carries the same `id`. */
export interface Prompt {
  id: string;
  turn: Turn;
  /** What was said and done before the turn; with results, since then too. */
  history: readonly Message[];
  /** The turn is a cry or a warning, so only a reply that is `sure` will be used. */
  isAlarm?: boolean;
  /** What the parts have to say about the turn. */
  context: readonly string[];
  /** For a brain that `sees`: the pictures that the calls took, or that came with an event. */
  images?: readonly Image[];
}

export type BrainInput =
  /** It may still be retracted. Nothing that the brain answers is heard or done before the commit. */
  | ({ type: "turn" } & Prompt)
  /** Every call of one reply, each answered once. `round` counts the replies to this turn so far. */
  | ({ type: "results"; calls: readonly CallRecord[]; round: number; wantsReply: boolean } & Prompt)
  | { type: "commit"; id: string }
  /** No more of this reply is wanted: its turn was retracted, or the person cut in. */
  | { type: "drop"; id: string }
  /** The speech of this reply was cut off, or never played. It may come after the reply's "done". */
  | { type: "cut"; id: string; heard: string; heardMs: number }
  /**
   * For a brain that hears: the person's sound at HEARING_RATE, from just before their first word until the
   * turn is committed. A spoken turn's sound is all that has come since the last commit or "unheard".
   */
  | { type: "audio"; samples: Float32Array }
  /** That sound was no turn for the brain, and must be forgotten. */
  | { type: "unheard" }
  /** The robot is idle, or the person has started to speak, which leaves time to get ready. `text` is their words so far. */
  | { type: "listening"; history: readonly Message[]; context?: readonly string[]; text?: string };

export type BrainOutput = {
  id: string;
} /** `sure` is set when every word of the turn is accounted for, and `doubtful` when the person should confirm the reading. */ & (
  | { type: "decided"; kind: ReplyKind; via: string; sure?: boolean; doubtful?: boolean }
  /** With `atOnce`, it is spoken without waiting for the end of its clause. */
  | { type: "speech"; text: string; atOnce?: boolean }
  /** Speech in the brain's own voice: sound, its words, or both. */
  | { type: "voice"; audio?: Audio; text?: string }
  /** Its own transcript of the committed turn with this id. It may come after the reply's "done". */
  | { type: "transcript"; text: string }
  /** With the id "": it judges that the person has finished. */
  | { type: "boundary" }
  /** With the id "": a local brain has taken over from one that cannot be reached, or has handed back. */
  | { type: "fallback"; active: boolean }
  | ({ type: "call" } & Call)
  /** A job that the person might like done, which the robot may then offer. */
  | { type: "goal"; text: string }
  /** Gives up what earlier turns set going. */
  | { type: "cancel" }
  /** Something went wrong that the brain is mending by itself. It is shown, and not spoken. The id may be "". */
  | { type: "warning"; message: string }
  /** What it read for this reply besides the prompt, so that the record of what it was told is whole. */
  | { type: "read"; text: string }
  | { type: "done" }
  /** Ends the reply, as "done" does. `crashed` is set when a model's process died under it, and `unreachable` when its server gave no answer. */
  | { type: "error"; message: string; crashed?: boolean; unreachable?: boolean }
);

export interface BrainSetup {
  clock: Clock;
  /** The tools that the brain may ask for. It never runs them. */
  tools: readonly Tool[];
  /** The calls for a turn that one of the session's parts is sure of. */
  recognise?(text: string): Call[] | undefined;
  /** The calls of a learned plan, for a turn that no tool's example fits. */
  recollectPlan?(text: string): Call[] | undefined;
  /** That of the first part that has one now. */
  menu?(text: string): Menu | undefined;
  /** What the robot said as the task under way began. */
  instruction?(): string | undefined;
}

export interface Brain {
  /** Left out, it reads only text. These three are read afresh at each use. */
  readonly hears?: "audio" | "text";
  /** Whether a turn ends at its "boundary", and not by hearing's own judgement. */
  readonly endsTurns?: boolean;
  /** Whether it takes pictures. */
  readonly sees?: boolean;
  /** Does the slow part of getting ready. `think` is called after it. */
  warm?(setup: BrainSetup, signal: AbortSignal): Promise<void>;
  think(setup: BrainSetup, input: AsyncIterable<BrainInput>, signal: AbortSignal): AsyncIterable<BrainOutput>;
}

declare module "../core/timeline.ts" {
  interface Topics {
    /** One output of the brain's. Its sound is left out, and `soundMs` says how long that was. */
    "brain.answered": { output: BrainOutput; soundMs?: number };
  }
}

/** What the robot knows, for the brain and the parts that need it. */
export interface Knowledge {
  world: World;
  references: References;
}

/** Makes the brain for one language. One that takes any language is given again for each. */
export type BrainMaker = (knowledge: Knowledge, language: Language) => Brain;
