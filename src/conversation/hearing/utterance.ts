import { messageOf } from "../../core/errors.ts";
import type { Interval } from "../../core/part.ts";
import type { Timeline } from "../../core/timeline.ts";
import type { Ears } from "../../vocabulary/listening.ts";
import type { Transcript } from "../../vocabulary/models.ts";
import type { Turn } from "../../vocabulary/topics.ts";
import type { Read, Reading } from "./reading.ts";
import type { Segmenter } from "./segmenter.ts";
import { plain, type Wording } from "./wording.ts";

/** A pause this long falls between words, so the sound can be cut there. */
const CLEAN_BREAK_MS = 200;
/** Past this length the words so far are settled at a clean break, so that a long turn ends as fast as a short one. */
const PIECE_MS = 8000;
/** Partial text is read after this much more speech, or after half as much again as there is. */
const PARTIAL_MS = 900;
/** A sound this long with no new words in it is not the person talking. */
const WORDLESS_MS = 2500;
/** The longest turn, which bounds what is kept in memory. */
const LONGEST_MS = 90_000;
/** How long the end of a turn waits on a sound that may be the start of another word. */
const STIRRING_MS = 160;
/** A brain that ends turns itself and has not done so after this much silence is not waited for. */
const UNBOUNDED_MS = 4000;
/** For a brain that hears, sound this long may be speech in a language that the recogniser does not know. */
const FOREIGN_MS = 500;

export interface UtteranceSetup {
  timeline: Timeline;
  sound: Segmenter;
  ears: Ears;
  wordingOf(language?: string): Wording;
  sureFrom: number;
  endOfTurnMs: number;
  unfinishedMs: number;
  understoodMs: number;
  read(samples: Float32Array): Reading;
  newId(): string;
  /** Whether to read before the turn may be over. In a noisy spell that would keep the recogniser busy. */
  eager: boolean;
}

const ORIGIN = { source: "hearing" };

/** Something that the person may be saying, from its first sound until it is a turn or proves to be none. */
export class Utterance {
  readonly #setup: UtteranceSetup;
  /** The sound not yet settled starts at `start`. Nothing before `limit` belongs to it. */
  #piece: { start: number; limit: number };
  readonly #start: number;
  #startMs: number;
  /** The words of earlier pieces. */
  #settled: Transcript | undefined;
  /** The latest words heard up to a pause, and whether they stand as a proposal. */
  #turn: Turn | undefined;
  #proposed = false;
  /** Set while the person pauses. `done` settles once the words up to the pause have been taken in. */
  #pause: { endMs: number; reading?: Reading; done?: Promise<void>; left?: boolean } | undefined;
  #partial: Reading | undefined;
  /** The latest partial words, where the last look for them was, and where they last grew. */
  #progress: { text: string; lookedAt: number; grewAt: number; stalled: boolean };
  #lastEnd = 0;
  /** The stretches of speech that have come to a pause. */
  #stretches: Interval[] = [];
  #stretchStartMs: number;
  #error: unknown;

  constructor(setup: UtteranceSetup, limit: number) {
    const { start } = setup.sound;
    this.#setup = setup;
    this.#start = start;
    this.#piece = { start, limit };
    this.#startMs = setup.sound.startMs();
    this.#stretchStartMs = this.#startMs;
    this.#progress = { text: "", lookedAt: start, grewAt: start, stalled: false };
    setup.timeline.publish("speech.changed", { speaking: true }, { ...ORIGIN, at: this.#startMs });
  }

  /** Takes in what the latest frame changed, and says whether the utterance is over. */
  async advance(change: "speech" | "pause" | undefined): Promise<boolean> {
    const { sound, ears, timeline, endOfTurnMs, unfinishedMs, understoodMs, eager } = this.#setup;
    if (change === "speech") await this.#resume();
    if (change === "pause") this.#rest();
    sound.keepFrom(this.#piece.start);
    if (this.#progress.stalled || sound.msSince(this.#start) > LONGEST_MS) return true;
    if (!this.#pause) {
      this.#readPartial();
      return false;
    }

    const silentMs = sound.msSince(sound.end) - (sound.stirring ? STIRRING_MS : 0);
    if (eager) this.#readToPause();
    if (ears.isHeld()) return false;
    if (ears.isBounded()) {
      const isBounded = (timeline.latest("turn.bounded")?.at ?? -Infinity) >= this.#pause.endMs;
      if (silentMs >= endOfTurnMs) await this.#readToPause();
      return isBounded || silentMs >= UNBOUNDED_MS || (silentMs >= endOfTurnMs && !this.#turn);
    }
    const wording = (): Wording => this.#setup.wordingOf(this.#turn?.language);
    const understood = this.#proposed && timeline.latest("turn.understood")?.data.id === this.#turn?.id;
    if (understood && silentMs >= understoodMs && wording().isFinished(this.#turn?.text ?? "")) return true;
    if (silentMs < endOfTurnMs) return false;
    // Later frames wait, so that where a turn ends does not depend on how fast the recogniser is.
    await this.#readToPause();
    return !this.#turn || silentMs >= unfinishedMs || wording().isFinished(this.#turn.text);
  }

  /** Commits the words, if there are any, and says whether there were. */
  async end(): Promise<boolean> {
    const { timeline, sound } = this.#setup;
    sound.pause();
    if (!this.#pause) this.#rest();
    await this.#readToPause();
    if (this.#error !== undefined) {
      timeline.publish("fault", { part: "hearing", message: messageOf(this.#error), lost: "words" }, ORIGIN);
    } else if (this.#turn) timeline.publish("turn.committed", this.#turn, ORIGIN);
    timeline.publish("speech.changed", { speaking: false }, ORIGIN);
    return this.#turn !== undefined;
  }

  /** Ends it with no turn, whatever was said. */
  drop(): void {
    const { timeline, sound } = this.#setup;
    sound.pause();
    this.#partial?.drop();
    this.#pause?.reading?.drop();
    if (this.#pause) this.#pause.left = true;
    if (this.#proposed && this.#turn) timeline.publish("turn.retracted", { id: this.#turn.id }, ORIGIN);
    timeline.publish("speech.changed", { speaking: false }, ORIGIN);
  }

  #rest(): void {
    this.#partial?.drop();
    this.#pause = { endMs: this.#setup.sound.endMs() };
    this.#stretches.push({ startMs: this.#stretchStartMs, endMs: this.#pause.endMs });
    this.#lastEnd = this.#setup.sound.end;
  }

  async #resume(): Promise<void> {
    const { sound, timeline, wordingOf } = this.#setup;
    const pause = this.#pause;
    if (!pause) return;
    this.#pause = undefined;
    this.#stretchStartMs = sound.startMs();
    pause.left = true;
    if (this.#proposed && this.#turn) timeline.publish("turn.retracted", { id: this.#turn.id }, ORIGIN);
    this.#proposed = false;

    const pieceMs = (this.#lastEnd - this.#piece.start) * sound.frameMs;
    const clean = (sound.start - this.#lastEnd) * sound.frameMs >= CLEAN_BREAK_MS;
    if (!pause.reading || !clean || (this.#turn && pieceMs < PIECE_MS)) return pause.reading?.drop();

    // Either the piece is long, or it may be a noise that the words to come are better read without.
    await pause.done;
    const read = await pause.reading.done;
    if (!read || "error" in read) return;
    if (this.#turn ? pieceMs < PIECE_MS : wordingOf(read.language).mayBeSpeech(read)) return;
    this.#settled = this.#turn;
    this.#piece = { start: sound.start, limit: this.#lastEnd };
    if (!this.#turn) this.#startMs = sound.startMs();
  }

  #read(): Reading {
    return this.#setup.read(this.#setup.sound.samples(this.#piece.start, this.#piece.limit));
  }

  /** The whole turn's words, or nothing if this reading adds none. */
  #wordsOf(read: Read | undefined): Transcript | undefined {
    if (!read || "error" in read || !this.#setup.wordingOf(read.language).isSpeech(read)) return undefined;
    const { text = "", confidence = 1 } = this.#settled ?? {};
    return {
      text: `${text} ${read.text}`.trim(),
      confidence: Math.min(confidence, read.confidence),
      ...(read.language && { language: read.language }),
    };
  }

  #readToPause(): Promise<void> | undefined {
    const { timeline, newId, ears, sureFrom } = this.#setup;
    const pause = this.#pause;
    if (!pause || pause.done) return pause?.done;
    pause.reading = this.#read();
    pause.done = pause.reading.done.then((read) => {
      if (!read) return;
      this.#error = "error" in read ? read.error : undefined;
      if ("error" in read) return;
      // If a noise has drowned the words, those heard before it stand.
      const isForeign = ears.isDirect() && !this.#turn?.text && pause.endMs - this.#startMs >= FOREIGN_MS;
      const words = this.#wordsOf(read) ?? (isForeign ? { text: "", confidence: 0 } : undefined);
      const stretches = this.#stretches.filter(({ endMs }) => endMs > this.#startMs && endMs <= pause.endMs);
      const heard = words ? { ...words, startMs: this.#startMs, endMs: pause.endMs, stretches } : this.#turn;
      if (!heard) return;
      this.#turn = { ...heard, id: newId(), mode: "spoken", recognised: read.recognised };
      if (heard.confidence < sureFrom && !ears.isDirect()) this.#turn.unsure = true;
      this.#noteProgress(this.#turn.text, this.#lastEnd);
      if (pause.left) return;
      this.#proposed = true;
      timeline.publish("turn.proposed", this.#turn, ORIGIN);
    });
    return pause.done;
  }

  #readPartial(): void {
    const { sound, eager } = this.#setup;
    const dueMs = eager ? Math.max(PARTIAL_MS, sound.msSince(this.#piece.start) / 3) : 2 * WORDLESS_MS;
    if (this.#partial || sound.msSince(this.#progress.lookedAt) < dueMs) return;
    const place = sound.now;
    this.#progress.lookedAt = place;
    this.#partial = this.#read();
    void this.#partial.done.then((read) => {
      this.#partial = undefined;
      if (read && !("error" in read)) this.#noteProgress(this.#wordsOf(read)?.text ?? "", place);
    });
  }

  #noteProgress(text: string, place: number): void {
    const { sound, timeline } = this.#setup;
    const progress = this.#progress;
    progress.lookedAt = Math.max(progress.lookedAt, place);
    if (text && plain(text) !== progress.text) {
      progress.text = plain(text);
      progress.grewAt = place;
      timeline.publish("speech.partial", { text }, ORIGIN);
    } else if ((place - progress.grewAt) * sound.frameMs >= WORDLESS_MS)
      progress.stalled = !this.#setup.ears.isDirect();
  }
}
