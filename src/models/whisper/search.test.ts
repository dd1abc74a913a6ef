import { expect, test } from "vitest";
import { createFavour } from "./favour.ts";
import { linksOf } from "./network.ts";
import { splitAtPauses } from "./pieces.ts";
import { ENGLISH_MARKS, search } from "./search.ts";

const SPELLINGS = [" the", " The", " cup", " cop", " cups", " Pri", "ya", " pre", " a", " go"];
const END = 50_256;

/** Searches a made-up model that gives, for each text so far, the chances of what follows. "" ends it. */
async function decode(next: (text: string) => Record<string, number>, names: string[] = []) {
  const spell = (token: number): string => SPELLINGS[token] ?? "";
  const found = await search({
    predict: async (texts) =>
      texts.map((last) => {
        const text = linksOf(last).reduce((sofar, { token }) => sofar + spell(token), "");
        const chances = new Float32Array(51_864).fill(-30);
        for (const [piece, chance] of Object.entries(next(text.toLowerCase()))) {
          chances[piece ? SPELLINGS.indexOf(piece) : END] = Math.log(chance);
        }
        return chances;
      }),
    favour: createFavour(names, (text) => SPELLINGS.flatMap((piece, i) => (text.includes(piece) ? [i] : []))),
    spell,
    marks: ENGLISH_MARKS,
    suppressed: new Set(),
    prompt: [],
    maxTokens: 20,
    pause: async () => {},
  });
  return found?.tokens.map(spell).join("").trim();
}

const model = (table: Record<string, Record<string, number>>) => (text: string) => table[text] ?? { "": 1 };

test("a name wins a close call, and only a close one", async () => {
  const close = model({ "": { " cop": 0.8, " cup": 0.2 } });
  expect(await decode(close)).toBe("cop");
  expect(await decode(close, ["red cup"])).toBe("cup");
  expect(await decode(model({ "": { " cop": 0.999, " cup": 0.001 } }), ["red cup"])).toBe("cop");
});

test("a name of several tokens is followed from its first", async () => {
  const heard = model({ "": { " pre": 0.9, " Pri": 0.1 }, " pre": { " a": 1 }, " pri": { ya: 1 } });
  expect(await decode(heard, ["Priya"])).toBe("Priya");
});

test("a name is not repeated, added or made singular", async () => {
  expect(await decode(model({ "": { " cup": 1 }, " cup": { " cup": 0.4, "": 0.6 } }), ["cup"])).toBe("cup");
  expect(await decode(model({ "": { " go": 1 }, " go": { " cup": 0.001, "": 0.999 } }), ["cup"])).toBe("go");
  expect(await decode(model({ "": { " cups": 0.6, " cup": 0.4 } }), ["cup"])).toBe("cups");
});

test("ways of writing one word pool their chances", async () => {
  expect(await decode(model({ "": { " the": 0.3, " The": 0.31, " a": 0.39 } }))).toBe("The");
});

test("a decoder that loops is stopped", async () => {
  expect(await decode(() => ({ " go": 0.99, "": 0.01 }))).toBe("go");
});

test("long sound is cut where it is quiet, and none is lost", () => {
  const samples = new Float32Array(20 * 16_000).fill(0.5).fill(0, 10 * 16_000, 10.5 * 16_000);
  const [first = [], second = []] = splitAtPauses(samples);
  expect([first.at(-1), second[0], first.length + second.length]).toEqual([0, 0, samples.length]);
});
