import { z } from "zod";
import { reference } from "../../../contracts/standard-tools.ts";
import { PERSON } from "../../../contracts/world.ts";
import type { Timeline } from "../../../core/timeline.ts";
import { type Args, defineTool, type Tool, type ToolScope } from "../../../core/tool.ts";
import { grammarOf } from "../../../language/grammar.ts";
import { listed, phrase } from "../../../language/phrases.ts";
import { areaOf } from "../../../world/boxes.ts";
import { ASK } from "./asking.ts";
import type { LookingSetup } from "./setup.ts";

/** How long "this one?" goes on being about the last thing that came up. */
const TOPIC_MS = 120_000;
/** Boxes whose areas differ by less than this look the same size. */
const ALIKE = 1.25;

/** `confirm`, `appearance` and `compare`. `timeline` gives the session's, once it has started. */
export function questionSkills(
  setup: LookingSetup,
  session: () => { timeline: Timeline; nowMs: number },
): Tool[] {
  const { world, references, phrases, has } = setup;
  const { name } = references;
  const subject = reference("anything", "The thing asked about");

  /** What the person is after: the task's target, or else the last thing that the robot told of or showed. */
  function sought(): string | undefined {
    const { timeline, nowMs } = session();
    const task = timeline.latest("task.changed")?.data;
    if (task?.status === "running" && task.target) return task.target;
    return timeline
      .between("run.ended", nowMs - TOPIC_MS, Infinity)
      .map(({ data }) => data)
      .filter(
        ({ tool, parent, outcome }) =>
          tool !== "confirm" && parent === undefined && outcome.status === "succeeded",
      )
      .flatMap(({ args, outcome }) => [args.target, args.object, (outcome as { value?: Args }).value?.object])
      .findLast((id): id is string => typeof id === "string" && id !== PERSON && world.get(id) !== undefined);
  }

  function verdict({ object, expected = sought() }: { object: string; expected?: string }) {
    if (expected === undefined)
      return { isIt: undefined, line: phrase(phrases, "thatIs", { object: name(object) }) };
    const fitting = world.get(expected) ? [expected] : references.named(expected);
    const [right] = fitting;
    if (fitting.includes(object))
      return { isIt: true, line: phrase(phrases, "yes", { object: name(object) }) };
    const [wrong = name(object), other] = right ? references.contrast([object, right]) : [];
    const hint =
      right && fitting.length === 1
        ? name(right) === name(object)
          ? phrase(phrases, "itIs", { object: other })
          : references.fact(right)
        : "";
    return { isIt: false, line: `${phrase(phrases, "no", { object: wrong })} ${hint}`.trim() };
  }

  const confirm = defineTool({
    name: "confirm",
    description: 'Answer "this one?" with a nod or a shake of the head, and words',
    input: z.strictObject({
      object: subject,
      expected: reference("name", "What the person hopes that it is, if they said").optional(),
    }),
    claims: has("nod") && has("shake_head") ? ["head"] : [],
    // The answer is the announcement, so that the words and the gesture come together.
    intent: (args) => verdict(args).line,
    intentAnswers: true,
    async run(args, { step }) {
      const { isIt } = verdict(args);
      const gesture = isIt ? "nod" : "shake_head";
      if (isIt !== undefined && has("nod") && has("shake_head")) await step(gesture);
      return { isIt };
    },
  });

  /** The pixels' colour is only a guess, so a thing in view is looked at. The World then has the result. */
  async function lookAtColour(object: string, { step }: ToolScope): Promise<string | undefined> {
    if (!setup.mayHaveCamera || has(ASK) || !world.get(object)?.looks?.inView) return undefined;
    const question = phrase(phrases, "colourQuestion", { object: references.plain(object) });
    return ((await step(ASK, { question, object })) as { account: string }).account;
  }

  const appearance = defineTool({
    name: "appearance",
    description: "Say a thing's colour, size or shape, or all three",
    input: z.strictObject({ object: subject, feature: z.enum(["colour", "size", "shape"]).optional() }),
    claims: [],
    verbatim: true,
    async run({ object, feature }, scope) {
      const judged = feature && feature !== "colour" ? undefined : await lookAtColour(object, scope);
      if (judged && feature) return judged;
      const { colour, looks } = world.get(object) ?? {};
      const all = {
        colour: colour && grammarOf(phrases).colour(colour),
        size: looks && references.trait(`size.${looks.size}`),
        shape: looks && references.trait(`shape.${looks.shape}`),
      };
      const traits = (feature ? [all[feature]] : Object.values(all)).filter((trait) => trait !== undefined);
      const key =
        traits.length === 0 ? `unseen.${feature ?? "looks"}` : feature === "colour" ? "is" : "looks";
      return phrase(phrases, key, {
        object: references.plain(object),
        traits: listed(phrases, "and", traits),
      });
    },
  });

  const compare = defineTool({
    name: "compare",
    description: "Say which of two things is bigger",
    input: z.strictObject({ object: subject, other: subject }),
    claims: [],
    verbatim: true,
    async run({ object, other }) {
      const [one, two] = [object, other].map((id) => world.get(id)?.looks);
      if (!one || !two || one.camera !== two.camera) return phrase(phrases, "incomparable");
      const ratio = areaOf(one.box) / areaOf(two.box);
      const [bigger, smaller] = references.contrast(ratio > 1 ? [object, other] : [other, object]);
      return phrase(phrases, Math.max(ratio, 1 / ratio) < ALIKE ? "sameSize" : "bigger", { bigger, smaller });
    },
  });
  return [confirm, appearance, compare];
}
