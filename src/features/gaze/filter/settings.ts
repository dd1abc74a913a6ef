/** `average` takes whichever eyes were found; `strict` loses a sample that has only one. */
export const EYE_CHOICES = ["average", "strict", "left", "right"] as const;
export type EyeChoice = (typeof EYE_CHOICES)[number];

/** The settings of Tobii's I-VT filter (Olsen 2012), in the order of its steps. */
export interface IvtSettings {
  /** An eye lost for at most this long is interpolated. 0 turns that off. */
  fillGapsMs: number;
  eye: EyeChoice;
  noiseReduction: "median" | "average";
  /** An odd number. 1 turns noise reduction off. */
  noiseSamples: number;
  velocityWindowMs: number;
  /** Slower samples belong to fixations, and the others to saccades. */
  thresholdDegPerS: number;
  /** Fixations this near in both time and angle are one. */
  mergeWithinMs: number;
  mergeWithinDeg: number;
  shortestFixationMs: number;
}

// Gap fill is off, as in Pro Lab, whose stock filter leaves even a single lost sample as "EyesNotFound".
const fixation: IvtSettings = {
  fillGapsMs: 0,
  eye: "average",
  noiseReduction: "median",
  noiseSamples: 3,
  velocityWindowMs: 20,
  thresholdDegPerS: 30,
  mergeWithinMs: 75,
  mergeWithinDeg: 0.5,
  shortestFixationMs: 60,
};

/** Pro Lab's presets. Attention counts pursuit, and eyes that make up for a turning head, as fixation. */
export const IVT_PRESETS = {
  fixation,
  attention: { ...fixation, thresholdDegPerS: 100 },
} as const satisfies Record<string, IvtSettings>;

export type IvtPreset = keyof typeof IVT_PRESETS;
