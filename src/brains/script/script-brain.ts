import type { Brain, BrainInput, BrainSetup } from "../../contracts/brain.ts";
import type { Language } from "../../contracts/language.ts";
import { isNumeric, numberAt, schemaOf } from "../../contracts/schema.ts";
import type { References } from "../../contracts/world.ts";
import type { Call, Tool } from "../../core/tool.ts";
import { fill, phrase } from "../../language/phrases.ts";
import { reportOf } from "../../language/report.ts";
import { trimmed, wordList, wordsOf } from "../../language/text.ts";
import { answerEach, type Said } from "../replies.ts";
import { type Captures, matchPhrase, PLACEHOLDER } from "./phrases.ts";
import type { Script, State } from "./script-file.ts";

export interface ScriptBrainOptions {
  /** Gives the script, checked against the robot's tools. */
  load(tools: readonly Tool[]): Promise<Script>;
  language: Language;
  references: References;
}

/** Where the script stands, and the words captured on the way there. */
interface Place {
  state: string;
  values: Captures;
}

/** A script whose outcomes lead round in a circle is left after this many calls for one turn. */
const MOST_ROUNDS = 16;
/** More turns than can have work under way. */
const MOST_KEPT = 64;

const speech = (text: string | undefined): Said[] =>
  text?.trim() ? [{ type: "speech", text: `${text} ` }] : [];

function play(script: Script, setup: BrainSetup, { language, references }: ScriptBrainOptions) {
  const { tools } = setup;
  const { words, phrases } = language.conversation;
  const courtesy = [wordList(words.leadIn), wordList(words.tail)] as const;
  const stateOf = ({ state }: Place): State => script.states[state] as State;
  let place: Place = { state: script.start, values: {} };
  /** Where each turn has led. The script itself moves only at a commit. */
  const reached = new Map<string, Place>();

  function filled({ tool, args }: Call, values: Captures): Call {
    const definition = tools.find(({ name }) => name === tool);
    const entries = Object.entries(args).map(([arg, value]) => {
      if (typeof value !== "string") return [arg, value];
      const text = value.replace(PLACEHOLDER, (_, key: string) => values[key] ?? "");
      const isNumber = definition && isNumeric(schemaOf(definition).properties?.[arg] ?? {});
      const number = isNumber ? numberAt(wordsOf(text), 0, words.numbers) : undefined;
      return [arg, number?.length === wordsOf(text).length && !text.startsWith("-") ? number.value : text];
    });
    return { tool, args: Object.fromEntries(entries.filter(([, value]) => value !== "")) };
  }

  function enter(at: Place): { to: Place; said: Said[] } {
    const { say = "", calls, next } = stateOf(at);
    const said = speech(fill(say, { instruction: setup.instruction?.(), ...at.values }));
    if (next === undefined)
      return {
        to: at,
        said: [...said, ...calls.map((call): Said => ({ type: "call", ...filled(call, at.values) }))],
      };
    const rest = enter({ ...at, state: next });
    return { to: rest.to, said: [...said, ...rest.said] };
  }

  function heard(text: string, isEvent: boolean): Place | undefined {
    const all = wordsOf(text);
    const [from, to] = trimmed(all, ...courtesy);
    // A phrase may itself begin with a word that counts as courtesy, such as "yes" or "hello".
    const readings = [all.slice(from, to), all.slice(0, to), all];
    const state = stateOf(place);
    for (const { phrases: wanted, to: target } of [...state.hears, ...script.hears])
      for (const one of wanted) {
        const captures = readings.map((reading) => matchPhrase(one, reading)).find(Boolean);
        if (captures) return { state: target, values: { ...place.values, ...captures } };
      }
    const target = isEvent ? undefined : (state.default ?? script.default);
    return target === undefined ? undefined : { ...place, state: target };
  }

  function answerTurn({ turn }: Extract<BrainInput, { type: "turn" }>): Said[] {
    const target = heard(turn.text, turn.mode === "event");
    if (!target && turn.event)
      return [{ type: "decided", kind: "chat", via: "script" }, ...speech(turn.event.line)];
    if (!target)
      return [{ type: "decided", kind: "unable", via: "script" }, ...speech(phrase(phrases, "unable"))];
    const { to, said } = enter(target);
    reached.set(turn.id, to);
    for (const old of [...reached.keys()].slice(0, -MOST_KEPT)) reached.delete(old);
    return [
      { type: "decided", kind: stateOf(to).calls.length > 0 ? "task" : "chat", via: "script" },
      ...said,
    ];
  }

  function answerResults({
    turn,
    calls,
    round,
    wantsReply,
  }: Extract<BrainInput, { type: "results" }>): Said[] {
    const from = reached.get(turn.id);
    if (!from) return [];
    const { outcome, question } = calls.find((call) => call.outcome?.status !== "succeeded") ?? {};
    const reason = outcome && outcome.status !== "succeeded" ? outcome.reason : "";
    const report = outcome ? "" : (reportOf(calls, tools, references.name) ?? "");
    const ending = question ? "unclear" : !wantsReply ? "cancelled" : outcome ? "failed" : "succeeded";
    const target = round < MOST_ROUNDS ? stateOf(from)[ending] : undefined;
    const at = { state: target ?? script.start, values: { ...from.values, reason, report } };
    const { to, said } =
      target !== undefined && wantsReply ? enter(at) : { to: at, said: speech(reason || report) };
    reached.set(turn.id, to);
    // A later turn that has moved the script is not undone by the end of earlier work.
    if (place === from) place = to;
    return said;
  }

  return (input: BrainInput): Said[] | undefined => {
    if (input.type === "turn") return answerTurn(input);
    if (input.type === "commit") place = reached.get(input.id) ?? place;
    if (input.type !== "results") return undefined;
    const said = answerResults(input);
    return input.wantsReply ? said : undefined;
  };
}

async function* streamed(said: Said[]): AsyncGenerator<Said> {
  yield* said;
}

/** A state machine in place of a model: the same words always get the same answer. */
export function createScriptBrain(options: ScriptBrainOptions): Brain {
  let answer: ReturnType<typeof play> | undefined;
  return {
    async warm(setup) {
      answer = play(await options.load(setup.tools), setup, options);
    },
    think: (setup, input, signal) =>
      answerEach(setup, input, signal, (message) => {
        const said = answer?.(message);
        return said && streamed(said);
      }),
  };
}
