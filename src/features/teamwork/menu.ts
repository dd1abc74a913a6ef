import type { Menu } from "../../core/part.ts";
import type { Args } from "../../core/tool.ts";
import { phrase } from "../../language/phrases.ts";
import { wordsOf } from "../../language/text.ts";
import { named } from "./moves.ts";
import type { Planner } from "./planner.ts";
import type { TeamWords } from "./wording.ts";

/** All the ways in which a person can steer this job. */
export function menuOf(planner: Planner, text: string, { world, references, phrases }: TeamWords): Menu {
  const { task, choices } = planner;
  const steps = [...planner.done, ...planner.items.map((item) => planner.stepOf(item))];
  const byVerb = Map.groupBy(steps, ({ verb }) => verb);
  const parts = [...new Set([...byVerb.keys(), ...steps.flatMap(({ object }) => object ?? [])])];
  const entry = (line: string, tool: string, args: Args = {}) => ({ line, calls: [{ tool, args }] });
  const said = wordsOf(text);
  /** Whether a word was said that tells the one from the other, such as "tomato" of two soups. */
  const isNamed = (id: string, other: string): boolean =>
    wordsOf(references.bare(id)).some(
      (word) => !wordsOf(references.bare(other)).includes(word) && said.some((one) => one.startsWith(word)),
    );
  const mentioned = references.mentioned(text);
  const olds = Object.entries(choices).filter(([, id]) => mentioned.includes(id));
  // Nothing is ever changed to a thing that was not named, or from another than the one that was.
  const changes = (olds.length > 0 ? olds : Object.entries(choices)).flatMap(([key, old]) =>
    named(task.parameters[key] ?? [], world.all())
      .filter(
        ({ id }) => !Object.values(choices).includes(id) && (mentioned.includes(id) || isNamed(id, old)),
      )
      .map(({ id }) => entry(`change ${old} to ${id}`, "switch_to", { object: id, old })),
  );
  const listed = [...byVerb].map(([verb, [first]]) => `${verb} (${first?.text})`).join(", ");
  return {
    rules: phrase(phrases, "menu.rules"),
    samples: phrase(phrases, "menu.samples")
      .split("\n\n")
      .map((sample) => sample.split("\n> ") as [string, string]),
    situation: phrase(phrases, "menu.situation", { aim: planner.aim, steps: listed }),
    entries: [
      { line: "chat" },
      { line: "done" },
      { line: "other" },
      ...parts.map((what) => entry(`speaker takes ${what}`, "share_work", { what, who: "human" })),
      ...parts.map((what) => entry(`robot takes ${what}`, "share_work", { what, who: "robot" })),
      entry("trade places", "share_work"),
      ...changes,
      ...["doing", "why", "next"].map((about) => entry(`asks ${about}`, "explain", { about })),
      entry("quit", "steer_job", { action: "abandon" }),
      entry("resume", "steer_job", { action: "resume" }),
    ],
  };
}
