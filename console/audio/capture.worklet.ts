// Runs on the audio thread. It posts the microphone's sound at HEARING_RATE, in chunks of 20 ms.
import { HEARING_RATE } from "../../src/contracts/audio.ts";
import { createResampler } from "./resampler.ts";

// TypeScript's DOM library does not describe a worklet's scope.
declare const sampleRate: number;
declare const AudioWorkletProcessor: new () => { readonly port: MessagePort };
declare function registerProcessor(name: string, processor: typeof AudioWorkletProcessor): void;

class Capture extends AudioWorkletProcessor {
  readonly #chunk = new Float32Array(HEARING_RATE / 50);
  #filled = 0;
  #open = true;

  readonly #resample = createResampler(sampleRate, HEARING_RATE, (sample) => {
    this.#chunk[this.#filled++] = sample;
    if (this.#filled < this.#chunk.length) return;
    this.port.postMessage(this.#chunk);
    this.#filled = 0;
  });

  constructor() {
    super();
    // The only message is the one that closes it.
    this.port.onmessage = () => {
      this.#open = false;
    };
  }

  process(inputs: Float32Array[][]): boolean {
    const block = inputs[0]?.[0];
    if (block) this.#resample(block);
    return this.#open;
  }
}

registerProcessor("capture", Capture);
