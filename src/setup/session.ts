import type { BareSession } from "../contracts/session.ts";
import type { Settings } from "./config.ts";

/** The settings that can be changed while running. */
export const LIVE_KEYS = [
  "brain",
  "voice",
  "hearing",
  "listening",
  "language",
  "languages",
  "tools",
  "team",
  "privacy",
] as const;

type Changed<T> = T extends readonly unknown[]
  ? T
  : T extends object
    ? { [K in keyof T]?: Changed<T[K]> | null }
    : T;

/** Only what is to change. A list replaces a list, and null goes back to the default. */
export type Change = Changed<Pick<Settings, (typeof LIVE_KEYS)[number] & keyof Settings>>;

/** A running robot whose settings can be changed. */
export interface Session extends BareSession {
  /** Changes settings and keeps the conversation. If it rejects, nothing has changed. */
  configure(change: Change): Promise<void>;
}
