import type { Language } from "../../contracts/language.ts";
import type { ModelRequest } from "../../contracts/language-model.ts";
import type { References, World } from "../../contracts/world.ts";
import { wordList, wordsOf } from "../../language/text.ts";

export type Reminder = Pick<ModelRequest, "about" | "firstStep">;

/** In words, as in "three quarters of an hour". */
const LONGEST_AMOUNT = 4;

/** The known things that a text names, in the order of its words. */
export function thingsIn(text: string, world: World, references: References): string[] {
  const ids = new Set(references.mentioned(text).toReversed());
  return [...ids].filter((id) => world.get(id)?.kind === "thing");
}

/** Tells what to remind a small model of, if its restatement has left out part of what the person said. */
export function createOmissions(world: World, references: References, { agent, conversation }: Language) {
  const { words } = conversation;
  const correction = wordList(words.correction, words.stop);
  const [durations, sooner, later] = [
    wordList(agent.durations),
    wordList(agent.sooner),
    wordList(agent.later),
  ];
  const condition = wordList(words.condition);
  const joining = wordList(words.also, words.condition, agent.sooner, agent.later);

  /** The furniture that a turn names, where no thing that it names stands now. With a "me" in it, that may be the person's seat. */
  function destinationsIn(text: string, things: readonly string[]): string[] {
    const isOfThem = wordsOf(text).some(
      (word) => words.speaker.includes(word) || words.self.includes(word.replace(/'.*/, "")),
    );
    const carried = things.filter((id) => !world.get(id)?.state);
    if (isOfThem || carried.length === 0) return [];
    return references.mentioned(text).filter((id) => {
      const { kind, form } = world.get(id) ?? {};
      return kind === "place" && form !== "room" && !things.some((thing) => world.get(thing)?.at === id);
    });
  }

  /** Such as "in half an hour". */
  function delayIn(said: readonly string[]): string | undefined {
    const at = said.findIndex((_, index) => durations.at(said, index) > 0);
    const from = said.findLastIndex((word, index) => index < at && words.locative.includes(word));
    if (from < 0 || at - from > LONGEST_AMOUNT) return undefined;
    return said.slice(from, at + durations.at(said, at)).join(" ");
  }

  /** Whoever corrects themselves names a thing that they do not mean, and last of all one that they do. */
  function wantedIn(text: string, named: readonly string[]): string[] {
    const said = wordsOf(text);
    const isRuledOut = said.some(
      (word, at) => words.denial.includes(word) && words.definite.includes(said[at + 1] ?? ""),
    );
    if (isRuledOut) return [];
    return correction.within(said)
      ? references.mentioned(text).slice(0, 1)
      : [...named, ...destinationsIn(text, named)];
  }

  return (text: string, restated: string): Reminder | undefined => {
    const said = wordsOf(text);
    const named = thingsIn(text, world, references);
    const wanted = wantedIn(text, named);
    const kept = references.mentioned(restated);
    const about = (wanted.length > 0 ? wanted : named).map(references.bare);
    const delay = /\d|second|minute|hour/.test(restated) ? undefined : delayIn(said);
    if (delay) return { about: [...about, delay] };
    // "After you have shut it" is a job, which a model may take for a condition.
    const isOrdered = (sooner.within(said) || later.within(said)) && !text.includes("?");
    if (restated.startsWith("if ") && isOrdered && !condition.within(said)) return { about };
    // A correction may give only the colour.
    const colour = said.findLast((word) => words.colours.includes(word));
    if (
      colour &&
      correction.within(said) &&
      kept.some(
        (id) =>
          world.get(id)?.colour === colour && world.get(id)?.label === world.get(wanted[0] ?? "")?.label,
      )
    )
      return undefined;
    if (wanted.every((id) => kept.includes(id)) && (named.length === 0 || kept.length > 0)) return undefined;

    // A model that passes over the first thing for the last has a reason: it was taken back, or it is to wait.
    const [first = "", last = ""] = [named[0], named.at(-1)];
    if (kept.includes(first) || !kept.includes(last)) return { about };
    if (!joining.within(said)) return undefined;
    return sooner.within(said) && !later.within(said) ? { about, firstStep: restated } : { about };
  };
}
