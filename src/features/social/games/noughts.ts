import { shuffled } from "../../../math/chance.ts";
import type { Game, GameSetup } from "./game.ts";

type Mark = "X" | "O";
type Board = (Mark | undefined)[];

const LINES = ["012", "345", "678", "036", "147", "258", "048", "246"].map((line) => [...line].map(Number));

const lineOf = (board: Board, mark: Mark): number[] | undefined =>
  LINES.find((line) => line.every((at) => board[at] === mark));

/** The robot wins or blocks where it can, and otherwise plays anywhere, so a fork beats it. */
export function createNoughts({ say, list, numbersIn, chance }: GameSetup): Game {
  const board: Board = Array.from({ length: 9 });
  const free = (): number[] => [...board.keys()].filter((at) => !board[at]);
  const isOver = (): boolean => Boolean(lineOf(board, "X") ?? lineOf(board, "O")) || free().length === 0;
  const completing = (mark: Mark): number | undefined =>
    free().find((at) => lineOf(board.with(at, mark), mark));
  let text = say("noughts.start");

  function play(at: number): string {
    if (isOver() || !free().includes(at)) return say("noughts.taken");
    board[at] = "X";
    if (lineOf(board, "X")) return say("noughts.won");
    const own = completing("O") ?? completing("X") ?? shuffled(free(), chance)[0];
    if (own === undefined) return say("noughts.drawn");
    board[own] = "O";
    return say(lineOf(board, "O") ? "noughts.lost" : "noughts.mine", { number: own + 1 });
  }

  return {
    opening: text,
    get isOver() {
      return isOver();
    },
    view: () => ({
      title: say("noughts.title"),
      text,
      columns: 3,
      square: true,
      cells: board.map((mark, at) => ({
        id: `${at}`,
        label: mark ?? `${at + 1}`,
        enabled: !mark && !isOver(),
        name: say(mark ? "noughts.marked" : "noughts.cell", { number: at + 1, mark }),
        tone: lineOf(board, "X")?.includes(at)
          ? "good"
          : lineOf(board, "O")?.includes(at)
            ? "bad"
            : mark && "done",
      })),
    }),
    state: () => say("noughts.state", { board: board.map((mark, at) => mark ?? at + 1).join(" ") }),
    read(words) {
      const [number = 0, ...more] = numbersIn(words) ?? [];
      if (number >= 1 && number <= 9 && more.length === 0) return [`${number - 1}`];
      const [rows, columns, centre] = [list("noughts.rows"), list("noughts.columns"), list("noughts.centre")];
      const edges = words.filter((word) => !centre.includes(word));
      const along = (names: string[]): number[] =>
        edges
          .map((word) => names.findIndex((name) => name.split(" ").includes(word)))
          .filter((at) => at >= 0);
      const [[row = 1, ...otherRows], [column = 1, ...otherColumns]] = [along(rows), along(columns)];
      const isClear =
        along(rows).length + along(columns).length === edges.length &&
        otherRows.length + otherColumns.length === 0;
      return isClear && words.length > 0 && words.length <= 2 ? [`${3 * row + column}`] : undefined;
    },
    play(cell) {
      text = play(Number(cell));
      return { line: text };
    },
  };
}
