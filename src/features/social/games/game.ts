import type { Display } from "../../../contracts/display.ts";
import type { Values } from "../../../language/phrases.ts";
import type { Chance } from "../../../math/chance.ts";

/** What a move came to. A quiet one is shown and noted, and said only if the move was spoken. */
export interface Result {
  line: string;
  isQuiet?: boolean;
  /** Something to do after a moment, such as turning cards back. It may have more to say. */
  later?: { ms: number; action(): string | undefined };
}

/** One game's rules and state. It knows nothing of screens, voices or brains. */
export interface Game {
  opening: string;
  readonly isOver: boolean;
  view(): Omit<Display, "id">;
  /** For the brain. It gives away nothing that the person cannot see. */
  state(): string;
  /** The cells that these words name, if every word has to do with a move. */
  read(words: readonly string[]): string[] | undefined;
  play(cell: string): Result;
}

export interface GameSetup {
  say(key: string, values?: Values): string;
  /** A phrase that is a list of words. */
  list(key: string): string[];
  /** The numbers that the words are, if they are nothing else. */
  numbersIn(words: readonly string[]): number[] | undefined;
  chance: Chance;
  now(): number;
}
