import type { Language } from "../../contracts/language.ts";
import type { ModelRequest } from "../../contracts/language-model.ts";
import { PERSON, type References, type World } from "../../contracts/world.ts";
import type { Call } from "../../core/tool.ts";
import { phrase } from "../../language/phrases.ts";
import { wordList, wordsOf } from "../../language/text.ts";
import { holdersOf } from "../../world/holders.ts";
import { revisionsIn } from "../truth.ts";

const SWITCHED = ["on", "off"];

/** Holds a small model to where the person said that a thing, or they themselves, should go. */
export function createDestinations(
  world: World,
  references: References,
  { agent, conversation: { words, phrases } }: Language,
) {
  const [here, likewise, revision] = [wordList(words.here), wordList(agent.likewise), revisionsIn(words)];
  const locative = wordList(words.locative);
  const placeStart = wordList(words.definite, words.indefinite, words.pointing, words.anaphor, words.here);

  /** A model may take the "put" of "put the lamp on" for carrying. */
  function switchIn(said: readonly string[], id: string): string | undefined {
    if (!SWITCHED.includes(world.get(id)?.state ?? "")) return undefined;
    const follows = (at: number): boolean =>
      references.mentioned(said[at - 1] ?? "").includes(id) &&
      locative.at(said, at) <= 1 &&
      placeStart.at(said, at + 1) === 0;
    return SWITCHED.find((state) =>
      said.some((word, at) => word === phrase(phrases, `state.${state}`) && follows(at)),
    );
  }

  return ({ tool, args }: Call, { text = "", history, briefing }: ModelRequest): Call => {
    const said = wordsOf(text);
    const isSpeaker = (at: number): boolean => words.speaker.includes(said[at] ?? "");
    // In "walk us over to the door" the person goes too.
    const isLed = said.some(
      (_, at) => isSpeaker(at) && said.slice(at + 1, at + 3).some((next) => words.locative.includes(next)),
    );
    if (tool === "go" && isLed && briefing.tools.some(({ name }) => name === "guide"))
      return { tool: "guide", args };
    if (tool !== "fetch" && tool !== "place") return { tool, args };

    const action = switchIn(said, references.named(String(args.object))[0] ?? "");
    if (action && briefing.tools.some(({ name }) => name === "operate"))
      return { tool: "operate", args: { action, object: args.object } };

    const { target, ...brought } = args;
    // A model may leave the "next to" in the name of the place.
    const lead = locative.at(wordsOf(String(target)), 0);
    const beside = wordsOf(String(target)).slice(lead).join(" ");
    if (lead > 0 && references.mentioned(beside).length > 0)
      return { tool, args: { ...args, target: beside } };
    const last = history.findLast((one) => one.role === "calls")?.calls.at(-1);
    const before = last?.args.target;
    const places = references.mentioned(text).filter((id) => world.get(id)?.kind === "place");
    const isPlaced = places.length > 0;
    if (before && likewise.within(said) && (target === undefined || !isPlaced))
      return { tool, args: { ...args, target: before } };
    if (target === undefined || tool === "place") return { tool, args };
    const [place] = references.named(String(target));
    if (wordsOf(String(target)).some((word) => said.includes(word))) return { tool, args };
    if (place && references.mentioned(text).includes(place)) return { tool, args };
    const [thing = ""] = references.named(String(args.object));
    const isForThem =
      // What a chat template calls the person.
      target === "user" ||
      (place !== undefined && holdersOf(world, thing).includes(place)) ||
      said.some((word, at) => words.anaphor.includes(word) && here.at(said, at + 1) > 0) ||
      said.some(
        (_, at) =>
          isSpeaker(at) && references.mentioned(said.slice(at + 1, at + 4).join(" ")).includes(thing),
      );
    // Words about the speaker that lead nowhere, as in "can I have it", leave no room for a destination.
    const isNowhere =
      said.some((word) => words.self.includes(word.replace(/'.*/, ""))) &&
      place !== undefined &&
      world.get(place)?.form !== "container" &&
      !revision.within(said) &&
      places.every((id) => holdersOf(world, thing).includes(id)) &&
      said.every(
        (word, at) =>
          !words.locative.includes(word) || references.mentioned(said.slice(at, at + 4).join(" ")).length > 0,
      );
    if (isForThem || isNowhere) return { tool, args: brought };
    // A correction that names no place leaves the place as it was.
    const isKept =
      last?.args.object !== undefined &&
      !isPlaced &&
      revision.within(said) &&
      place !== undefined &&
      place !== PERSON;
    return { tool, args: isKept ? { ...brought, ...(before !== undefined && { target: before }) } : args };
  };
}
