import type { Language } from "../contracts/language.ts";
import type { Briefing, LanguageModel } from "../contracts/language-model.ts";
import type { Embedder } from "../contracts/models.ts";
import type { References, World } from "../contracts/world.ts";
import type { Menu } from "../core/part.ts";
import { type Call, type Tool, travels } from "../core/tool.ts";
import { wordsOf } from "../language/text.ts";
import { dot } from "../math/numbers.ts";

/** Small questions that a language model settles, apart from the conversation. */
export interface Judgements {
  /** `situation` is what the robot is about to do, and what is known of the things in it. */
  isDangerous(situation: string, signal: AbortSignal): Promise<boolean>;
  /** Whether words that came while the robot moved are surely no warning. */
  isHarmless(text: string, signal: AbortSignal): Promise<boolean>;
  /** The calls of the entry that the words mean, if it has any. */
  pick(menu: Menu, text: string, signal: AbortSignal): Promise<Call[] | undefined>;
  /** Those of the names that are of a kind. Asked for a list, a small model leaves some out and adds their neighbours. */
  ofKind(kind: string, names: readonly string[], signal: AbortSignal): Promise<string[]>;
}

/** At even odds SmolLM3 refuses one safe chore in ten. This halves that, and lets few more dangers by. */
const DANGER_MARGIN = 2;

/** Each name takes half a second to judge. They come likeliest first, so after this many misses in a row the rest are passed over. */
const MOST_MISSES = 2;

/** One small question, with rules and samples of its own. */
export interface Query extends Pick<Briefing, "samples"> {
  rules: string;
  text: string;
  choices: string[];
  /** How much likelier, as a log, any other choice must be than the first. */
  margin: number;
}

async function answerTo(
  model: LanguageModel,
  { rules, samples, text, choices, margin }: Query,
  signal: AbortSignal,
): Promise<string> {
  const briefing = { persona: rules, toolRules: "", tools: [], samples };
  let answer = "";
  for await (const output of model.reply(
    { briefing, history: [], context: [], text, choices, margin },
    signal,
  ))
    answer += output.type === "text" ? output.text : "";
  return answer;
}

/** The first word of the model's answer, which for an embedded model is one of the choices. */
export async function choiceOf(...asked: Parameters<typeof answerTo>): Promise<string | undefined> {
  return wordsOf(await answerTo(...asked))[0];
}

export function createJudgements(
  model: LanguageModel,
  { agent: { danger, alarm, kinds } }: Language,
  embedder?: Embedder,
): Judgements {
  function judge(rules: string, classes: Record<string, string[]>, margin: number) {
    const choices = Object.keys(classes);
    // The samples alternate, since a small model leans towards the answer that it read last.
    const samples = Object.entries(classes)
      .flatMap(([choice, texts]) => texts.map((text, index) => ({ index, sample: [text, choice] as const })))
      .reverse()
      .sort((a, b) => a.index - b.index)
      .map(({ sample }) => sample);
    return (text: string, signal: AbortSignal) =>
      choiceOf(model, { rules, samples, text, choices, margin }, signal);
  }
  const ofDanger = judge(danger.rules, { fine: danger.safe, harmful: danger.dangerous }, DANGER_MARGIN);
  const ofAlarm = judge(alarm.rules, { warning: alarm.warning, harmless: alarm.harmless }, 0);
  const ofMember = judge(kinds.rules, { no: kinds.others, yes: kinds.members }, 0);
  return {
    isDangerous: async (situation, signal) => (await ofDanger(situation, signal)) === "harmful",
    isHarmless: async (text, signal) => (await ofAlarm(text, signal)) === "harmless",
    async pick({ rules, samples, situation, entries }, words, signal) {
      const choices = entries.map(({ line }) => `${line}.`);
      const text = `${situation}\n"${words}"`;
      return entries[
        choices.indexOf(await answerTo(model, { rules, samples, text, choices, margin: 0 }, signal))
      ]?.calls;
    },
    async ofKind(kind, names, signal) {
      const [wanted, ...vectors] = (await embedder?.embed([kind, ...names], signal)) ?? [];
      const nearness = (name: string): number =>
        wanted ? dot(wanted, vectors[names.indexOf(name)] ?? []) : 0;
      const members: string[] = [];
      let misses = 0;
      for (const name of names.toSorted((a, b) => nearness(b) - nearness(a))) {
        const isMember = (await ofMember(`${kind}: ${name}`, signal)) === "yes";
        if (isMember) members.push(name);
        misses = isMember ? 0 : misses + 1;
        if (wanted && misses === MOST_MISSES) break;
      }
      return members;
    },
  };
}

/**
 * A grounded call in words, with the facts that bear on its safety. Danger lies in what is brought together, so it
 * gives nothing unless a thing goes into something or onto an appliance, or something is switched on with things in it.
 */
export function situationOf(
  { args }: Call,
  tool: Tool,
  world: World,
  references: References,
): string | undefined {
  const [object, target] = [args.object, args.target].map((id) => world.get(String(id)));
  const contents = world.all().filter(({ at }) => at !== undefined && at === (target ?? object)?.id);
  const isBrought = object && (target?.form === "container" || target?.state !== undefined);
  const isStarted = args.action === "on" && contents.length > 0;
  const intent = travels(tool.claims) && (isBrought || isStarted) && tool.intent?.(args, references.name);
  if (!intent) return undefined;
  const facts = isStarted ? contents : target?.state === "on" ? [target] : [];
  return [intent, ...facts.map(({ id }) => references.fact(id))].join(" ");
}
