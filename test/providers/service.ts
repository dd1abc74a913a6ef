import { after, type Clock } from "../../src/core/clock.ts";
import type { Call } from "../../src/core/tool.ts";
import { decodePcm, encodePcm } from "../../src/models/realtime/pcm.ts";

export interface Item {
  id?: string;
  role: "user" | "sound" | "picture" | "model" | "call" | "result";
  /** Of a sound, its length in ms. */
  text: string;
  ms?: number;
  callId?: string;
}

export interface Answer {
  say?: string;
  calls?: Call[];
}

export interface Connection {
  items: Item[];
  received: object[];
  openCalls: Set<string>;
  /** Where each message was cut, and how much sound it had. */
  truncations: { atMs: number; ofMs: number }[];
  signal: AbortSignal;
  send(message: object): void;
  close(code: number, reason: string): void;
  /** Says that the connection will soon end, where the dialect can. */
  warn(): void;
}

export interface Service {
  clock: Clock;
  key: string;
  rejected: string[];
  connections: Connection[];
  /** The conversation at each request for a reply. */
  asked: Item[][];
  isSilent: boolean;
  isDown: boolean;
  lifeMs: number;
  /** The time before each word of a reply. */
  stepMs: number;
  lagMs: number;
  mind(items: readonly Item[]): Answer;
}

export const MS_PER_WORD = 300;
export const WORD = encodePcm(new Float32Array(24 * MS_PER_WORD).fill(0.25));
export const TRANSCRIPT = "as the provider heard it";
export const UNKNOWN_MODEL = "no-such-model";

/** Runs the steps of a reply in time, and gives the function that stops it. */
export function perform(service: Service, { signal }: Connection, steps: (() => void)[]): () => void {
  const stop = new AbortController();
  const abort = AbortSignal.any([signal, stop.signal]);
  if (!service.isSilent)
    steps.forEach((step, i) => void after(service.clock, (i + 1) * service.stepMs, step, abort));
  return () => stop.abort();
}

export function consult(
  service: Service,
  { items, openCalls }: Connection,
): { words: string[]; calls: Call[] } {
  if (openCalls.size > 0) service.rejected.push("A reply was asked for while a call had no result.");
  service.asked.push(structuredClone(items));
  const { say = "", calls = [] } = service.mind(items);
  return { words: say.match(/\s*\S+/g) ?? [], calls };
}

/** Takes the pieces of sound as they come, and calls back when speech is followed by enough silence. */
export function detectTurns(rate: number, silenceMs: number, onEnd: () => void): (data: string) => void {
  let quiet: number | undefined;
  return (data) => {
    for (const sample of decodePcm(data).samples) {
      if (Math.abs(sample) > 0.02) quiet = 0;
      else if (quiet !== undefined && ++quiet >= (rate * silenceMs) / 1000) {
        quiet = undefined;
        onEnd();
      }
    }
  };
}
