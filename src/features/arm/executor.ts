import { z } from "zod";
import type { ArmBody, ArmDriver, Chain, Observation, Sighting } from "../../contracts/arm.ts";
import type { ArmLimits, Sequence } from "../../contracts/skill-file.ts";
import { object, reference, source } from "../../contracts/standard-tools.ts";
import type { Picture } from "../../contracts/vision.ts";
import type { References, World } from "../../contracts/world.ts";
import type { Part } from "../../core/part.ts";
import { defineTool, type Tool, ToolFailure, type ToolScope } from "../../core/tool.ts";
import { fill, type Phrases, phrase, type Values } from "../../language/phrases.ts";
import { apart, radians, type Vec3 } from "../../math/space.ts";
import { type AttemptSetup, attempt, type ReadySkill } from "./attempt.ts";
import { follow, toolOf } from "./kinematics.ts";
import { Limb } from "./limb.ts";
import { stateOf } from "./units.ts";

/** A skill file, with its URDFs read and its policies at hand. */
export interface Skills {
  arms: Record<string, { chain: Chain; home: number[] }>;
  limits: ArmLimits;
  skills: ReadySkill[];
  sequences: Sequence[];
}

export interface ExecutorOptions extends Skills, Pick<AttemptSetup, "whenUnsure"> {
  body: ArmBody;
  world: World;
  references: References;
  /** The language's arm.yaml. */
  phrases: Phrases;
}

const COMMAND = z.strictObject({
  object: object.optional(),
  source,
  target: reference("anything", "Where it is to go").optional(),
});
type Command = z.output<typeof COMMAND>;

const FRESH_PICTURE_MS = 1000;

const namesIn = (command: Command, nameOf: (id: string) => string): Values =>
  Object.fromEntries(Object.entries(command).map(([slot, id]) => [slot, id && nameOf(id)]));

/** Degrees for the joints that turn, and metres for those that slide. */
export const postureOf = ({ joints }: Chain, degrees: readonly number[]): number[] =>
  degrees.map((value, index) => (joints[index]?.slides ? value : radians(value)));

/** Offers each skill and each sequence as a tool, and runs them on the body's arms. */
export function createExecutor(options: ExecutorOptions): Part {
  const { body, world, references, phrases, limits, skills, sequences } = options;
  const humanHands = (): Vec3[] => body.humanHands?.() ?? [];
  const limbs = Object.entries(options.arms).map(
    ([name, arm]) =>
      new Limb({ ...arm, name, limits, phrases, humanHands, driver: body.arms[name] as ArmDriver }),
  );
  const frames = new Map<string, { picture: Picture; at: number }>();
  const failure = (key: string, values?: Record<string, string>) =>
    new ToolFailure(phrase(phrases, key, values));
  let lastUsed: Limb | undefined;
  /** What a skill has taken up and none has put down, for a robot with no eyes to tell. */
  let grasped: string | undefined;

  function locate(id: string | undefined): Sighting | undefined {
    if (id === undefined) return undefined;
    const { at, position } = world.get(id) ?? {};
    return body.locate?.(id) ?? { at, position: position && [position.x, position.y, position.z] };
  }
  const held = (): string | undefined => world.held()?.id ?? grasped;
  /** Going home opens the fingers, which a robot that cannot tell what they are closed on must not do. */
  const mayHold = (): boolean =>
    Boolean(held()) || (!body.locate && limbs.some(({ isSqueezing }) => isSqueezing));
  const spotOf = ({ object, target }: Command): Vec3 | undefined =>
    object && target ? (body.spotFor?.(object, target) ?? locate(target)?.position) : undefined;

  function chosen<T extends Sequence | ReadySkill>(all: readonly T[], name: string, command: Command): T {
    const fits = (names: string[] | undefined, id = ""): boolean =>
      names?.some((one) => [id, world.get(id)?.label, world.get(id)?.facts?.kind].includes(one)) ?? true;
    const fitting = all.filter(
      (one) => one.name === name && fits(one.object, command.object) && fits(one.target, command.target),
    );
    const found =
      fitting.find((one) => ("holds" in one && one.holds === "before") === Boolean(held())) ?? fitting[0];
    if (!found) throw failure("noSkill");
    return found;
  }

  /** The arm that holds the thing, else the skill's own, else the nearest that reaches both ends. */
  function limbFor({ arm }: ReadySkill, command: Command): Limb {
    const fixed = (held() && lastUsed) || limbs.find(({ name }) => name === arm);
    if (fixed || limbs.length === 1) return fixed ?? (limbs[0] as Limb);
    const ends = [locate(command.object)?.position, spotOf(command)].filter((end) => end !== undefined);
    const effort = ({ chain }: Limb): number =>
      Math.max(0, ...ends.map((end) => apart(end, chain.joints[0]?.origin.position ?? end)));
    const nearest = limbs
      .toSorted((a, b) => effort(a) - effort(b))
      .find(({ chain, goal, homeTool }) =>
        ends.every((position) => follow(chain, { ...homeTool, position }, goal.joints)),
      );
    if (!nearest) throw failure("outOfReach");
    return nearest;
  }

  function observe(skill: ReadySkill, limb: Limb, command: Command, nowMs: number): Observation {
    const posture = limb.read();
    const pictures = Object.entries(skill.cameras).map(([key, { camera }]) => {
      const frame = frames.get(camera);
      if (!frame || nowMs - frame.at > FRESH_PICTURE_MS) throw failure("noPicture", { camera });
      return [key, frame.picture];
    });
    return {
      prompt: fill(skill.prompt, namesIn(command, references.name)),
      state: stateOf(skill, limb.chain, posture),
      pictures: Object.fromEntries(pictures),
      measured: { tool: toolOf(limb.chain, posture.joints), grip: posture.grip },
      commanded: { tool: limb.tool, grip: limb.goal.grip },
      object: locate(command.object),
      spot: skill.holds === "before" ? spotOf(command) : undefined,
    };
  }

  async function moving(work: () => Promise<void>): Promise<void> {
    for (const limb of limbs) limb.wake();
    try {
      await work();
    } finally {
      for (const limb of limbs) limb.hold();
    }
  }

  async function perform(skill: ReadySkill, command: Command, scope: ToolScope): Promise<void> {
    const { object, target } = command;
    if (skill.success === "detector" && !(object && (target || skill.holds === "after")))
      throw failure("unnamed");
    if (skill.holds === "before" ? held() !== object : held())
      throw failure(held() ? "handsFull" : "handsEmpty");
    if (skill.holds !== "before" && mayHold()) throw failure("mayHold");
    const limb = limbFor(skill, command);
    lastUsed = limb;
    await moving(async () => {
      // The other arms get out of the way, and this one goes to where its demonstrations began.
      for (const other of limbs) if (other !== limb) await other.goHome(scope);
      if (skill.holds !== "before")
        await limb.goHome(scope, skill.homeDeg && postureOf(limb.chain, skill.homeDeg));
      const named = object ? references.name(object) : phrase(phrases, "it");
      const senses = {
        locate: () => locate(object),
        observe: () => observe(skill, limb, command, scope.clock.now()),
      };
      await attempt({ ...options, ...senses, skill, limb, object, target, named }, scope);
      grasped = skill.holds === "after" && skill.success !== "detector" ? object : undefined;
      if (skill.holds !== "after" && !mayHold()) await limb.goHome(scope);
    });
  }

  async function chain({ steps }: Sequence, command: Command, scope: ToolScope): Promise<void> {
    for (const step of steps) {
      const isInHand = command.object !== undefined && held() === command.object;
      if (!(isInHand && chosen(skills, step, command).holds === "after")) await scope.step(step, command);
    }
  }

  function toolFor([name, entries]: [string, (ReadySkill | Sequence)[]]): Tool {
    const { description, say } = entries.find((entry) => entry.description) ?? {};
    return defineTool({
      name,
      description: description ?? name,
      input: COMMAND,
      claims: ["arm"],
      internal: !description,
      examples: entries.flatMap(({ examples }) => examples),
      intent: (command, nameOf) => say && fill(say, namesIn(command, nameOf)),
      run(command, scope) {
        const entry = chosen(entries, name, command);
        return "steps" in entry ? chain(entry, command, scope) : perform(entry, command, scope);
      },
    });
  }

  const home = defineTool({
    name: "arms_home",
    description: "Open the grippers and take the arms home",
    input: z.strictObject({}),
    claims: ["arm"],
    internal: true,
    run: (_, scope) =>
      moving(async () => {
        grasped = undefined;
        for (const limb of limbs) await limb.goHome(scope);
      }),
  });

  return {
    name: "executor",
    tools: [
      ...Array.from(
        Map.groupBy([...skills, ...sequences], ({ name }) => name),
        toolFor,
      ),
      home,
    ],
    start({ timeline, signal, call }) {
      timeline.on(
        "work.sensed",
        ({ data: { unfamiliar: text } }) => {
          // In a shared task the narrator tells it, by the channel that the task has.
          if (text && timeline.latest("plan.changed")?.data.status !== "running") call("say", { text });
        },
        signal,
      );
      timeline.on(
        "camera.framed",
        ({ data, at }) => frames.set(data.camera, { picture: data.picture, at }),
        signal,
      );
    },
  };
}
