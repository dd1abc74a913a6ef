/** Keeps slow work out of the way of a reply. */
export interface IdleGate {
  /** Resolves once no reply is being worked out. Await it before each piece of heavy work. */
  wait(signal: AbortSignal): Promise<void>;
}
