import type { Clock } from "../core/clock.ts";
import type { Call } from "../core/tool.ts";
import type { Audio } from "./audio.ts";
import type { ToolSpec } from "./language-model.ts";

/** Something put into a provider's conversation. None of them asks for a reply. */
export type Entry =
  | { role: "person" | "robot"; text: string }
  /** `url` is a JPEG data URL. */
  | { role: "picture"; url: string }
  | { role: "result"; callId: string; tool: string; result: object };

export interface RealtimeCall extends Call {
  callId: string;
}

export type RealtimeOutput =
  /** Its own voice: sound, or the words of it. */
  | { type: "voice"; audio?: Audio; text?: string }
  /** Words that it gave no sound for. */
  | { type: "text"; text: string }
  /** The last output, and only of a reply that was completed. */
  | { type: "calls"; calls: RealtimeCall[] };

/** Where `cancel` or `cut` gives false, the provider cannot do it, and the connection is of no further use. */
export interface RealtimeReply {
  /** Ends when the provider is free for the next reply, and throws if the connection is lost first. */
  outputs: AsyncIterable<RealtimeOutput>;
  cancel(): boolean;
  /** Leaves only this much of its sound in the conversation. */
  cut(heardMs: number): boolean;
}

/** One connection, and the conversation that the provider keeps for it. */
export interface RealtimeLink {
  readonly isOpen: boolean;
  /** The person's sound, at HEARING_RATE. It is no part of the conversation before `respond`. */
  append(samples: Float32Array): void;
  clear(): void;
  add(entry: Entry): void;
  /** Only after the last reply has ended. With `onTranscript`, the sound so far is the turn to be answered. */
  respond(onTranscript?: (text: string) => void): RealtimeReply;
  close(): void;
}

export interface RealtimeSetup {
  instructions: string;
  tools: readonly ToolSpec[];
  /** The provider will soon end the connection. */
  onExpiring?(): void;
  onWarning?(message: string): void;
  /** Turns the provider's own detection on. Such a connection only listens, and is never asked to respond. */
  onBoundary?(): void;
}

/** A hosted speech-to-speech model. */
export interface RealtimeModel {
  /** The clock on which its answers take their time, which for a real service is never a virtual one. */
  readonly clock: Clock;
  readonly sees: boolean;
  /** Whether a call's result makes it speak, so that none can be given ahead of a person's turn. */
  readonly answersResults: boolean;
  /** Rejects with ModelUnreachable if there is no answer, and with an InputError if it is refused. */
  connect(setup: RealtimeSetup, signal: AbortSignal): Promise<RealtimeLink>;
}

/** A provider that has taken a request and then said nothing. Asking again would only double the wait. */
export const SILENT = "silent";
