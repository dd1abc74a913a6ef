import { z } from "zod";
import type { Language } from "../../../contracts/language.ts";
import { numberAt } from "../../../contracts/schema.ts";
import { reference } from "../../../contracts/standard-tools.ts";
import { after } from "../../../core/clock.ts";
import type { Part } from "../../../core/part.ts";
import { defineTool, type Scope, ToolFailure } from "../../../core/tool.ts";
import { phrase } from "../../../language/phrases.ts";
import { wordsOf } from "../../../language/text.ts";
import type { Chance } from "../../../math/chance.ts";
import { shuffled } from "../../../math/chance.ts";
import type { Game, GameSetup, Result } from "./game.ts";
import { createNoughts } from "./noughts.ts";
import { createPairs, LEVELS } from "./pairs.ts";
import { createQuiz, type Question } from "./quiz.ts";

const MOVE = "game_move";
const CLOSE_AFTER_MS = 8000;
const QUIZ_LENGTH = 5;
const FLAGS = { claims: [], occasional: true };

/** Names what a drawing shows, in English, if it can. */
export type Guesser = (url: string, signal: AbortSignal) => Promise<string | undefined>;

/** Four games on the screen, played by touch or by voice. The code keeps the rules, and the brain is told. */
export function createGames(language: () => Language, chance: Chance, guess?: Guesser): Part {
  const say: GameSetup["say"] = (key, values) => phrase(language().toolbox.phrases, key, values);
  const list = (key: string): string[] =>
    say(key)
      .toLowerCase()
      .split(/\s*,\s*/);
  let scope: Scope;
  let playing: { id: string; game: Game; over: AbortController; drawing?: string } | undefined;
  let count = 0;
  let tally = { score: 0, asked: 0 };
  let unasked: Question[] = [];

  function numbersIn(words: readonly string[]): number[] | undefined {
    const { numbers, ordinals } = language().conversation.words;
    const each = words.map(
      (word) => numberAt([word], 0, numbers)?.value ?? (ordinals.indexOf(word) + 1 || undefined),
    );
    // "Twenty two" is one number, and "two three" is two.
    const [first = 0, second = 0] = each;
    if (each.length === 2 && first === 20 && second < 10 && !/\d/.test(words.join())) return [first + second];
    return each.every((one) => one !== undefined) ? each : undefined;
  }
  const setup: GameSetup = { say, list, numbersIn, chance, now: () => scope.clock.now() };

  const show = (): void =>
    scope.timeline.publish("display.changed", {
      display: playing ? { id: playing.id, ...playing.game.view() } : null,
    });

  function close(): void {
    playing?.over.abort();
    playing = undefined;
    show();
  }

  function begin(game: Game): string {
    playing?.over.abort();
    playing = { id: `game-${++count}`, game, over: new AbortController() };
    show();
    return game.opening;
  }

  function play(cell: string): Result {
    const { game, over } = playing as NonNullable<typeof playing>;
    const signal = AbortSignal.any([scope.signal, over.signal]);
    const result = game.play(cell);
    const { later } = result;
    show();
    if (game.isOver) after(scope.clock, CLOSE_AFTER_MS, close, signal);
    function goOn(): void {
      const text = later?.action();
      show();
      if (text) scope.call("say", { text });
    }
    if (later) after(scope.clock, later.ms, goOn, signal);
    return result;
  }

  function cellsIn(text: string): string[] | undefined {
    const fillers = list("game.fillers");
    return playing && !playing.game.isOver
      ? playing.game.read(wordsOf(text).filter((word) => !fillers.includes(word)))
      : undefined;
  }

  function quiz(): Game {
    if (unasked.length < QUIZ_LENGTH)
      unasked = shuffled(language().toolbox.quiz, chance).map(([question, ...options]) => ({
        question,
        answer: options[0],
        options: shuffled(options, chance),
      }));
    tally = { score: 0, asked: 0 };
    return createQuiz(setup, unasked.splice(0, QUIZ_LENGTH), tally);
  }

  function drawing(topic: string | undefined): Game {
    const opening = say(topic ? "drawing.topic" : "drawing.start", { topic });
    return {
      opening,
      isOver: false,
      read: () => undefined,
      play: () => ({ line: opening, isQuiet: true }),
      view: () => ({ title: say("drawing.title"), text: opening, canvas: true }),
      state: () => say("drawing.state"),
    };
  }

  const option = z.string().trim().min(1).max(100);
  const tools = [
    defineTool({
      name: "play_game",
      description: "Start a game on the screen. The rules, and your own moves, are taken care of",
      input: z.strictObject({
        game: z.enum(["tic-tac-toe", "memory", "quiz", "drawing"]),
        level: z.enum(Object.keys(LEVELS) as (keyof typeof LEVELS)[]).optional(),
        topic: z.string().max(100).optional().describe("What to draw"),
      }),
      ...FLAGS,
      async run({ game, level = "medium", topic }) {
        if (game === "memory") return begin(createPairs(setup, level));
        return begin(game === "quiz" ? quiz() : game === "drawing" ? drawing(topic) : createNoughts(setup));
      },
    }),
    defineTool({
      name: "quiz_question",
      description: "Show a quiz question of your own",
      input: z
        .strictObject({
          question: z.string().min(1).max(300),
          options: z.array(option).min(2).max(4),
          answer: option,
        })
        .refine(
          ({ options, answer }) => options.filter((one) => one === answer).length === 1,
          "The answer must be exactly one of the options",
        ),
      // Its words stay before the model for as long as they are on the screen.
      ...FLAGS,
      sensitive: true,
      async run(question) {
        if (playing?.game.view().title !== say("quiz.title")) tally = { score: 0, asked: 0 };
        return begin(createQuiz(setup, [question], tally));
      },
    }),
    defineTool({
      name: MOVE,
      description: "Make the move that the person has said in the game on the screen",
      input: z.strictObject({ move: reference("text", "A square's or card's number, or an answer") }),
      ...FLAGS,
      async run({ move }) {
        const cells = cellsIn(move);
        if (!cells)
          throw new ToolFailure(say(playing && !playing.game.isOver ? "game.unclear" : "game.none"));
        return cells.map((cell) => play(cell).line).at(-1);
      },
    }),
    defineTool({
      name: "look_at_drawing",
      description: "See what the person has drawn on the screen",
      input: z.strictObject({}),
      ...FLAGS,
      verbatim: true,
      // Only a brain that cannot see the picture says this.
      report: ({ thing }: { picture: string; thing?: string }) =>
        say(thing ? "drawing.guess" : "drawing.blind", { thing }),
      async run(_, { timeline, clock, signal }) {
        const url = playing?.drawing;
        if (!url) throw new ToolFailure(say("drawing.empty"));
        timeline.publish("picture.shown", { label: say("drawing.title"), url });
        return { picture: "shown", thing: guess && (await clock.hold(guess(url, signal))) };
      },
    }),
    defineTool({
      name: "close_screen",
      description: "End the game or the video on the screen",
      input: z.strictObject({}),
      ...FLAGS,
      async run() {
        close();
        return say("game.closed");
      },
    }),
  ];

  return {
    name: "games",
    tools,
    recognise: (move) => cellsIn(move) && [{ tool: MOVE, args: { move } }],
    describe: () =>
      playing && say("game.context", { title: playing.game.view().title, state: playing.game.state() }),
    start(given) {
      scope = given;
      const { timeline, signal } = given;
      timeline.on(
        ["display.touched", "display.drawn", "display.changed"],
        ({ topic, data }) => {
          const shown = timeline.latest("display.changed")?.data.display;
          if (topic === "display.changed") {
            // A video has taken the screen.
            if (shown?.id === playing?.id) return;
            playing?.over.abort();
            playing = undefined;
          } else if (data.display !== shown?.id) return;
          else if (topic === "display.drawn") {
            if (playing) playing.drawing = data.picture;
          } else if (data.close) {
            close();
            timeline.publish("note.given", { text: say("game.closedNote") });
          } else if (playing && shown.cells?.some(({ id, enabled }) => enabled && id === data.cell)) {
            const { line, isQuiet } = play(data.cell ?? "");
            if (isQuiet) timeline.publish("note.given", { text: line });
            else timeline.publish("reply.cued", { text: say("game.note", { line }), line, interrupts: true });
          }
        },
        signal,
      );
    },
  };
}
