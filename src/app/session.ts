import { startConversation } from "../conversation/conversation.ts";
import { createForesight } from "../conversation/foresight.ts";
import { createSounds } from "../conversation/sounds.ts";
import { createVoice } from "../conversation/voice.ts";
import { foreseeableIntents, withWording } from "../conversation/wording.ts";
import type { Clock } from "../core/clock.ts";
import { InputError } from "../core/errors.ts";
import type { Body, Part } from "../core/part.ts";
import { createRunner } from "../core/runner.ts";
import { createTimeline } from "../core/timeline.ts";
import { createReferences } from "../perception/references.ts";
import { createWorld } from "../perception/world.ts";
import { householdSkills } from "../skills/household.ts";
import { createTaskLoop } from "../skills/task-loop.ts";
import type { Brain } from "../vocabulary/brain.ts";
import type { Language } from "../vocabulary/language.ts";
import { enforce, type Limits } from "../vocabulary/limits.ts";
import type { Synthesiser } from "../vocabulary/models.ts";
import { phrase } from "../vocabulary/phrases.ts";
import type { References } from "../vocabulary/references.ts";
import { retentionOf } from "../vocabulary/topics.ts";
import type { World } from "../vocabulary/world.ts";
import type { Session } from "./session-types.ts";

/** What the robot knows, for the brain and the parts that need it. */
export interface Knowledge {
  world: World;
  references: References;
}

export interface Wiring {
  clock: Clock;
  language: Language;
  limits: Limits;
  body: Body;
  brain(knowledge: Knowledge): Brain;
  parts?(knowledge: Knowledge): Part[];
  /** Without one, speech takes its time in silence. */
  synthesiser?: Synthesiser;
}

/** A few minutes of talk. */
export const LONGEST_TURN = 2000;

/** Wires a body, a brain and parts to one timeline and one runner. It decides nothing. */
export async function wireSession({
  clock,
  language,
  limits,
  body,
  synthesiser,
  ...wiring
}: Wiring): Promise<Session> {
  const { phrases } = language.conversation;
  const ending = new AbortController();
  const { signal } = ending;
  const timeline = createTimeline(clock, retentionOf);
  const world = createWorld(timeline, signal);
  const references = createReferences(world, language.conversation);
  const sounds = synthesiser && createSounds(synthesiser);
  const voice = createVoice(clock, timeline, sounds);
  const tasks = createTaskLoop(world, language.looking);
  const parts = [body, voice, tasks, ...(wiring.parts?.({ world, references }) ?? [])];

  const own = parts.flatMap((part) => part.tools ?? []);
  const tools = [...householdSkills({ world, references, phrases }, own), ...own].map((tool) =>
    withWording(tool, language.tools, references),
  );
  const runner = createRunner({
    clock,
    timeline,
    tools,
    limits: [enforce(limits, world, phrases, references.name)],
    haltBody: () => body.halt(),
    refusals: {
      unknownTool: (tool) => phrase(phrases, "unknownTool", { tool }),
      badArguments: (tool, problems) => phrase(phrases, "badArguments", { tool, problems }),
      halted: () => phrase(phrases, "halted"),
      busy: () => phrase(phrases, "busy"),
    },
  });
  const brain = wiring.brain({ world, references });
  const brainSetup = { clock, tools: tools.filter(({ internal }) => !internal) };
  if (sounds) {
    const likely = (): string[] => [
      phrase(phrases, "stopped"),
      ...foreseeableIntents(brainSetup.tools, world, references),
    ];
    parts.push(createForesight(sounds, likely));
  }

  try {
    await clock.hold(Promise.resolve(brain.warm?.(brainSetup, signal)));
    for (const part of parts) {
      await part.start?.({
        signal,
        clock,
        timeline,
        call: (tool, args = {}) => runner.call(tool, args, "part"),
      });
    }
  } catch (error) {
    ending.abort("the session could not start");
    throw error;
  }
  const conversation = startConversation({
    ...{ clock, timeline, runner, brain, brainSetup, voice, parts, world, references, signal },
    language: language.conversation,
    fullDuplex: body.fullDuplex,
  });

  let typed = 0;
  return {
    clock,
    timeline,
    world,
    tools: runner.tools,
    tell(text) {
      if (text.length > LONGEST_TURN) {
        throw new InputError(
          `A turn may have ${LONGEST_TURN} characters, and this has ${text.length}. Say it in parts.`,
        );
      }
      if (!text.trim()) return;
      const now = clock.now();
      const turn = { id: `typed-${++typed}`, text: text.trim(), confidence: 1, startMs: now, endMs: now };
      timeline.publish("turn.committed", { ...turn, mode: "typed" }, { source: "keyboard" });
    },
    call: (tool, args = {}) => runner.call(tool, args, "operator"),
    startTask: tasks.begin,
    interrupt: conversation.interrupt,
    cancel: () => conversation.cancel("cancelled by the operator"),
    halt: (reason = "halted by the operator") => runner.halt(reason),
    reset: runner.reset,
    idle: conversation.idle,
    async stop() {
      if (signal.aborted) return;
      conversation.cancel("the session ended");
      const resting = runner.active().map(({ done }) => done);
      await Promise.all(resting);
      ending.abort("the session ended");
      runner.halt("the session ended");
    },
  };
}
