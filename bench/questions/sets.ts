import type { Colour } from "../../src/contracts/vision.ts";
import { createChance, shuffled } from "../../src/math/chance.ts";
import { centreOf } from "../../src/world/boxes.ts";
import type { Photo } from "../coco.ts";
import { THING_COLOURS } from "./colours.ts";

export type Side = "left" | "right" | "above" | "below";

export type Truth =
  | { kind: "presence"; isThere: boolean }
  | { kind: "count"; count: number }
  | { kind: "colour"; colours: Colour[]; isCoco: boolean }
  /** `thing` is on that `side` of `other`. `isSo` is the answer, where it is yes or no. */
  | { kind: "relation"; thing: string; other: string; side: Side; isSo?: boolean };

export type Question = Truth & { file: string; text: string };

/** {a} is "a cup", {one} is "cup" and {many} is "cups". The sets share no photo. */
const SETS = {
  dev: {
    seed: 1,
    photos: [599, 6818, 144941, 397133, 458054, 579003, 294, 8021],
    presence: [
      "Is there {a} in the picture?",
      "Do you see {a}?",
      "Are there any {many} here?",
      "Can you spot {a} anywhere?",
      "Have we got {a} in this room?",
      "tell me if there is {a}",
      "Is {a} visible?",
      "Does the scene have {a} in it?",
      "Any {many} around?",
      "Can you see {a} from where you are?",
      "I wonder, is there {a} nearby?",
      "is there {a} in front of you",
    ],
    count: [
      "How many {many} are there?",
      "How many {many} can you see?",
      "Count the {many}.",
      "What's the number of {many} in the picture?",
      "how many {many} have we got",
      "How many {many} do you see?",
      "Could you count the {many} for me?",
      "How many {many} are in this room?",
      "Do you know how many {many} there are?",
      "how many {many} are in view",
    ],
    colour: [
      "What colour is the {one}?",
      "Which color is the {one}?",
      "Tell me the colour of the {one}.",
      "What colour does the {one} have?",
      "What's the colour of the {one}?",
      "Do you know what color the {one} is?",
      "What colour would you call the {one}?",
      "the {one}, what colour is it",
    ],
    relation: [
      "Is the {one} {side} the {other}?",
      "Would you say the {one} is {side} the {other}?",
      "Is the {one} {side} or {opposite} the {other}?",
      "Does the {one} stand {side} the {other}?",
      "In your view, is the {one} {side} the {other}?",
      "Can you tell me whether the {one} is {side} the {other}?",
      "Where is the {one}: {side} the {other}, or {opposite} it?",
      "Is the {one} located {side} the {other}?",
    ],
  },
  "held-out": {
    seed: 3,
    photos: [208, 60623, 242611, 324266, 540186, 89, 1993, 4134],
    presence: [
      "Can you see {a} anywhere?",
      "Got {a} in view right now?",
      "Sorry to bother you, but would there happen to be {a} in front of you?",
      "Any {many} around?",
      "Please, in your camera there is {a}?",
      "I can't make much out from here, so have a look and tell me if you spot any {many}.",
    ],
    count: [
      "How many {many} do you see?",
      "Count the {many} for me, would you?",
      "What's the number of {many} in front of you?",
      "Please tell, how much {many} there are?",
      "Okay, so, looking at what you've got there, how many {many} do you reckon that is?",
    ],
    colour: [
      "What color's the {one}?",
      "Could you tell me the colour of that {one}, please?",
      "The {one}, it has which colour?",
      "My eyes aren't what they were. What colour would you say the {one} is?",
    ],
    relation: [
      "Is the {one} {side} the {other}?",
      "From where you're looking, would you say that {one} is {side} the {other}?",
      "The {one}, it is {side} the {other}, yes?",
      "Quick question, is the {one} {side} or {opposite} the {other}?",
    ],
  },
};
export type SetName = keyof typeof SETS;

const QUOTAS = { yes: 20, no: 20, count: 22, colour: 22, relation: 22 };
/** Of the photo. COCO labels specks that nobody would ask about, or count. */
const LEAST_SHARE = 0.0025;
const MOST_COUNTED = 6;
/** Of the photo, between two things' middles. */
const LEAST_APART = 0.15;

export const OPPOSITE: Record<Side, Side> = { left: "right", right: "left", above: "below", below: "above" };
const SIDE_WORDS = { left: "to the left of", right: "to the right of", above: "above", below: "below" };
const PLURALS: Record<string, string> = { person: "people", knife: "knives", broccoli: "pieces of broccoli" };

const numberOf = ({ file }: Photo): number => Number.parseInt(file, 10);

interface Fact {
  photo: Photo;
  name: string;
  truth: Truth;
}

function factsOf(photo: Photo, labels: readonly string[]): Fact[] {
  const { width, height } = photo.picture;
  const isPlain = ({ area }: { area: number }): boolean => area >= LEAST_SHARE * width * height;
  const kinds = Map.groupBy(photo.objects, ({ label }) => label);
  const facts: Fact[] = [];
  const add = (name: string, truth: Truth): void => void facts.push({ photo, name, truth });
  for (const label of labels) {
    const all = kinds.get(label) ?? [];
    if (all.length === 0 || all.some(isPlain)) add(label, { kind: "presence", isThere: all.length > 0 });
    if (all.length > 0 && all.length <= MOST_COUNTED && all.every(isPlain))
      add(label, { kind: "count", count: all.length });
  }
  for (const [name, colours] of Object.entries(THING_COLOURS[numberOf(photo)] ?? {}))
    add(name, { kind: "colour", colours, isCoco: kinds.has(name) });
  const alone = [...kinds.values()].flatMap((all) => (all.length === 1 ? all.filter(isPlain) : []));
  for (const { label: thing, box } of alone) {
    for (const { label: other, box: its } of alone) {
      const [[x, y], [otherX, otherY]] = [centreOf(box), centreOf(its)];
      const [across, down] = [(x - otherX) / width, (y - otherY) / height];
      if (Math.abs(across) >= LEAST_APART)
        add(thing, { kind: "relation", thing, other, side: across < 0 ? "left" : "right" });
      if (Math.abs(down) >= LEAST_APART)
        add(thing, { kind: "relation", thing, other, side: down < 0 ? "above" : "below" });
    }
  }
  return facts;
}

/** What is absent from a photo is something that another of them shows, so it is never far-fetched. */
export function questionsOf(photos: readonly Photo[], name: SetName): Question[] {
  const set = SETS[name];
  const chance = createChance(set.seed);
  const labels = [...new Set(photos.flatMap(({ objects }) => objects.map(({ label }) => label)))];
  const facts = photos
    .filter((photo) => set.photos.includes(numberOf(photo)))
    .flatMap((photo) => factsOf(photo, labels));
  const groups = Map.groupBy(facts, ({ truth }) =>
    truth.kind === "presence" ? (truth.isThere ? "yes" : "no") : truth.kind,
  );

  function worded({ photo, name, truth }: Fact, wording: string): Question {
    const isSo = chance.happens(0.5);
    const side = truth.kind === "relation" ? (isSo ? truth.side : OPPOSITE[truth.side]) : "left";
    const values: Record<string, string> = {
      one: name,
      a: `${/^[aeiou]/.test(name) ? "an" : "a"} ${name}`,
      many: PLURALS[name] ?? name + (/(?:s|sh|ch)$/.test(name) ? "es" : "s"),
      other: truth.kind === "relation" ? truth.other : "",
      side: SIDE_WORDS[side],
      opposite: SIDE_WORDS[OPPOSITE[side]],
    };
    const text = wording.replace(/\{(\w+)\}/g, (_, key: string) => values[key] ?? "");
    const isYesOrNo = truth.kind === "relation" && !wording.includes("{opposite}");
    return { ...(isYesOrNo ? { ...truth, isSo } : truth), file: photo.file, text };
  }

  return [...groups].flatMap(([group, all]) => {
    const pool = shuffled(all, chance);
    // Where the facts are too few, one is asked again in the next wording.
    return Array.from({ length: QUOTAS[group] }, (_, at) => {
      const fact = pool[at % pool.length] as Fact;
      const wordings = set[fact.truth.kind];
      return worded(
        fact,
        wordings[((at % pool.length) + Math.floor(at / pool.length)) % wordings.length] as string,
      );
    });
  });
}
