/** A stream whose next chunk is this late has stopped. Wi-Fi stalls for a few hundred milliseconds. */
export const STALLED_MS = 700;
/** A source that comes back after this long has opened anew. */
const FORGOTTEN_MS = 10_000;

/** Chooses among the sources of sound: the newest to open, of those that are still sending. */
export class Microphones {
  /** When each will have stalled, in the order of their opening. */
  readonly #stallsAt = new Map<string, number>();
  #followed: string | undefined;

  /** Takes note of a chunk. It is `switched` if it is to be heard, and the last that was came from elsewhere. */
  sent(source: string, nowMs: number, chunkMs: number): "followed" | "switched" | "ignored" {
    for (const [other, ms] of this.#stallsAt) if (nowMs - ms > FORGOTTEN_MS) this.#stallsAt.delete(other);
    this.#stallsAt.set(source, nowMs + chunkMs + STALLED_MS);
    if ([...this.#stallsAt].findLast(([, ms]) => ms > nowMs)?.[0] !== source) return "ignored";
    const before = this.#followed ?? source;
    this.#followed = source;
    return before === source ? "followed" : "switched";
  }

  /** Says whether it was the one being followed. */
  closed(source: string): boolean {
    this.#stallsAt.delete(source);
    if (source !== this.#followed) return false;
    this.#followed = undefined;
    return true;
  }
}
