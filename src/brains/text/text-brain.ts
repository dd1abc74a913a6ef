import type { Brain, BrainInput, BrainSetup, Message, Prompt } from "../../vocabulary/brain.ts";
import type { Language } from "../../vocabulary/language.ts";
import type { Briefing, LanguageModel, ModelRequest } from "../../vocabulary/language-model.ts";
import { phrase } from "../../vocabulary/phrases.ts";
import { createClauseSplitter, trimmed, wordList, wordsOf, writtenWords } from "../../vocabulary/text.ts";
import type { ReplyKind } from "../../vocabulary/topics.ts";
import { answerEach, reportOf, type Said } from "../replies.ts";
import type { Screen } from "../screen.ts";
import { briefingFor } from "./briefing.ts";
import { setbackIn } from "./reflection.ts";

export interface TextBrainOptions {
  model: LanguageModel;
  screen: Screen;
  language: Language;
  name(id: string): string;
  persona?: string;
  /** How many more tries one request gets after a failure. */
  retries: number;
}

type Results = Extract<BrainInput, { type: "results" }>;

/** Between these chances of a task, a small model is left to choose between talk and calls. */
const UNSURE = { from: 0.5, to: 0.5 };

const speech = (text: string): Said => ({ type: "speech", text: `${text} ` });
const decided = (kind: ReplyKind): Said => ({ type: "decided", kind, via: "model" });

/** The reason why the latest calls did not all succeed; "" if they did; undefined if there were none. */
function lastShortfall(history: readonly Message[]): string | undefined {
  const calls = history.findLast((message) => message.role === "calls")?.calls;
  return calls && (setbackIn(calls)?.reason ?? "");
}

/** A brain that reads text: it tells talk from tasks, makes ordered calls, and answers from their results. */
export function createTextBrain({
  model,
  screen,
  language,
  name,
  persona,
  retries,
}: TextBrainOptions): Brain {
  const { phrases, words } = language.conversation;
  const lead = wordList(words.leadIn, words.correction);
  const tail = wordList(words.tail, words.correction);
  const negation = wordList(words.negation);
  const brief = ({ tools }: BrainSetup): Briefing => briefingFor(tools, language, model.reasons, persona);

  /**
   * The model's reply, with its verdicts put into words. Unless `mayClaim`, a clause that says that
   * something was done is held back: it is dropped if calls follow, and otherwise replaced by the truth.
   */
  async function* consult(
    request: ModelRequest,
    setup: BrainSetup,
    mayClaim: boolean,
    signal: AbortSignal,
  ): AsyncGenerator<Said> {
    const splitter = createClauseSplitter();
    let kind: ReplyKind | undefined = request.expect === "words" ? "chat" : undefined;
    let claimed = false;
    if (kind) yield decided(kind);

    async function* vetted(clauses: string[]): AsyncGenerator<Said> {
      for (const clause of clauses) {
        claimed ||= !mayClaim && (await screen.isClaim(clause, signal));
        if (!claimed) yield speech(clause);
      }
    }

    for await (const output of model.reply(request, signal)) {
      if (output.type === "text") {
        yield* vetted(splitter.add(output.text));
        continue;
      }
      yield* vetted(splitter.flush());
      const verdict = setup.tools.some((tool) => tool.name === output.tool) ? undefined : output.tool;
      if (verdict === "ask" || verdict === "refuse" || verdict === "unable") {
        if (!kind) yield decided(({ ask: "clarify", refuse: "refused", unable: "unable" } as const)[verdict]);
        const { question } = output.args;
        yield speech(typeof question === "string" && question ? question : phrase(phrases, verdict));
        return;
      }
      if (!kind) yield decided("task");
      kind = "task";
      // A model may name any tool; only those that it was offered are passed on.
      if (verdict === undefined) yield output;
      else return yield speech(phrase(phrases, "unable"));
    }
    yield* vetted(splitter.flush());
    if (!kind) yield decided("chat");
    if (claimed && kind !== "task") yield speech(phrase(phrases, "notDone"));
  }

  async function* answerTurn(
    prompt: Prompt,
    setup: BrainSetup,
    briefing: Briefing,
    signal: AbortSignal,
  ): AsyncGenerator<Said> {
    const { turn, history, context } = prompt;
    const { task, dangerous } = await screen.judge(turn.text, signal);
    const said = wordsOf(turn.text);
    const [from, to] = trimmed(said, lead, tail);
    // A small model reads "don't bring it" as "bring it", so it is not asked.
    if (!model.reasons && task > UNSURE.from && negation.at(said, from) > 0) {
      return yield* [decided("chat"), speech(phrase(phrases, "wont"))];
    }
    if (dangerous) return yield* [decided("refused"), speech(phrase(phrases, "refuse"))];

    const gist = writtenWords(turn.text).slice(from, to).join(" ");
    const unsure = model.reasons || (task > UNSURE.from && task < UNSURE.to);
    const expect = unsure ? "either" : task >= UNSURE.to && gist ? "calls" : "words";
    const mayClaim = task < UNSURE.to && lastShortfall(history) === "";
    yield* consult({ briefing, history, context, text: turn.text, gist, expect }, setup, mayClaim, signal);
  }

  async function* answerResults(
    results: Results,
    setup: BrainSetup,
    briefing: Briefing,
    signal: AbortSignal,
  ): AsyncGenerator<Said> {
    const { calls, round, history, context } = results;
    const request: ModelRequest = { briefing, history, context, expect: model.reasons ? "either" : "words" };
    const setback = setbackIn(calls);
    if (!setback) {
      const report = model.reasons ? undefined : reportOf(calls, setup.tools, name);
      if (report === undefined) yield* consult(request, setup, true, signal);
      else if (report) yield speech(report);
      return;
    }

    const mayTry = round <= retries;
    if (mayTry && setback.mend) {
      if (setback.tried) yield speech(`${setback.reason} ${phrase(phrases, "tryingAgain")}`);
      return yield* setback.mend.map((call): Said => ({ type: "call", ...call }));
    }
    // The run's own reason is what is said about a failure. A model may add calls to it, but no words.
    yield speech(setback.reason);
    if (!mayTry || !model.reasons) return;
    for await (const output of consult(request, setup, false, signal))
      if (output.type === "call") yield output;
  }

  return {
    async warm(setup, signal) {
      await screen.learn(setup.tools, signal);
      await model.prepare?.(brief(setup), [], signal);
    },
    think(setup, input, signal) {
      const briefing = brief(setup);
      let reading = new AbortController();
      return answerEach(setup, input, signal, (message, abort) => {
        if (message.type === "commit" || message.type === "drop") return undefined;
        reading.abort();
        if (message.type === "turn") return answerTurn(message, setup, briefing, abort);
        if (message.type === "results")
          return message.wantsReply ? answerResults(message, setup, briefing, abort) : undefined;
        reading = new AbortController();
        // Reading ahead only saves time, and the turn that follows reports any failure.
        model.prepare?.(briefing, message.history, AbortSignal.any([signal, reading.signal])).catch(() => {});
        return undefined;
      });
    },
  };
}
