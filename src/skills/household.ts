import { z } from "zod";
import { object, putBack, reference, source } from "../contracts/standard-tools.ts";
import { type Entity, PERSON, ROBOT } from "../contracts/world.ts";
import { defineTool, type Tool, ToolFailure, type ToolScope } from "../core/tool.ts";
import { listed, phrase } from "../language/phrases.ts";
import { distance, type Point } from "../math/geometry.ts";
import { deedsSkill, originIn, type SkillSetup } from "./deeds.ts";

function fetchSkill({ world }: SkillSetup): Tool {
  return defineTool({
    name: "fetch",
    description: "Bring a thing to the person, or take it to a place",
    input: z.strictObject({
      object,
      source,
      target: reference("anything", "Where it goes; the person if left out").optional(),
    }),
    claims: ["base", "arm"],
    resume: (args) => args,
    undo: putBack,
    async run({ object, target = PERSON }, { step }) {
      if (world.get(object)?.at === target) return { at: target };
      const held = world.held()?.id;
      if (held && held !== object) await step("place", { object: held, target: world.originOf(held) });
      if (held !== object) await step("pick", { object });
      await (target === PERSON ? step("hand_over", { object }) : step("place", { object, target }));
      return { at: world.get(object)?.at ?? target };
    },
  });
}

function putBackSkill({ world, references, phrases }: SkillSetup): Tool {
  return defineTool({
    name: "put_back",
    description: "Return a thing to where the robot took it from",
    input: z.strictObject({ object }),
    claims: ["base", "arm"],
    resume: (args) => args,
    async run({ object }, { step }) {
      const target = world.originOf(object);
      if (!target) throw new ToolFailure(phrase(phrases, "noOrigin", { object: references.name(object) }));
      return step("fetch", { object, target });
    },
  });
}

function findSkill({ world, references, phrases }: SkillSetup): Tool {
  /** The nearest place not yet searched: first where the person said, and shut containers last. */
  function nextPlace(
    left: Set<string>,
    hint: string | undefined,
    from: Point | undefined,
  ): Entity | undefined {
    const cost = ({ id, at, state, position }: Entity): number =>
      (hint && (id === hint || at === hint) ? 0 : 1000) +
      (state === "closed" ? 100 : 0) +
      (from && position ? distance(from, position) : 0);
    return world
      .all()
      .filter(({ id }) => left.has(id))
      .sort((a, b) => cost(a) - cost(b))[0];
  }

  async function search(
    name: string,
    sighted: () => Entity | undefined,
    hint: string | undefined,
    scope: ToolScope,
  ) {
    const furniture = world.all().filter(({ kind, form }) => kind === "place" && form !== "room");
    const left = new Set(furniture.map(({ id }) => id));
    const searching = new AbortController();
    const tick = (ids: string[]): void => ids.forEach((id) => void left.delete(id));
    scope.timeline.on("objects.seen", ({ data }) => tick(data.inspected), searching.signal);
    // A camera's detector knows few names, so what is sought is searched for wherever the robot stops.
    let failure: string | undefined;
    async function spot(): Promise<void> {
      if (!scope.timeline.latest("cameras.changed")?.data.cameras.some(({ status }) => status === "live"))
        return;
      const outcome = await scope.call("spot", { name }).done;
      if (outcome.status === "failed") failure = outcome.reason;
    }
    try {
      while (!sighted()) {
        await spot();
        if (sighted()) return;
        const place = nextPlace(left, hint, scope.timeline.latest("robot.moved")?.data.pose);
        // A camera that could not be searched has not shown that the thing is missing.
        if (!place && failure) throw new ToolFailure(failure);
        if (!place) return;
        scope.progress(1 - left.size / furniture.length);
        left.delete(place.id);
        // A place that cannot be reached or opened is passed over.
        await scope.call("go", { target: place.id }).done;
        scope.signal.throwIfAborted();
        if (sighted() || place.state !== "closed") continue;
        const opened = await scope.call("operate", { action: "open", object: place.id }).done;
        if (opened.status !== "succeeded" || sighted()) continue;
        await scope.call("operate", { action: "close", object: place.id }).done;
      }
    } finally {
      searching.abort();
    }
  }

  return defineTool({
    name: "find",
    description: "Go and look for something, searching the home if its place is not known",
    input: z.strictObject({ object: reference("sought", "What to look for, by id or in words"), source }),
    claims: ["base", "head", "arm"],
    resume: (args) => args,
    async run({ object, source }, scope) {
      const sighted = (): Entity | undefined => {
        const resolution = references.resolve(object, { refers: "anything", recent: [object] });
        const entities =
          resolution.status === "found" || resolution.status === "ambiguous"
            ? resolution.ids.map((id) => world.get(id))
            : [];
        return entities.find(
          (entity) => entity?.at !== undefined || entity?.looks?.inView || entity?.kind !== "thing",
        );
      };
      const believed = sighted();
      if (believed && believed.at !== ROBOT && (believed.at || !believed.looks))
        await scope.step("go", { target: believed.id });
      await search(object, sighted, source, scope);
      const found = sighted();
      if (!found) throw new ToolFailure(phrase(phrases, "notFound", { object: references.name(object) }));
      return { object: found.id, at: found.at, account: found.looks && references.factAs(found.id, object) };
    },
  });
}

function describeSkill(setup: SkillSetup): Tool {
  const { world, references, phrases } = setup;
  return defineTool({
    name: "describe",
    description: "Say where a thing is and whether it is on, or what is at a place",
    input: z.strictObject({ object: reference("anything", "The thing or place asked about") }),
    claims: [],
    async run({ object }, { call }) {
      const names = (entities: Entity[]): string => {
        const some = entities.slice(0, MOST_NAMED).map(({ id }) => references.name(id));
        const more = entities.length - some.length;
        return listed(phrases, "and", more > 0 ? [...some, phrase(phrases, "more", { count: more })] : some);
      };
      const entity = world.get(object);
      const contents = world.all().filter(({ at, kind }) => at === object && kind !== "person");
      // Of a room in which it knows of nothing, what is wanted is the way there.
      const way =
        entity?.form === "room" &&
        contents.length === 0 &&
        (await call("directions", { target: object }).done);
      if (way && way.status === "succeeded") return String(Object(way.value).text);
      const values = { where: references.locate(object), things: names(contents) };
      const holder = world.get(entity?.at ?? "");
      const room =
        holder?.kind === "place" &&
        holder.at &&
        world.all().filter(({ form }) => form === "room").length > 1 &&
        phrase(phrases, "factRoom", { where: references.locate(holder.at) });
      const inventory = contents.length > 0 || entity?.kind === "place";
      return [
        entity?.taught && phrase(phrases, "factTaught", { name: entity.taught }),
        entity &&
          (entity.at || entity.state || entity.looks || entity.kind === "thing") &&
          references.fact(object),
        room,
        originIn(setup, object),
        inventory && phrase(phrases, contents.length > 0 ? "contents" : "noContents", values),
      ]
        .filter(Boolean)
        .join(" ");
    },
  });
}

function heldSkill({ world, references, phrases }: SkillSetup): Tool {
  return defineTool({
    name: "holding",
    description: "Say what is in the gripper",
    input: z.strictObject({}),
    claims: [],
    async run() {
      const held = world.held();
      return held ? references.fact(held.id) : phrase(phrases, "emptyHanded");
    },
  });
}

/** A spoken list longer than this is not taken in. */
const MOST_NAMED = 6;

/** The skills that a body's own tools make possible, less any that it has itself. */
export function householdSkills(setup: SkillSetup, own: readonly Tool[]): Tool[] {
  const has = (name: string): boolean => own.some((tool) => tool.name === name);
  const skills: [skill: Tool, needs: string[]][] = [
    [fetchSkill(setup), ["pick", "place", "hand_over"]],
    [putBackSkill(setup), ["pick", "place", "hand_over"]],
    [findSkill(setup), ["go"]],
    [describeSkill(setup), []],
    [deedsSkill(setup), []],
    [heldSkill(setup), ["pick"]],
  ];
  return skills.filter(([{ name }, needs]) => needs.every(has) && !has(name)).map(([skill]) => skill);
}
