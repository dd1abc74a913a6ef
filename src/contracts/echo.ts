/** The rate at which the machine's own speaker is driven. */
export const SPEAKER_RATE = 48_000;

export interface EchoCanceller {
  /**
   * Takes the robot's own voice out of a microphone's stream. `heard` is a whole number of 10 ms at
   * HEARING_RATE, and `played` is what went to the speaker in the same time, at SPEAKER_RATE.
   */
  cancel(heard: Float32Array, played: Float32Array): Promise<Float32Array>;
}
