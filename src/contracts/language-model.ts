import type { Call } from "../core/tool.ts";
import type { Message } from "./brain.ts";
import type { Language } from "./language.ts";
import type { JsonSchema } from "./schema.ts";
import type { Image } from "./topics.ts";

export interface ToolSpec {
  name: string;
  description: string;
  parameters: JsonSchema;
  /** Whether it moves the base or an arm, which only a request may do. */
  travels?: boolean;
  /** It only answers questions, so it is not open to a request. */
  answers?: boolean;
  /** It only clears up a request, so it is not open to a question or a remark. */
  clarifies?: boolean;
  /** The tool after which alone it makes sense. */
  follows?: string;
  /** It bears on the next call, so a reply cannot end with it. */
  leads?: boolean;
  /** The argument of another call in whose place a small model writes it. */
  fills?: string;
  /** One way of asking for it. */
  example?: string;
}

/** The part of a prompt that never changes in a session, so that a model's cache holds. */
export interface Briefing {
  persona: string;
  /** How to use the tools, for a model that calls them natively. */
  toolRules: string;
  /** With none, the model only writes text. */
  tools: ToolSpec[];
  /** What teaches an embedded model to write its calls. */
  lesson?: Language["agent"]["lesson"];
  /** Sample questions and answers, for a model that only writes text. */
  samples?: readonly (readonly [asked: string, answer: string])[];
  /** It is the brain's own, as one with a lesson is, so no side question may push it out of the cache. */
  isMain?: boolean;
}

/** How a line of context about one thing or place begins: with its id, as in "[lamp] The lamp is off." */
export const SCENE_LINE = /^\[\S+\] /;

/** The lines of context that are no part of the scene. */
export const notesIn = (context: readonly string[]): string[] =>
  context.flatMap((one) => one.split("\n")).filter((line) => !SCENE_LINE.test(line));

export interface ModelRequest {
  briefing: Briefing;
  history: readonly Message[];
  context: readonly string[];
  images?: readonly Image[];
  /** The person's turn. Absent when the model is to go on from the results that end the history. */
  text?: string;
  /** The tools that the turn seems to be about, as a hint for a small model. */
  likely?: readonly string[];
  /** For the embedded model: the turn is to be answered as a remark. */
  isRemark?: boolean;
  /** For the embedded model: the turn is to be answered in words, as a question. */
  isAnswer?: boolean;
  /** For an event that ends the history: a reply to it that was written beforehand, which a small model keeps to. */
  line?: string;
  /** The results have been told already, so only further calls are wanted. */
  onlyCalls?: boolean;
  /** For the embedded model: how its reply has begun. It writes only the rest. */
  begun?: string;
  /** The answer is to be one of these. */
  choices?: readonly string[];
  /** By how much, in the log of the odds, another choice must beat the first. Only the embedded model can weigh that. */
  margin?: number;
}

export type ModelOutput =
  | { type: "text"; text: string }
  /** The model has decided that the turn is talk, and no call will follow. */
  | { type: "talk"; isQuestion?: boolean }
  /** The model takes the turn for a request, which may have been none if it `isUnsure`. Its calls follow. */
  | { type: "request"; isUnsure: boolean }
  /** The embedded model may say how likely it found the call. */
  | ({ type: "call"; chance?: number } & Call);

export interface LanguageModel {
  /** Whether it takes pictures. */
  readonly sees?: boolean;
  /** Reads ahead of a request, so that it is answered sooner. `text` is the turn so far. */
  prepare?(request: ModelRequest, signal: AbortSignal): Promise<void>;
  reply(request: ModelRequest, signal: AbortSignal): AsyncIterable<ModelOutput>;
}

/** `ms` counts from the request. */
export interface ModelAnswer {
  /** The turn's words, by which a replay finds it. */
  request: string;
  askedMs: number;
  outputs: { ms: number; output: ModelOutput }[];
  ms: number;
  /** `dropped`: whoever asked lost interest. */
  end: "done" | "dropped" | { error: string; name: string };
}

declare module "../core/timeline.ts" {
  interface Topics {
    /** It is published only while recording. */
    "model.answered": ModelAnswer;
  }
}
