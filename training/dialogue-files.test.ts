import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { readDialogues } from "../bench/dialogues.ts";
import { wordsOf } from "../src/language/text.ts";
import { scratchFile } from "../test/support/team.ts";
import { readGroups } from "./dialogue-files.ts";

const read = (...lines: string[]) => readGroups(dirname(scratchFile("own.txt", lines.join("\n"))));

test("earlier turns become the history, and the last one the reply", async () => {
  const [{ examples }] = await read(
    "robot: home",
    'back a bit => request move(direction="backward", distanceM=20 cm) # stopped >> (A note.) lamp, then book => request operate(action="on", object="lamp"); fetch(object="book")',
  );
  expect(examples).toMatchObject([
    {
      history: [
        { role: "person", text: "back a bit" },
        { calls: [{ tool: "move", args: { distanceM: 0.2 }, outcome: { status: "cancelled" } }] },
      ],
      notes: ["A note."],
      text: "lamp, then book",
      reply: 'request:\noperate(action="on", object="lamp")\nfetch(object="book")',
    },
  ]);
});

test("a line that is no example is named", async () => {
  await expect(read("robot: home", "hello there")).rejects.toThrow(/own.txt:2: .*WORDS => KIND CALLS/);
});

test("the adapter has learned under one in fifty of the held-out dialogues' longer turns", async () => {
  const folders = ["1", "2", "3", "4", "5", "6"].map((name) => join(import.meta.dirname, "dialogues", name));
  const examples = (await Promise.all(folders.map(readGroups))).flat().flatMap((group) => group.examples);
  const learned = new Set(examples.map(({ text = "" }) => wordsOf(text).join(" ")));
  const turns = (await readDialogues("held-out"))
    .flatMap((one) => one.turns)
    .flatMap((turn) => (typeof turn === "number" ? [] : [wordsOf(turn.during ?? turn)]));
  expect(learned.size).toBeGreaterThan(3000);
  const longer = turns.filter((said) => said.length > 5);
  expect(longer.filter((said) => learned.has(said.join(" "))).length / longer.length).toBeLessThan(0.02);
});
