import { type Cues, chanceOf } from "../src/models/turn/judge.ts";

export interface Case {
  cues: Cues;
  finished: boolean;
}

const STEPS = 1500;
const RATE = 0.5;
/** Keeps the weights small, since the speakers are few. */
const SHRINK = 0.01;

/** Logistic regression in which ends and pauses weigh the same in all. */
export function fit(heard: readonly Case[]): Cues & { bias: number } {
  // Some recognisers write no punctuation, so each case also counts a little without it.
  const cases = heard.flatMap(({ cues, finished }) => {
    const share = 0.5 / heard.filter((other) => other.finished === finished).length;
    const bare = { ...cues, closed: 0, trailing: 0 };
    return [
      { cues, finished, share: 0.7 * share },
      { cues: bare, finished, share: 0.3 * share },
    ];
  });
  const weights: Record<string, number> & { bias: number } = { bias: 0 };
  for (let step = 0; step < STEPS; step++) {
    const slopes: Record<string, number> = {};
    for (const { cues, finished, share } of cases) {
      const error = share * (Number(finished) - chanceOf(cues, weights));
      for (const [name, value] of [["bias", 1] as const, ...Object.entries(cues)])
        slopes[name] = (slopes[name] ?? 0) + error * value;
    }
    for (const [name, slope] of Object.entries(slopes)) {
      const weight = weights[name] ?? 0;
      weights[name] = weight + RATE * (slope - (name === "bias" ? 0 : SHRINK * weight));
    }
  }
  return weights;
}
