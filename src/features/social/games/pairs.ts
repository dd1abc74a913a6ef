import { shuffled } from "../../../math/chance.ts";
import type { Game, GameSetup, Result } from "./game.ts";

export const LEVELS = { easy: 4, medium: 8, hard: 12 } as const;
/** In the order of `pairs.names`. An old tablet has these, and no emoji. */
const SIGNS = [..."★♥♦♣♠☀☂♪✈☾⚑✿"];
const SHOWN_MS = 1500;

export function createPairs(
  { say, list, numbersIn, chance, now }: GameSetup,
  level: keyof typeof LEVELS,
): Game {
  const pairs = LEVELS[level];
  const cards = shuffled(
    Array.from({ length: 2 * pairs }, (_, index) => index >> 1),
    chance,
  );
  const matched = new Set<number>();
  const startMs = now();
  let turned: number[] = [];
  let moves = 0;
  const nameOf = (at: number): string => list("pairs.names")[cards[at] ?? 0] ?? "";
  const isUp = (at: number): boolean => matched.has(at) || turned.includes(at);
  const state = (): string => say("pairs.state", { found: matched.size / 2, pairs, moves });

  function play(at: number): Result {
    if (turned.length === 2) turned = [];
    if (cards[at] === undefined || isUp(at)) return { line: say("pairs.open"), isQuiet: true };
    const [first] = turned;
    turned = [...turned, at];
    if (first === undefined)
      return { line: say("pairs.shown", { number: at + 1, name: nameOf(at) }), isQuiet: true };
    moves++;
    if (cards[first] !== cards[at]) {
      const missed = turned;
      const action = (): undefined => {
        if (turned === missed) turned = [];
      };
      return {
        line: say("pairs.miss", { first: nameOf(first), second: nameOf(at) }),
        isQuiet: true,
        later: { ms: SHOWN_MS, action },
      };
    }
    matched.add(first).add(at);
    const seconds = Math.round((now() - startMs) / 1000);
    return {
      line: say(matched.size === cards.length ? "pairs.won" : "pairs.match", {
        found: matched.size / 2,
        pairs,
        moves,
        seconds,
      }),
    };
  }

  return {
    opening: say("pairs.start", { pairs }),
    get isOver() {
      return matched.size === cards.length;
    },
    state,
    view: () => ({
      title: say("pairs.title"),
      text: state(),
      columns: level === "hard" ? 6 : 4,
      square: true,
      cells: cards.map((card, at) => ({
        id: `${at}`,
        label: isUp(at) ? `${SIGNS[card]}` : `${at + 1}`,
        enabled: !isUp(at),
        name: say(isUp(at) ? "pairs.shown" : "pairs.card", { number: at + 1, name: nameOf(at) }),
        tone: matched.has(at) ? "good" : isUp(at) ? "done" : undefined,
      })),
    }),
    read(words) {
      const numbers = numbersIn(words) ?? [];
      const isMove =
        numbers.length > 0 && numbers.length <= 2 && numbers.every((one) => one >= 1 && one <= cards.length);
      return isMove ? numbers.map((number) => `${number - 1}`) : undefined;
    },
    play: (cell) => play(Number(cell)),
  };
}
