import type { RealtimeModel } from "../../contracts/realtime.ts";
import { createKeeper, type Sound } from "./keeper.ts";

export interface Boundaries {
  readonly isListening: boolean;
  warm(): Promise<unknown>;
  follow(sound: Sound): void;
}

/**
 * A provider's own turn detection, on a connection of its own. With it on, a provider keeps every sound and may
 * answer at once, so the connection that holds the conversation could not be given the context first.
 */
export function createBoundaries(
  model: RealtimeModel,
  instructions: string,
  onBoundary: () => void,
  signal: AbortSignal,
): Boundaries {
  let sound: Sound = [];
  const keeper = createKeeper(model, { instructions, tools: [], onBoundary }, signal, tend);

  function tend(): void {
    if (keeper.current?.isDue && sound.length === 0) keeper.current.link.close();
    keeper.prepare();
    keeper.current?.feed(sound);
  }

  return {
    get isListening() {
      return keeper.current !== undefined;
    },
    warm: keeper.get,
    follow(now) {
      sound = now;
      tend();
    },
  };
}
