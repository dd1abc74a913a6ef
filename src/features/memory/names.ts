// The rules for names and keys, which are the same whichever page or voice gives the words.

import type { Memory, NewMemory } from "../../contracts/memory.ts";
import { nameKey } from "../../contracts/people.ts";
import { ToolFailure } from "../../core/tool.ts";
import { phrase } from "../../language/phrases.ts";
import { gistOf, wordList, wordsOf, writtenWords } from "../../language/text.ts";
import { type MemorySetup, sayerOf } from "./setup.ts";

export type Place = NewMemory<"place">;

export const LONGEST_NAME = 60;
export const MOST_PLACES = 1000;
export const MOST_ROUTINES = 200;
const MOST_FORMER_NAMES = 8;
const PLACE = "place-";

export const keyOfSaying = (text: string): string => wordsOf(text).join(" ");

export function keyOfRoutine(name: string, { language }: MemorySetup): string {
  const { definite, leadIn, tail } = language().conversation.words;
  return gistOf(name, wordList(definite, leadIn, tail)).join(" ");
}

/** Without its article. It is empty if there are no words. */
export function labelOfPlace(given: string, { language }: MemorySetup): string {
  const { definite, indefinite } = language().conversation.words;
  const said = wordsOf(given);
  const article = Math.min(wordList(definite, indefinite).at(said, 0), said.length - 1);
  return writtenWords(given).slice(article).join(" ").slice(0, LONGEST_NAME);
}

export const idOfPlace = ({ key, data }: Place): string => data.id ?? PLACE + key.replaceAll(" ", "-");

export const spokenPlace = (label: string, setup: MemorySetup): string =>
  setup.referencesTo([{ id: "", kind: "place", label }]).name("");

/** The label for a place that is being named. It throws if the robot could not go there by that name. */
export function newPlaceLabel(given: string, setup: MemorySetup): string {
  const [say, label] = [sayerOf(setup), labelOfPlace(given, setup)];
  if (!label) throw new ToolFailure(say("placeNeedsName"));
  const others = setup.world.all().filter(({ id, standAt }) => !(standAt && id.startsWith(PLACE)));
  if (others.some((one) => nameKey(one.label) === nameKey(label)))
    throw new ToolFailure(say("placeTaken", { place: spokenPlace(label, setup) }));
  return label;
}

/** Changing a place that is off limits would lift the limit. */
export function checkChangeable(place: Place, setup: MemorySetup): void {
  if (!setup.offLimits.includes(idOfPlace(place))) return;
  const target = spokenPlace(place.text, setup);
  throw new ToolFailure(phrase(setup.language().conversation.phrases, "offLimits", { target }));
}

export async function renamedPlace(place: Memory<"place">, to: string, setup: MemorySetup): Promise<Place> {
  checkChangeable(place, setup);
  const text = newPlaceLabel(to, setup);
  const key = nameKey(text);
  const all = await setup.store.list({ kinds: ["place"], owner: place.owner }, MOST_PLACES);
  if (all.some((one) => one.id !== place.id && nameKey(labelOfPlace(one.text, setup)) === key))
    throw new ToolFailure(sayerOf(setup)("placeTaken", { place: spokenPlace(text, setup) }));
  const formerly = [...(place.data.formerly ?? []), labelOfPlace(place.text, setup)]
    .filter((name) => nameKey(name) !== key)
    .slice(-MOST_FORMER_NAMES);
  return { ...place, key, text, data: { ...place.data, id: idOfPlace(place), formerly } };
}

/** The key for a routine that is being named. It throws if the name could not start it. */
export function newRoutineKey(name: string, setup: MemorySetup): string {
  const key = keyOfRoutine(name, setup);
  if (!key) throw new ToolFailure(sayerOf(setup)("routineName"));
  if (name.length > LONGEST_NAME) throw new ToolFailure(sayerOf(setup)("nameTooLong"));
  return key;
}
