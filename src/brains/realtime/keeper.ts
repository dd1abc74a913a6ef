import type { RealtimeLink, RealtimeModel, RealtimeSetup } from "../../contracts/realtime.ts";
import { createLedger, type Ledger } from "./ledger.ts";

/** One utterance, in the pieces in which it came. */
export type Sound = Float32Array[];

export interface Line {
  link: RealtimeLink;
  ledger: Ledger;
  /** It should be replaced at the next quiet moment. */
  isDue: boolean;
  /** Makes the provider's uncommitted sound this one, as far as it goes. */
  feed(sound: Sound): void;
  /** The sound that was fed has become a turn. */
  spend(): void;
}

/** Holds one connection, and makes another whenever one is wanted and there is none. */
export interface Keeper {
  readonly current: Line | undefined;
  get(): Promise<Line>;
  /** Connects ahead of need. A failure is left for the next turn to report. */
  prepare(): void;
}

/** Keeps a provider that is down, or that hangs up at once, from being dialled for every piece of sound. */
const REDIAL_MS = 2000;

function lineOf(link: RealtimeLink): Line {
  let fed: { sound?: Sound; pieces: number } = { pieces: 0 };
  return {
    link,
    ledger: createLedger(link),
    isDue: false,
    feed(sound) {
      if (fed.sound !== sound && fed.pieces > 0) link.clear();
      for (const piece of sound.slice(fed.sound === sound ? fed.pieces : 0)) link.append(piece);
      fed = { sound, pieces: sound.length };
    },
    spend() {
      fed = { pieces: 0 };
    },
  };
}

/** `onChange` is called when a connection is made, and when one falls due. */
export function createKeeper(
  model: RealtimeModel,
  setup: RealtimeSetup,
  signal: AbortSignal,
  onChange: () => void,
): Keeper {
  let line: Line | undefined;
  let connecting: Promise<Line> | undefined;
  let preparedAt = -Infinity;

  async function connect(): Promise<Line> {
    let made: Line | undefined;
    const onExpiring = (): void => {
      if (made) made.isDue = true;
      onChange();
    };
    try {
      made = lineOf(await model.connect({ ...setup, onExpiring }, signal));
    } finally {
      connecting = undefined;
    }
    line = made;
    onChange();
    return made;
  }

  async function get(): Promise<Line> {
    if (line?.link.isOpen) return line;
    connecting ??= connect();
    return connecting;
  }

  return {
    get current() {
      return line?.link.isOpen ? line : undefined;
    },
    get,
    prepare() {
      if (line?.link.isOpen || signal.aborted || model.clock.now() - preparedAt < REDIAL_MS) return;
      preparedAt = model.clock.now();
      get().catch(() => {});
    },
  };
}
