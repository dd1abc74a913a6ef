/** A run, as far as claims are concerned. */
export interface Claimant {
  claims: readonly string[];
  parent?: Claimant;
}

/** Who holds each resource. A child borrows from its ancestors, one child at a time. */
export interface Claims<C extends Claimant> {
  /** The runs that hold what `run` needs and cannot lend it. */
  blockers(run: C): C[];
  /** Whether waiting would never end, because a blocker is itself waiting for this run's family. */
  wouldDeadlock(run: C): boolean;
  /** Calls `granted` once all the claims are the run's: in order of asking, unless it is `urgent`. */
  request(run: C, urgent: boolean, granted: () => void): void;
  /** Gives the claims back, or leaves the queue. */
  release(run: C): void;
}

function isWithin(run: Claimant | undefined, ancestor: Claimant): boolean {
  return run !== undefined && (run === ancestor || isWithin(run.parent, ancestor));
}

export function createClaims<C extends Claimant>(): Claims<C> {
  const holders = new Set<C>();
  let waiting: { run: C; granted: () => void }[] = [];

  const overlap = (a: C, b: C): boolean => a.claims.some((claim) => b.claims.includes(claim));
  const blockers = (run: C): C[] => [...holders].filter((held) => overlap(held, run) && !isWithin(run, held));

  function grant(): void {
    for (const entry of [...waiting]) {
      const place = waiting.indexOf(entry);
      if (place < 0 || blockers(entry.run).length > 0) continue;
      // A child must not queue behind a run that is waiting for the child's own parent.
      const queued = !entry.run.parent && waiting.slice(0, place).some(({ run }) => overlap(run, entry.run));
      if (queued) continue;
      waiting.splice(place, 1);
      holders.add(entry.run);
      entry.granted();
    }
  }

  function waitsFor(waiter: C, family: C, seen: Set<C>): boolean {
    if (seen.has(waiter)) return false;
    seen.add(waiter);
    return blockers(waiter).some(
      (blocker) =>
        isWithin(family, blocker) ||
        waiting.some(({ run }) => isWithin(run, blocker) && waitsFor(run, family, seen)),
    );
  }

  return {
    blockers,
    wouldDeadlock: (run) => waitsFor(run, run, new Set()),
    request(run, urgent, granted) {
      waiting.splice(urgent ? 0 : waiting.length, 0, { run, granted });
      grant();
    },
    release(run) {
      holders.delete(run);
      waiting = waiting.filter((entry) => entry.run !== run);
      grant();
    },
  };
}
