import type { Language } from "../../contracts/language.ts";
import type { ModelOutput } from "../../contracts/language-model.ts";
import type { Entity, References, World } from "../../contracts/world.ts";
import { type Args, type Tool, travels } from "../../core/tool.ts";
import { listed, phrase } from "../../language/phrases.ts";
import { wordList, wordsOf } from "../../language/text.ts";
import { holdersOf } from "../../world/holders.ts";
import type { Judgements } from "../judgements.ts";
import { thingsIn } from "./omissions.ts";

/** A model's output, or words that code has for the person. A call `isQualified` by a set or a condition. */
export type Evaluated =
  (ModelOutput & { isQualified?: boolean }) | { type: "fact"; text: string; isEmpty?: boolean };

export interface QualifierSetup {
  world: World;
  references: References;
  language: Language;
  ofKind: Judgements["ofKind"];
}

const STATES = ["on", "off", "open", "closed"];
const MOST_LISTED = 8;
const MOST_OFFERED = 4;

/** Works out a reply's conditions, sets and lists from the world, since a model misreads states and miscounts. */
export function createQualifiers({ world, references, language, ofKind }: QualifierSetup) {
  const { words, phrases } = language.conversation;
  const [negation, locative, every] = [
    wordList(words.negation),
    wordList(words.locative),
    wordList(words.every),
  ];

  const isAt = (id: string, places: readonly string[]): boolean =>
    holdersOf(world, id).some((at) => places.includes(at));

  function idsOf(said: unknown): string[] {
    const found = references.resolve(String(said), { refers: "anything" });
    return found.status === "found" || found.status === "ambiguous" ? found.ids : [];
  }

  function test({ object, is }: Args, isWanted: boolean): { holds: boolean; fact: string } {
    const said = wordsOf(String(is));
    const isDenied = negation.has(said[0]);
    const wanted = said.slice(Number(isDenied));
    // "On in the bedroom" is a state, and "on the desk" a place.
    const stated = wanted.slice(0, locative.at(wanted, 1) > 0 ? 1 : undefined).join(" ");
    const state = STATES.find((one) => [one, phrase(phrases, `state.${one}`)].includes(stated));
    const places = references.mentioned(wanted.join(" "));
    const ids = idsOf(object);
    const fits = (id: string): boolean =>
      state ? world.get(id)?.state === state : places.length === 0 || isAt(id, places);
    const unknown = phrase(phrases, "factUnplaced", { object: references.name(String(object)) });
    return {
      holds: (ids.some(fits) !== isDenied) === isWanted,
      fact: ids.map(references.fact).join(" ") || unknown,
    };
  }

  async function membersOf(
    { kind, at, is, except = [] }: Args,
    may: (entity: Entity) => boolean,
    signal: AbortSignal,
  ) {
    const places = at === undefined || words.here.includes(String(at)) ? undefined : idsOf(at);
    const spared = [except]
      .flat()
      .flatMap(idsOf)
      .filter((id) => !places?.includes(id));
    const isLeft = ({ id, state }: Entity): boolean =>
      (!places || isAt(id, places)) &&
      (!is || state === is || (!state && kind !== undefined)) &&
      !spared.includes(id) &&
      !isAt(id, spared);
    const named = kind === undefined ? [] : references.named(String(kind));
    if (named.length > 0) return named.filter((id) => isLeft(world.get(id) as Entity));
    const ids = world
      .all()
      .filter((one) => may(one) && isLeft(one))
      .map(({ id }) => id);
    if (kind === undefined || ids.length === 0) return ids;
    const names = await ofKind(String(kind), [...new Set(ids.map(references.bare))], signal);
    return ids.filter((id) => names.includes(references.bare(id)));
  }

  /** The noun of "every folder", which a small model may leave out of its set. */
  function kindSaid(text: string): string | undefined {
    const said = wordsOf(text).filter((word) => !words.definite.includes(word));
    const nouns = said.flatMap((_, at) =>
      every.at(said, at) > 0 ? (said[at + every.at(said, at)] ?? []) : [],
    );
    const isKind = (noun: string): boolean =>
      !words.placeholder.some((one) => noun.startsWith(one)) &&
      references.named(noun).some((id) => world.get(id)?.kind === "thing") &&
      references.named(noun).length < world.all().filter(({ kind }) => kind === "thing").length;
    return nouns.find(isKind);
  }

  /** What has a switch or a door is not carried about. */
  function fitFor(action: unknown): (entity: Entity) => boolean {
    const states = action === "on" || action === "off" ? ["on", "off"] : ["open", "closed"];
    return ({ kind, state }) => (action ? states.includes(state ?? "") : kind === "thing" && !state);
  }

  function listOf(ids: readonly string[]): string {
    const where = (id: string): string => {
      const at = world.get(id)?.at;
      return at ? `${references.name(id)} ${references.locate(at)}` : references.name(id);
    };
    const more =
      ids.length > MOST_LISTED ? [phrase(phrases, "more", { count: ids.length - MOST_LISTED })] : [];
    const things = listed(phrases, "and", [...ids.slice(0, MOST_LISTED).map(where), ...more]);
    return phrase(phrases, ["listNone", "listOne"][ids.length] ?? "listMany", { count: ids.length, things });
  }

  /** Nothing is called "fruit" or "a drink", but there may be things of that kind. */
  async function kindIn({ object, action }: Args, signal: AbortSignal): Promise<string[]> {
    if (typeof object !== "string" || references.resolve(object, { refers: "anything" }).status !== "unknown")
      return [];
    const members = await membersOf({ kind: object }, fitFor(action), signal);
    return members.length > MOST_OFFERED ? [] : members;
  }

  /** Asked for what it cannot do, a small model switches on something that has to do with it, such as a pen. */
  function isMakeshift({ object, action }: Args, named: readonly string[], text: string): boolean {
    const [id = ""] = action === undefined ? [] : idsOf(object);
    const { kind, state, looks } = world.get(id) ?? {};
    const isByName = references.named(String(object)).length === 1;
    const isUnknown = references.resolve(String(object), { refers: "anything" }).status === "unknown";
    const isMadeUp =
      action !== undefined && isUnknown && text !== "" && !wordList([String(object)]).within(wordsOf(text));
    return isMadeUp || (kind === "thing" && !state && !looks && isByName && !named.includes(id));
  }

  /** A name that one of the robot's own `tools` has means that tool. `text` is the turn. */
  return async function* evaluate(
    outputs: AsyncIterable<ModelOutput>,
    tools: readonly Tool[],
    text: string,
    signal: AbortSignal,
  ): AsyncGenerator<Evaluated> {
    const named = thingsIn(text, world, references);
    let condition: { holds: boolean; fact: string } | undefined;
    let set: Args | undefined;
    let hasActed = false;
    /** The person is asked before anything comes of it. */
    let isHint = false;
    /** Of the things that the turn names, those that a set passed over and those that another call covers. */
    const [passed, covered] = [new Set<string>(), new Set<string>()];
    for await (const output of outputs) {
      if (output.type !== "call") {
        isHint ||= output.type === "restated" && output.isUnsure === true;
        yield output;
        continue;
      }
      const { args } = output;
      const tool = tools.find(({ name }) => name === output.tool);
      const own = tool ? undefined : output.tool;
      const isErrand = tool !== undefined && travels(tool.claims);
      if (isErrand && !set && isMakeshift(args, named, text)) {
        const isOffer = isHint && idsOf(args.object).length > 0 && tools.some(({ name }) => name === "fetch");
        return yield isOffer
          ? { type: "call", tool: "fetch", args: { object: args.object } }
          : { type: "call", tool: "unable", args: {} };
      }
      if (own === "only_if" || own === "unless") condition = test(args, own === "only_if");
      else if (own === "otherwise") condition &&= { ...condition, holds: !condition.holds };
      else if (condition?.holds === false) continue;
      else if (own === "everything") set = { ...args, kind: args.kind ?? kindSaid(text) };
      else {
        const isFirst = !hasActed && !set && (isErrand || tool?.name === "describe");
        const kin = isFirst ? await kindIn(args, signal) : [];
        if (kin.length > 0 && !isErrand) {
          // That they are of the kind is only the model's guess.
          const facts = kin.map(references.fact).join(" ");
          return yield { type: "fact", text: phrase(phrases, "listGuessed", { facts }) };
        }
        if (kin.length > 0) {
          // They are offered before the house is searched.
          const question = phrase(phrases, "which", {
            options: listed(phrases, "or", kin.map(references.name)),
          });
          return yield { type: "call", tool: "ask", args: { question } };
        }
        hasActed = true;
        if (own === "list") {
          const members = await membersOf(args, ({ kind }) => kind === "thing", signal);
          yield { type: "fact", text: listOf(members), isEmpty: members.length === 0 };
        } else if (set && "object" in args) {
          // A small model may give one place both for where they are and for where they are to go.
          const { target, ...rest } = args;
          const [from, to] = [set.at, target].map((one) => references.mentioned(String(one))[0] ?? one);
          const isTwice = from !== undefined && from === to;
          const there = await membersOf(set, fitFor(args.action), signal);
          const isTarget = isTwice && there.length === 0 && set.kind !== undefined;
          const all = isTarget
            ? await membersOf({ ...set, at: undefined }, fitFor(args.action), signal)
            : there;
          // Whoever names some of a set means something else for those, and a model may have lost what.
          const unnamed = all.filter((id) => !named.includes(id));
          const members = unnamed.length > 0 ? unnamed : all;
          for (const id of all) (members.includes(id) ? covered : passed).add(id);
          if (members.length === 0) yield { type: "fact", text: listOf([]) };
          const own = isTwice ? { ...rest, ...(isTarget && { target: to }) } : args;
          for (const object of members) yield { ...output, args: { ...own, object }, isQualified: true };
        } else {
          // Where a thing is to go is meant as it was before this reply moved it, as in a swap.
          const [moved] = "target" in args ? idsOf(args.target).filter((id) => covered.has(id)) : [];
          const { at: target, form } = world.get(moved ?? "") ?? {};
          for (const id of "object" in args ? idsOf(args.object) : []) covered.add(id);
          yield {
            ...output,
            args: target && !form ? { ...args, target } : args,
            isQualified: condition !== undefined,
          };
        }
        set = undefined;
      }
    }
    const left = [...passed.difference(covered)].map(references.name);
    if (left.length > 0)
      yield { type: "fact", text: phrase(phrases, "leftOut", { things: listed(phrases, "and", left) }) };
    if (condition && !hasActed) yield { type: "fact", text: `${condition.fact} ${phrase(phrases, "notSo")}` };
  };
}
