import type { Call, Scope, Tool } from "./tool.ts";

/** The interval in which the person was speaking. */
export interface Interval {
  startMs: number;
  endMs: number;
}

/** What a turn may mean while a part has something under way. A small model picks from it far better than it calls. */
export interface Menu {
  rules: string;
  samples: readonly (readonly [asked: string, line: string])[];
  situation: string;
  /** One with no calls leaves the turn to the brain. */
  entries: { line: string; calls?: Call[] }[];
}

/** Anything that joins a session: a sensor, a set of tools, a rule, a robot. */
export interface Part {
  name: string;
  tools?: readonly Tool[];
  /** Resolves once the part is ready. It then works until the scope's signal aborts. */
  start?(scope: Scope): Promise<void> | void;
  /** Called last, after the halt that ends the session, which waits for it. */
  close?(): Promise<void>;
  /**
   * For a sensor that reports late. It resolves once all that happened by then has been published.
   * A turn with a "this" or a "that" waits for it, until the signal aborts.
   */
  catchUp?(atMs: number, signal: AbortSignal): Promise<void>;
  /** The calls for a turn that this part is sure of, such as a move in its game. It must change nothing. */
  recognise?(text: string): Call[] | undefined;
  /** As `recognise`, for what the part has learned. The tools' own examples come before it. */
  recollectPlan?(text: string): Call[] | undefined;
  menu?(text: string): Menu | undefined;
  /** Names that people may say to it, which a local recogniser favours. */
  vocabulary?(): readonly string[];
  /** A line of context for the brain about this turn. A late answer is left out. */
  describe?(
    turn: Interval & { text: string },
    signal: AbortSignal,
  ): Promise<string | undefined> | string | undefined;
}

export interface Body extends Part {
  /** Stops all motion now. It keeps the grip and holds the arm's pose. */
  halt(): Promise<void> | void;
  /** Whether the microphone can stay open while the robot speaks. */
  fullDuplex: boolean;
  /** Cuts its link with no goodbye, as a pulled cable does, and then connects again. For `check`. */
  dropLink?(): void;
}
