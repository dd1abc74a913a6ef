import type { Language } from "../../contracts/language.ts";
import type { ModelOutput } from "../../contracts/language-model.ts";
import type { Entity, References, World } from "../../contracts/world.ts";
import type { Args, Call, Tool } from "../../core/tool.ts";
import { listed, phrase } from "../../language/phrases.ts";
import { wordList, wordsOf } from "../../language/text.ts";
import { holdersOf } from "../../world/holders.ts";
import type { Judgements } from "../judgements.ts";

/** A model's output, or words that code has for the person. */
export type Evaluated = ModelOutput | { type: "fact"; text: string; isEmpty?: boolean };

export interface QualifierSetup {
  world: World;
  references: References;
  language: Language;
  ofKind: Judgements["ofKind"];
}

/** By action, the state that it changes. */
const BEFORE: Record<string, string> = { on: "off", off: "on", open: "closed", close: "open" };
const MOST_LISTED = 8;
/** Under this, about half of the things that SmolLM3 picks for a hint are wrong, and over it hardly any. */
const LIKELY = 0.7;
/** Under this, most calls of any kind are wrong. */
const PLAUSIBLE = 0.4;

/** Works out a reply's conditions, sets and lists from the world, since a model misreads states and miscounts. */
export function createQualifiers({ world, references, language, ofKind }: QualifierSetup) {
  const { words, phrases } = language.conversation;
  const [negation, locative] = [wordList(words.negation), wordList(words.locative)];

  const isAt = (id: string, places: readonly string[]): boolean =>
    holdersOf(world, id).some((at) => places.includes(at));
  const thingsAt = (place: string): string[] =>
    world.all().flatMap(({ id, at, kind }) => (at === place && kind === "thing" ? id : []));
  const unplaced = (said: unknown): string =>
    phrase(phrases, "factUnplaced", { object: references.name(String(said)) });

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
    const state = Object.values(BEFORE).find((one) =>
      [one, phrase(phrases, `state.${one}`)].includes(stated),
    );
    const places = references.mentioned(wanted.join(" "));
    const ids = idsOf(object);
    const fits = (id: string): boolean => {
      if (stated === "empty") return thingsAt(id).length === 0;
      return state ? world.get(id)?.state === state : places.length === 0 || isAt(id, places);
    };
    const told = stated === "empty" ? ids.flatMap(thingsAt).slice(0, MOST_LISTED) : [];
    return {
      holds: (ids.some(fits) !== isDenied) === isWanted,
      fact: [...ids, ...told].map(references.fact).join(" ") || unplaced(object),
    };
  }

  /** Undefined if a set may be anywhere, and empty if its place is not known. */
  const placesOf = ({ at }: Args): string[] | undefined =>
    at === undefined || words.here.includes(String(at)) ? undefined : idsOf(at);

  async function membersOf(set: Args, may: (entity: Entity) => boolean, signal: AbortSignal) {
    const { kind, is, except = [] } = set;
    const places = placesOf(set);
    const spared = [except].flat().flatMap(idsOf);
    const isLeft = ({ id }: Entity): boolean =>
      (!places || isAt(id, places)) && !spared.includes(id) && !isAt(id, spared);
    const named = kind === undefined ? [] : references.named(String(kind));
    const all = world
      .all()
      .filter((one) => (named.length > 0 ? named.includes(one.id) : may(one)) && isLeft(one));
    // Of things that have no state, a model's "on" is the one of "on the shelf".
    const isStated = is !== undefined && (all.some(({ state }) => state) || !(places ?? kind));
    const ids = all.flatMap(({ id, state }) => (isStated && state !== is ? [] : id));
    if (kind === undefined || named.length > 0 || ids.length === 0) return ids;
    const names = await ofKind(String(kind), [...new Set(ids.map(references.bare))], signal);
    return ids.filter((id) => names.includes(references.bare(id)));
  }

  function listOf(ids: readonly string[], set: Args): Evaluated {
    const where = (id: string): string => {
      const at = world.get(id)?.at;
      return at ? `${references.name(id)} ${references.locate(at)}` : references.name(id);
    };
    const more =
      ids.length > MOST_LISTED ? [phrase(phrases, "more", { count: ids.length - MOST_LISTED })] : [];
    const things = listed(phrases, "and", [...ids.slice(0, MOST_LISTED).map(where), ...more]);
    const key = ["listNone", "listOne"][ids.length] ?? "listMany";
    const places = placesOf(set);
    const text =
      places?.length === 0 ? unplaced(set.at) : phrase(phrases, key, { count: ids.length, things });
    // A model may have narrowed the question wrongly, so what is there is told too.
    const [place = ""] = (ids.length === 0 && places) || [];
    return {
      type: "fact",
      text: [text, ...thingsAt(place).slice(0, MOST_LISTED).map(references.fact)].join(" "),
      isEmpty: ids.length === 0,
    };
  }

  /** Whether the model much doubts a call, or has settled with some doubt on a thing that nobody has named. */
  function isGuess({ args, chance = 1 }: Call & { chance?: number }, talk: string): boolean {
    const [id] = references.mentioned(String(args.object ?? ""));
    return chance < (id === undefined || references.mentioned(talk).includes(id) ? PLAUSIBLE : LIKELY);
  }

  /** A name that one of the robot's own `tools` has means that tool. `talk` is what has lately been said. */
  return async function* evaluate(
    outputs: AsyncIterable<ModelOutput>,
    tools: readonly Tool[],
    talk: string,
    signal: AbortSignal,
  ): AsyncGenerator<Evaluated> {
    let condition: { holds: boolean; fact: string } | undefined;
    let set: Args | undefined;
    let hasActed = false;
    let isRequest = false;
    for await (const output of outputs) {
      isRequest ||= output.type === "request";
      if (output.type !== "call") {
        yield output;
        continue;
      }
      const { args } = output;
      const own = tools.some(({ name }) => name === output.tool) ? undefined : output.tool;
      if (isRequest && condition?.holds !== false && isGuess(output, talk))
        yield { type: "request", isUnsure: true };
      if (own === "only_if" || own === "unless") condition = test(args, own === "only_if");
      else if (own === "otherwise") condition &&= { ...condition, holds: !condition.holds };
      else if (condition?.holds === false) continue;
      else if (own === "everything") set = args;
      else {
        if (own === "list")
          yield listOf(await membersOf(args, ({ kind }) => kind === "thing" || !!args.is, signal), args);
        else if (set && "object" in args) {
          // What has a switch or a door is not carried about.
          const isFit = ({ kind, state }: Entity): boolean =>
            state === BEFORE[String(args.action)] && (kind === "thing" || state !== undefined);
          const members = await membersOf(set, isFit, signal);
          if (members.length === 0) yield listOf([], set);
          // A model may lose the place of a set, and then the whole house would be carried off.
          if (!args.action && !set.kind && !placesOf(set)) yield { type: "request", isUnsure: true };
          for (const object of members) yield { ...output, args: { ...args, object } };
        } else yield output;
        [set, hasActed] = [undefined, true];
      }
    }
    if (condition && !hasActed) yield { type: "fact", text: `${condition.fact} ${phrase(phrases, "notSo")}` };
  };
}
