import * as fc from "fast-check";
import type { Token } from "node-llama-cpp";
import { expect, test } from "vitest";
import { z } from "zod";
import type { ToolSpec } from "../../contracts/language-model.ts";
import { schemaOf } from "../../contracts/schema.ts";
import { createChance } from "../../math/chance.ts";
import { writeReply } from "./call-grammar.ts";
import type { Choice } from "./predictor.ts";
import { createWriter } from "./writer.ts";

const END = 0 as Token;
const INPUTS = {
  move: z.strictObject({ direction: z.enum(["left", "right"]), distanceM: z.number().optional() }),
  twice: z.strictObject({}),
  all: z.strictObject({ at: z.string().optional() }),
  carry: z.strictObject({ object: z.string().meta({ refers: "thing" }), target: z.string().optional() }),
  remind: z.strictObject({
    at: z
      .string()
      .regex(/^\d+:\d+$/)
      .optional(),
    inMinutes: z.number().optional(),
  }),
  order: z.strictObject({
    items: z.array(z.string()),
    sizes: z.array(z.number()).optional(),
    isUrgent: z.boolean().optional(),
    to: z.strictObject({ room: z.string() }).nullable().optional(),
  }),
};
const TOOLS: ToolSpec[] = Object.entries(INPUTS).map(([name, input]) => ({
  name,
  description: name,
  parameters: schemaOf({ input }),
  travels: name === "move" || name === "carry",
  fills: name === "all" ? "object" : undefined,
  leads: name === "twice",
}));

/** A model whose tokens are letters. */
function replyOf(next: (written: string, choice: Choice) => Token, restates = true) {
  const detokenize = (tokens: readonly Token[]): string => String.fromCharCode(...tokens);
  const writer = createWriter({
    tokenize: (text) => [...text].map((letter) => letter.charCodeAt(0) as Token),
    detokenize,
    endToken: END,
    isEnd: (token) => token === END,
    source: "",
    next: async (reply, choice) => next(detokenize(reply), choice),
  });
  return Array.fromAsync(writeReply(writer, TOOLS, restates));
}

/** It would write this, where it is let. */
const wanting = (wish: string, restates?: boolean) =>
  replyOf((written, { allowed }) => {
    const wanted = (wish.charCodeAt(written.length) || END) as Token;
    return !allowed || allowed.includes(wanted) ? wanted : (allowed.at(-1) as Token);
  }, restates);

test.each([
  ['move(direction="left", distanceM=2 inches)', { direction: "left", distanceM: 0.0508 }],
  ['move(direction="right", distanceM=1.5 m)', { direction: "right", distanceM: 1.5 }],
  ["order(items=[], sizes=[-3, 4.5])", { items: [], sizes: [-3, 4.5] }],
  [
    'order(items=["a, b", "c"], to=dict(room="B2"), isUrgent=True)',
    { items: ["a, b", "c"], to: { room: "B2" }, isUrgent: true },
  ],
])("reads %s", async (text, args) => {
  expect(await wanting(`request: do all 3\n${text}`)).toEqual([
    { type: "request", isUnsure: false },
    { type: "call", tool: text.split("(")[0], args },
  ]);
});

const callsOf = async (wish: string) => (await wanting(wish)).filter(({ type }) => type === "call");

test("a set stands in place of a thing, and is given before the call", async () => {
  expect(await callsOf('request: clear\ncarry(object=all(at="desk"), target="bin")')).toMatchObject([
    { tool: "all", args: { at: "desk" } },
    { tool: "carry", args: { target: "bin" } },
  ]);
});

test.each([
  ["remind(inMinutes=90 seconds)", { inMinutes: 1.5 }],
  ["remind(inMinutes=1.5 hours)", { inMinutes: 90 }],
  ['remind(at="now")', {}],
])("a trained model goes straight to its call, in which a time is a time: %s", async (wish, args) => {
  expect((await wanting(`request:\n${wish}`, false))[1].args).toEqual(args);
});

test("gives several calls in order, and words as they come", async () => {
  expect(await wanting('request: both\nmove(direction="left")\norder(items=["tea"])')).toHaveLength(3);
  const said = await wanting('remark\nsay("One is here. Two is there. Three is not said.")');
  expect(said.map((one) => (one.type === "text" ? one.text : "")).join("")).toBe(
    "One is here. Two is there. ",
  );
});

test("a reply cannot end with a call that only bears on the next", async () => {
  expect((await wanting("request: again\ntwice()")).length).toBeGreaterThan(1);
});

test.each(["question", "remark"])("a %s cannot move the robot", async (kind) => {
  expect(await wanting(`${kind}\nmove(direction="left")`)).not.toContainEqual(
    expect.objectContaining({ tool: "move" }),
  );
});

test("whatever a model writes, it ends, and its calls fit their schemas", async () => {
  const letters = [...'ab1.-", )]\n\0'].map((letter) => letter.charCodeAt(0) as Token);
  await fc.assert(
    fc.asyncProperty(fc.nat(), async (seed) => {
      const { pick } = createChance(seed);
      for (const output of await replyOf((_, { allowed }) => pick([...(allowed ?? letters)]) as Token))
        if (output.type === "call")
          expect(INPUTS[output.tool as keyof typeof INPUTS].safeParse(output.args).error).toBeUndefined();
    }),
    { seed: 17, numRuns: 200 },
  );
});
