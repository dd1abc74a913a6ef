/** Fitted as in scripts/fit-turn-judge.ts. They shift a little whenever hearing or the recogniser changes. */
export const WEIGHTS = {
  bias: -1.74,
  low: 0.32,
  high: 0.35,
  fall: 0.29,
  soft: 0.39,
  faint: 0.43,
  sunk: 0.64,
  drawn: 0.74,
  consonant: 0.2,
  slow: 0.52,
  creak: 0.81,
  voiced: -0.06,
  words: 0.32,
  alone: 1.15,
  closed: 0.38,
  trailing: -0.41,
};
