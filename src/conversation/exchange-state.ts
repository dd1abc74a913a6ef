import type { CallRecord, Message } from "../contracts/brain.ts";
import type { ReplyKind, Turn } from "../contracts/topics.ts";
import type { Clock } from "../core/clock.ts";
import type { Call } from "../core/tool.ts";
import type { Phrases } from "../language/phrases.ts";
import type { Actions, Prepared } from "./actions.ts";
import type { BrainLink } from "./brain-link.ts";
import type { Consent } from "./consent.ts";
import type { History } from "./history.ts";
import type { Reflex } from "./reflexes.ts";
import { createSpeaking, type SpeakingSetup } from "./speaking.ts";
import type { Answering, Concern } from "./stopping.ts";

/** One turn and all that follows from it: the reply, its calls, and the replies to their results. */
export interface Exchange extends Answering {
  readonly turn: Turn;
  readonly reflex: Reflex;
  readonly thinking: boolean;
  /** The calls of its last reply, if that set the robot to work. */
  readonly job: readonly CallRecord[];
  /** When its first sound was played; Infinity until then. */
  readonly audibleMs: number;
  /** Whether it has calls that need the base or the arm, and has not finished with them. */
  readonly working: boolean;
  /** Settles once its first reply is in the history, where the next turn can refer to it. */
  readonly recorded: Promise<void>;
  readonly done: Promise<void>;
  commit(): void;
  /** Ends a reply that is only talk and has begun to be heard. */
  hush(): void;
  cancel(reason: string): void;
}

export interface ExchangeSetup extends SpeakingSetup {
  clock: Clock;
  link: BrainLink;
  actions: Actions;
  history: History;
  phrases: Phrases;
  consent: Consent;
  contextFor(turn: Turn, signal: AbortSignal): Promise<string[]>;
  /** Whether the call needs what only one exchange can use at a time. */
  isWork(call: Call): boolean;
  /** Whether the call moves the robot, or changes something lasting. */
  matters(call: Call): boolean;
  /** Whether a stranger's words are in the history. */
  hasUntrustedText(): boolean;
  /** Ends these exchanges, and every other job, for good. */
  giveUp(earlier: readonly Exchange[]): void;
}

export interface Opening {
  /** Settles when the history is up to date. */
  ready: Promise<unknown>;
  /** The exchanges that were open before this. */
  earlier: readonly Exchange[];
  concern?: Concern;
  /** The calls that the turn asks to take up again. No brain is asked. */
  resumed?: readonly Call[];
}

export interface Reply {
  calls: CallRecord[];
  first?: Prepared;
  /** Work of earlier turns that must end before these calls start. */
  behind: Exchange[];
  /** A model made it after reading a stranger's words. */
  isSuspect: boolean;
}

/** What the steps of one exchange share. */
export interface ExchangeState extends Opening, ExchangeSetup {
  turn: Turn;
  reflex: Reflex;
  controller: AbortController;
  speaking: ReturnType<typeof createSpeaking>;
  /** The turn as the history has it. */
  entry: Message & { role: "person" };
  /** Each reply's calls as the brain worded them and as they ran, and what decided the first. */
  made: { asked: Call[][]; records: CallRecord[][]; via: string };
  committed: PromiseWithResolvers<boolean>;
  recorded: PromiseWithResolvers<void>;
  understood: PromiseWithResolvers<boolean>;
  replied: PromiseWithResolvers<boolean>;
  thinking: boolean;
  working: boolean;
  /** Nothing moves on words that may have been misheard or misread until the person has said yes. */
  isDoubted: boolean;
  isAlarm: boolean;
  job: readonly CallRecord[];
  hush(): void;
}

export function stateFor(turn: Turn, reflex: Reflex, opening: Opening, setup: ExchangeSetup): ExchangeState {
  const [controller, committed] = [new AbortController(), Promise.withResolvers<boolean>()];
  return {
    ...opening,
    ...setup,
    turn,
    reflex,
    controller,
    committed,
    speaking: createSpeaking(turn, committed.promise, controller.signal, setup),
    entry: { role: "person", text: turn.text, turnId: turn.id },
    made: { asked: [], records: [], via: "" },
    recorded: Promise.withResolvers(),
    understood: Promise.withResolvers(),
    replied: Promise.withResolvers(),
    thinking: true,
    working: false,
    isDoubted: turn.unsure === true,
    isAlarm: false,
    job: [],
    hush() {},
  };
}

/** For whatever must not be seen of a turn that may still be retracted. */
export function onceCommitted({ committed }: ExchangeState, act: () => void): void {
  void committed.promise.then((ok) => ok && act());
}

export function decide(state: ExchangeState, kind: ReplyKind, via: string): void {
  state.entry.kind = kind;
  state.made.via = via;
  onceCommitted(state, () => state.timeline.publish("reply.decided", { turnId: state.turn.id, kind, via }));
}
