import * as fc from "fast-check";
import { expect, test } from "vitest";
import { z } from "zod";
import { loadLanguage } from "../../app/language.ts";
import { briefingFor } from "../../brains/text/briefing.ts";
import type { Tool } from "../../core/tool.ts";
import { wordsOf } from "../../vocabulary/text.ts";
import { STANDARD_TOOLS, type StandardName, standardTool } from "../../vocabulary/tools.ts";
import { type Choose, decodeCalls } from "./call-decoder.ts";

const run = async () => {};
const order: Tool = {
  ...{ name: "order", description: "Order", claims: [], run },
  input: z.object({
    drink: z.object({
      size: z.union([z.literal("small"), z.literal("large")]),
      iced: z.boolean().optional(),
    }),
    extras: z.array(z.string()).optional(),
  }),
};
const tools = [...Object.keys(STANDARD_TOOLS).map((name) => standardTool(name as StandardName, run)), order];
const briefing = briefingFor(tools, await loadLanguage(), false);
const flags = { afterRemark: false, forbidden: false, deferred: false, forSpeaker: false, goesOn: false };
const decode = (text: string, choose: Choose) =>
  Array.fromAsync(decodeCalls({ text, ...flags }, briefing, choose));

/** A model that wants to write `wanted`, and fails the test if it may not. */
function writing(wanted: string): Choose {
  let rest = wanted;
  return async (options) => {
    const [option] = options.filter((text) => rest.startsWith(text)).sort((a, b) => b.length - a.length);
    if (option === undefined) throw new Error(`Not allowed: ${rest}`);
    rest = rest.slice(option.length);
    return options.indexOf(option);
  };
}

test("arguments are the request's own words, with their articles and their case", async () => {
  expect(
    await decode("put a red cup on Ada's desk", writing(" place red cup, target: ada's desk\n")),
  ).toEqual([{ tool: "place", args: { object: "a red cup", target: "Ada's desk" } }]);
});

test("numbers are read from words, and nested arguments and lists are built", async () => {
  expect(await decode("turn left forty five degrees", writing(" turn left, degrees: 45\n"))).toEqual([
    { tool: "turn", args: { direction: "left", degrees: 45 } },
  ]);
  expect(
    await decode(
      "order large with milk sugar",
      writing(" order large, drink.iced: true, extras: milk, extras: sugar\n"),
    ),
  ).toEqual([{ tool: "order", args: { drink: { size: "large", iced: true }, extras: ["milk", "sugar"] } }]);
});

test.each([
  ["put the cup on the desk", " place knife\n"],
  ["move forward", " move forward, speedMps: 50\n"],
  ["put the cup into the box", " place cup\n"],
  ["put the cup into the box", " place cup, source: box\n"],
  ["put the cup into the box", " go box\n"],
])("for '%s' a model cannot write '%s'", async (text, wanted) => {
  await expect(decode(text, writing(wanted))).rejects.toThrow("Not allowed");
});

test("whatever a model chooses, decoding ends in calls that fit their schemas and invent no word", async () => {
  const word = fc.constantFrom(
    ..."put bring me the a cup desk to on from and it left two here not all of".split(" "),
  );
  await fc.assert(
    fc.asyncProperty(
      fc.array(word, { minLength: 1, maxLength: 10 }),
      fc.array(fc.nat(), { minLength: 40 }),
      async (said, choices) => {
        const calls = await decode(said.join(" "), async (options) => {
          expect(options.length).toBeGreaterThan(0);
          return (choices.pop() ?? 0) % options.length;
        });
        for (const { tool, args } of calls.filter((call) => !briefing.verdicts.includes(call.tool))) {
          expect(tools.find(({ name }) => name === tool)?.input.safeParse(args).error).toBeUndefined();
          const copied = [args.object, args.source, args.target].flatMap((value) =>
            wordsOf(String(value ?? "")),
          );
          expect(copied.filter((one) => !said.includes(one))).toEqual([]);
        }
      },
    ),
    { seed: 7, numRuns: 400 },
  );
});
