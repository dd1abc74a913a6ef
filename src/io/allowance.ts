/** Gives whether this much more may be taken now. */
export type Allowance = (amount?: number) => boolean;

/** A steady rate, with room for a burst, as when a page catches up after a stall. */
export function createAllowance(
  { perS, burst }: { perS: number; burst: number },
  now: () => number,
): Allowance {
  let [left, atMs] = [burst, now()];
  return (amount = 1) => {
    left = Math.min(burst, left + (perS * (now() - atMs)) / 1000);
    atMs = now();
    if (amount > left) return false;
    left -= amount;
    return true;
  };
}
