import { HEARING_RATE } from "../contracts/audio.ts";
import { createQueue } from "../core/queue.ts";
import type { Frame } from "./segmenter.ts";

export type Input = Frame | "closed" | "muted";

/** Chunks that may wait. */
const CAPACITY = 8192;
/** With more sound than this waiting, it comes faster than anyone speaks, and is a recording. */
const RECORDING_MS = 1500;

/** The sound that has arrived and has not yet been looked at. */
export class Inbox {
  readonly #queue = createQueue<Input>(CAPACITY);
  /** The number of samples in each waiting input. */
  readonly #sizes: number[] = [];
  #samples = 0;
  #wake = (): void => {};

  get isRecording(): boolean {
    return (1000 * this.#samples) / HEARING_RATE > RECORDING_MS;
  }

  /** Whether live sound is waiting, in which the person may have gone on. */
  get hasNews(): boolean {
    return this.#samples > 0 && !this.isRecording;
  }

  /** Returns false if the oldest input had to be dropped. */
  push(input: Input): boolean {
    const size = typeof input === "string" ? 0 : input.samples.length;
    this.#sizes.push(size);
    this.#samples += size;
    this.#wake();
    const fits = this.#queue.push(input);
    if (!fits) this.#samples -= this.#sizes.shift() ?? 0;
    return fits;
  }

  close(): void {
    this.#queue.close();
  }

  /** Waits for `work`, but never keeps live sound waiting. A recording waits, so its turns do not depend on speed. */
  async idleUntil(work: Promise<unknown> | undefined): Promise<void> {
    if (this.isRecording) await work;
    else if (this.#sizes.length === 0) {
      await new Promise<void>((resolve) => {
        this.#wake = resolve;
        void Promise.resolve(work).then(() => resolve());
      });
    }
  }

  async *[Symbol.asyncIterator](): AsyncGenerator<Input> {
    for await (const input of this.#queue) {
      this.#samples -= this.#sizes.shift() ?? 0;
      yield input;
    }
  }
}
