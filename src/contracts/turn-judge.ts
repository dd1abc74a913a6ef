/** What the person has said, up to a pause that has only just begun. */
export interface Said {
  /** At HEARING_RATE, with a little silence at each end. Of a long turn, only the last several seconds. */
  samples: Float32Array;
  /** The whole turn as the recogniser wrote it. Empty if only a brain that hears could make it out. */
  text: string;
  /** The code of its language, where the recogniser tells. */
  language?: string;
}

/** Tells the end of a turn from a pause within it. Hearing waits the longer, the lower the chance. */
export interface TurnJudge {
  /** The chance, from 0 to 1, that the person has finished, where ends and pauses are equally common. */
  finished(said: Said, signal: AbortSignal): Promise<number>;
}
