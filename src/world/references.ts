import type { Language } from "../contracts/language.ts";
import type { Refers } from "../contracts/standard-tools.ts";
import type { References, Resolution, Situation } from "../contracts/world.ts";
import { type Entity, PERSON, ROBOT, type World } from "../contracts/world.ts";
import { grammarOf } from "../language/grammar.ts";
import { wordList, wordsOf } from "../language/text.ts";
import { createDescriber, type Description } from "./description.ts";
import { singledOut } from "./distinctions.ts";
import { holdersOf } from "./holders.ts";
import { createNaming } from "./naming.ts";
import { createNameCheck } from "./plain-names.ts";

/** Works out what "the red one" or "that" means, from the world, the person's gaze and the talk so far. */
export function createReferences(world: World, language: Language["conversation"]): References {
  const { words } = language;
  const describer = createDescriber(words);
  const naming = createNaming(world, language);
  const isPlainName = createNameCheck(words);
  const thePerson = wordList(words.speaker, words.here);
  const determiner = wordList(words.definite, words.indefinite, words.pointing);
  const verbs = wordList(words.leadIn.flatMap((lead) => lead.split(" ").slice(0, -1)));
  const isPerson = (said: readonly string[]): boolean =>
    said.length > 0 && thePerson.at(said, 0) === said.length;
  const isAt = (id: string, place: string): boolean => holdersOf(world, id).includes(place);
  const isCalled = (word: string | undefined): boolean =>
    world.all().some((entity) => describer.namesOf(entity).some((name) => wordsOf(name).at(-1) === word));
  const isInView = ({ looks }: Entity): boolean => looks?.inView === true;

  /** Each preference narrows the candidates, unless it would leave none. */
  function narrow(entities: Entity[], ...preferences: ((entity: Entity) => boolean)[]): Entity[] {
    return preferences.reduce((left, wanted) => (left.some(wanted) ? left.filter(wanted) : left), entities);
  }

  function candidates({ content }: Description, refers: Refers): Entity[] {
    const known = world
      .all()
      .filter(({ kind }) => kind !== "person" || (refers !== "thing" && content.length > 0));
    const things = describer.matching(
      content,
      known.filter(({ kind }) => (refers === "source" ? kind !== "thing" : kind === "thing")),
    );
    if (refers !== "anything" && (things.length > 0 || content.length === 0)) return things;
    return describer.matching(content, known);
  }

  function resolve(text: string, situation: Situation): Resolution {
    const { refers, spoken, turn, recent = [], among = [], destination } = situation;
    const said = wordsOf(text);
    // A model may call the person what the robot calls them.
    if (text === PERSON || text === naming.name(PERSON) || isPerson(said))
      return { status: "found", ids: [PERSON] };
    const sharesName = world.all().some(({ id, label }) => label === text && id !== text);
    if (world.get(text) && (!sharesName || recent[0] === text)) return { status: "found", ids: [text] };

    // A name may itself hold a word such as "in", so the whole is tried before it is taken apart.
    const name = said.slice(Number(said.length > 2 && words.definite.includes(said[0] ?? ""))).join(" ");
    const whole = world
      .all()
      .filter(({ label }) => [said.join(" "), name].includes(wordsOf(label).join(" ")));
    const description = describer.parse(said);
    const { content, points, refersBack, any, ordinal, which } = description;
    const offered = among[ordinal ?? -1];
    if (offered) return { status: "found", ids: [offered] };
    let left = whole.length > 0 ? whole : candidates(description, refers);
    if (content.length > 0 && left.length === 0) {
      const ids = describer.resembling(content, world.all()).map(({ id }) => id);
      // "The kitchen counter" is the counter that is in the kitchen.
      const holders = content.length > 1 ? describer.matching(content.slice(0, -1), world.all()) : [];
      const [only, ...others] = ids.filter((id) => holders.some((one) => isAt(id, one.id)));
      if (only && others.length === 0) return { status: "found", ids: [only] };
      return ids.length > 0 ? { status: "similar", ids } : { status: "unknown" };
    }

    const where = description.where ?? situation.source;
    const places = where === undefined ? undefined : resolve(where, { refers: "anything", spoken });
    const isThere = (entity: Entity): boolean =>
      places !== undefined && "ids" in places && places.ids.some((id) => isAt(entity.id, id));
    const looks = [spoken, turn].map((span) =>
      span ? world.attended(span.startMs, span.endMs, destination) : [],
    );
    const attended = looks.find((ids) => ids.length > 0) ?? [];
    const isAttended = (entity: Entity): boolean => attended.includes(entity.id);
    const isOnAttended = (entity: Entity): boolean =>
      refers === "thing" && attended.includes(entity.at ?? "");
    const isHeld = ({ at }: Entity): boolean => at === ROBOT;
    const isOffered = ({ id }: Entity): boolean => among.includes(id);
    const latest = (entities: Entity[]): Entity[] =>
      recent.flatMap((id) => entities.filter((entity) => entity.id === id)).slice(0, 1);

    if (description.other) {
      const [last] = [...latest(left), ...left.filter(isHeld)];
      const others = left.filter(
        (entity) => entity !== last && (content.length > 0 || entity.label === last?.label),
      );
      left = left.some(isOffered) ? left.filter(isOffered) : others;
      if (left.length === 0) return { status: content.length > 0 ? "unknown" : "vague" };
    } else if (which && whole.length === 0) {
      const kin = (entity: Entity): boolean => content.length > 0 || entity.label === latest(left)[0]?.label;
      left = singledOut(narrow(left, isThere, isOffered, kin, isInView), which, world.pose());
    } else if (content.length === 0 && !left.some(isThere)) {
      // "That" goes by the eyes first, and "it" by the talk.
      const seen = [left.filter(isAttended), left.filter(isOnAttended)];
      const talked = [refers === "thing" ? left.filter(isHeld) : [], latest(left)];
      const order = points ? [...seen, ...talked] : refersBack || any ? [...talked, ...seen] : [];
      left = order.find((entities) => entities.length > 0) ?? [];
      if (left.length === 0) return { status: "vague" };
    }
    left = narrow(left, isThere, isOffered, ({ at }) => destination === undefined || at !== destination);
    const every =
      description.every ||
      description.count !== undefined ||
      (!any && left.every((entity) => describer.isPlural(content, entity)));
    if (every && left.every(({ kind }) => kind === "thing"))
      return { status: "found", ids: left.slice(0, description.count || undefined).map(({ id }) => id) };

    left = narrow(
      left,
      isAttended,
      isOnAttended,
      isHeld,
      (entity) => entity.at !== undefined || isInView(entity),
    );
    const chosen = left.length === 1 || any ? left[0] : points ? undefined : latest(left)[0];
    return chosen
      ? { status: "found", ids: [chosen.id] }
      : { status: "ambiguous", ids: left.map(({ id }) => id) };
  }

  return {
    ...naming,
    resolve,
    named: (text) => candidates(describer.parse(wordsOf(text)), "anything").map(({ id }) => id),
    mentioned(text) {
      const known = world.all().filter(({ kind }) => kind !== "person");
      const nouns = new Set(known.flatMap(describer.namesOf).map((noun) => wordsOf(noun).at(-1)));
      function idAt(said: readonly string[], index: number): string[] {
        const [before, word, after] = [-1, 0, 1].map((step) => said[index + step]);
        // The "desk" of "the desk lamp" only says which lamp.
        if (!nouns.has(word) || (nouns.has(after) && !verbs.has(after) && determiner.has(before))) return [];
        // "Can" is a noun in "the can" and "trash can", and in "can I have it" it is none.
        const lengths = verbs.has(word) && !determiner.has(before) ? [2] : [2, 1];
        const fits = lengths
          .filter((length) => length <= index + 1)
          .map((length) => describer.matching(said.slice(index + 1 - length, index + 1), known));
        const only = fits.find((entities) => entities.length === 1) ?? [];
        return only.map(({ id }) => id);
      }
      // As in "the lamp's on".
      const withoutClitic = (word: string): string[] =>
        word.endsWith("'s") && nouns.has(word.slice(0, -2)) ? [word.slice(0, -2), "'s"] : [word];
      const clauses = text.split(/[,;:.!?]\s/).map((clause) => wordsOf(clause).flatMap(withoutClitic));
      return clauses.flatMap((said) => said.flatMap((_, index) => idAt(said, index))).reverse();
    },
    isMention(said, refers) {
      const description = describer.parse(said);
      if (refers === "name") {
        // In "is that locker shut", what follows the known thing is said of it.
        const goesOn =
          said.length > 1 && isCalled(said[0]) && candidates(description, "anything").length === 0;
        return !goesOn && isPlainName(said);
      }
      if (refers !== "thing" && isPerson(said)) return true;
      // A bare colour belongs to the noun after it.
      if (said.length === 1 && words.colours.includes(said[0] ?? "") && !isCalled(said[0])) return false;
      // A name may itself hold an ordinal, as "the first aid room" does.
      const isWhole = (name: string): boolean =>
        [said, said.slice(1)].some((part) => part.join(" ") === wordsOf(name).join(" "));
      const isNamed = (): boolean => candidates(description, refers).flatMap(describer.namesOf).some(isWhole);
      if (description.ordinal !== undefined && description.content.length > 0 && isNamed()) return true;
      if (description.where !== undefined || description.ordinal !== undefined) return false;
      if (description.content.length === 0) return description.points || description.refersBack;
      // A noun of the lexicon names something to search for, even if the robot has never seen one.
      const [noun = "", ...more] = description.content;
      const isSought = (refers === "thing" || refers === "sought") && more.length === 0;
      return (isSought && grammarOf(words).isNoun(noun)) || candidates(description, refers).length > 0;
    },
  };
}

/** References that pass each call on to those of the language being spoken. */
export function inCurrentLanguage(current: () => References): References {
  const names = Object.keys(current()) as (keyof References)[];
  const forwarded = names.map((name) => [
    name,
    (...args: unknown[]) => Reflect.apply(current()[name], undefined, args),
  ]);
  return Object.fromEntries(forwarded);
}
