import { z } from "zod";
import type { Language } from "../../contracts/language.ts";
import { LONGEST_TURN } from "../../contracts/session.ts";
import type { References } from "../../contracts/world.ts";
import { createGrounding } from "../../conversation/grounding.ts";
import type { Part } from "../../core/part.ts";
import type { Args, Call, Outcome, Scope, Tool } from "../../core/tool.ts";
import { phrase } from "../../language/phrases.ts";
import type { Session } from "../../setup/session.ts";
import { createReferences } from "../../world/references.ts";

export type Offer = Pick<Tool, "name" | "description" | "input"> & { isReadOnly?: boolean };

/** The robot as another program's agent may use it. Its calls are a part's, so they come before nobody's. */
export interface Agents extends Part {
  offers(): Offer[];
  call(tool: string, args: Args, signal: AbortSignal): Promise<Outcome & { candidates?: string[] }>;
}

export interface AgentsSetup {
  session(): Pick<Session, "tools" | "world" | "timeline" | "clock" | "halt">;
  language(): Language;
  /** The tools that the brain is not offered. */
  off(): readonly string[];
}

/** What people have told the robot is theirs. */
const PERSONAL = ["recollect", "goodbye"];

const SAY = z.strictObject({ text: z.string().min(1).max(LONGEST_TURN) });
const OWN: Offer[] = [
  { name: "say", description: "Say something aloud", input: SAY },
  {
    name: "scene",
    description: "List the things and places that the robot knows, with their ids, and whether it is halted",
    input: z.strictObject({}),
    isReadOnly: true,
  },
  {
    name: "halt",
    description: "Stop the robot at once. It does not move again until its operator resets it",
    input: z.looseObject({}),
  },
];

export function createAgents({ session, language, off }: AgentsSetup): Agents {
  let scope: Scope;
  let calls = 0;
  const refused = (key: string, values = {}): Outcome => ({
    status: "refused",
    reason: phrase(language().conversation.phrases, key, values),
  });

  function offers(): Offer[] {
    const withheld = [...PERSONAL, ...off(), ...OWN.map(({ name }) => name)];
    const tools = [...session().tools.values()];
    return [
      ...tools.filter((one) => !one.internal && !one.sensitive && !withheld.includes(one.name)),
      ...OWN,
    ];
  }

  function scene({ name, fact }: References): object {
    const { world, timeline } = session();
    return {
      halted: timeline.latest("halt.changed")?.data.halted ?? false,
      pose: world.pose(),
      holding: world.held()?.id,
      known: world
        .all()
        .filter(({ kind }) => kind !== "person")
        .map(({ id, kind, at, form }) => ({ id, kind, at, about: form === "room" ? name(id) : fact(id) })),
    };
  }

  async function run({ tool, args }: Call, signal: AbortSignal): Promise<Outcome> {
    const reason = "the agent cancelled it";
    if (signal.aborted) return { status: "cancelled", reason };
    const started = scope.call(tool, args);
    const cancel = (): void => started.cancel(reason);
    signal.addEventListener("abort", cancel);
    return started.done.finally(() => signal.removeEventListener("abort", cancel));
  }

  return {
    name: "agents",
    start(given) {
      scope = given;
    },
    offers,
    async call(tool, args, signal) {
      const { tools, world, clock, halt } = session();
      const offer = offers().find(({ name }) => name === tool);
      if (!offer) return refused("unknownTool", { tool });
      const issues = offer.input.safeParse(args).error?.issues;
      const problems = issues?.map(({ path, message }) => [...path, message].join(": ")).join("; ");
      if (problems) return refused("badArguments", { tool, problems });
      if (tool === "halt") return { status: "succeeded", value: halt("halted by an agent") };
      const references = createReferences(world, language().conversation);
      if (tool === "scene") return { status: "succeeded", value: scene(references) };

      const ground = createGrounding({
        tools,
        world,
        references,
        phrases: () => language().conversation.phrases,
      });
      const moment = { startMs: clock.now(), endMs: clock.now() };
      const turn = { ...moment, id: `agent-${++calls}`, text: "", confidence: 1, mode: "typed" } as const;
      const grounded = ground({ tool, args }, turn, []);
      if (grounded.status === "unknown") return { status: "refused", reason: grounded.reason };
      if (grounded.status === "ask")
        return { status: "refused", reason: grounded.text, candidates: grounded.question.candidates };
      const values: unknown[] = [];
      for (const each of grounded.each) {
        const outcome = await run({ tool, args: each }, signal);
        if (outcome.status !== "succeeded" || grounded.each.length === 1) return outcome;
        values.push(outcome.value);
      }
      return { status: "succeeded", value: values };
    },
  };
}
