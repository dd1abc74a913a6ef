import { voice } from "@livekit/agents";
import type { AudioFrame } from "@livekit/rtc-node";
import { VOICE_RATE } from "../speaker.ts";
import { encode, report } from "../wire.ts";

const PER_MS = VOICE_RATE / 1000;

/** The harness's speaker as an output that can pause. Unlike a room's, it stops at once and loses no sound. */
export class Speaker extends voice.AudioOutput {
  /** The segment so far. */
  #pcm = new Int16Array();
  /** How many of its samples have gone to the speaker, and when those will have been played. */
  #sent = 0;
  #endAt = 0;
  #isPaused = false;
  #isClosed = false;
  #hasStarted = false;
  #finishing: NodeJS.Timeout | undefined;

  constructor() {
    super(VOICE_RATE, undefined, { pause: true });
  }

  override async captureFrame(frame: AudioFrame): Promise<void> {
    if (this.#isClosed) await this.waitForPlayout();
    void super.captureFrame(frame);
    const pcm = new Int16Array(this.#pcm.length + frame.data.length);
    pcm.set(this.#pcm);
    pcm.set(frame.data, this.#pcm.length);
    this.#pcm = pcm;
    this.#send();
  }

  override flush(): void {
    super.flush();
    this.#isClosed = this.#pcm.length > 0;
    this.#send();
  }

  override clearBuffer(): void {
    this.#takeBack();
    if (this.#pcm.length > 0) this.#finish(true);
  }

  override pause(): void {
    this.#isPaused = true;
    this.#takeBack();
  }

  override resume(): void {
    this.#isPaused = false;
    this.#send();
  }

  #send(): void {
    if (this.#isPaused) return;
    const pcm = this.#pcm.subarray(this.#sent);
    if (pcm.length > 0) {
      report({ type: "play", pcm: encode(pcm) });
      this.#sent += pcm.length;
      this.#endAt = Math.max(this.#endAt, performance.now()) + pcm.length / PER_MS;
      if (!this.#hasStarted) this.onPlaybackStarted(Date.now());
      this.#hasStarted = true;
    }
    clearTimeout(this.#finishing);
    if (this.#isClosed)
      this.#finishing = setTimeout(() => this.#finish(false), Math.max(0, this.#endAt - performance.now()));
  }

  #takeBack(): void {
    clearTimeout(this.#finishing);
    report({ type: "flush" });
    this.#sent = Math.max(0, this.#sent - Math.round(Math.max(0, this.#endAt - performance.now()) * PER_MS));
    this.#endAt = 0;
  }

  #finish(interrupted: boolean): void {
    const playbackPosition = this.#sent / VOICE_RATE;
    [this.#pcm, this.#sent, this.#isClosed, this.#hasStarted] = [new Int16Array(), 0, false, false];
    this.abandonOpenSegment();
    this.onPlaybackFinished({ playbackPosition, interrupted });
  }
}
