import { z } from "zod";
import type { ViewQuestion } from "../../../contracts/sight.ts";
import { reference } from "../../../contracts/standard-tools.ts";
import type { ViewPoint } from "../../../contracts/vision.ts";
import type { Entity } from "../../../contracts/world.ts";
import type { Part } from "../../../core/part.ts";
import { defineTool, type Scope, ToolFailure } from "../../../core/tool.ts";
import { phrase } from "../../../language/phrases.ts";
import { wordsOf } from "../../../language/text.ts";
import type { LookingSetup } from "./setup.ts";
import { liveCameras, shoot } from "./viewfinder.ts";

export const ASK = "ask_about_view";
/** An older gaze point may be of another view. */
const GAZE_MS = 500;
/** For how long a turn's words, and the thing last spoken of, bear on a question. */
const TOPIC_MS = 60_000;

/** `ask_about_view`, and the questions that go to it with no language model. */
export function createAsking(setup: LookingSetup): Required<Pick<Part, "tools" | "start" | "recognise">> {
  const { world, references, phrases, sight } = setup;
  let started: Scope | undefined;
  let glance: { camera: string; point: ViewPoint; atMs: number } | undefined;

  function gazePoint({ timeline, clock }: Scope): { camera: string; point: ViewPoint } | undefined {
    if (glance && clock.now() - glance.atMs < GAZE_MS) return glance;
    const { camera = "", point } = timeline.latest("gaze.pointed")?.data ?? {};
    return point ? { camera, point } : undefined;
  }

  /** The thing that is named, or else looked at. With the gaze on no view at all, it is the last one spoken of. */
  function thingOf(words: string | undefined, scope: Scope): { entity?: Entity; isNamed: boolean } {
    const { timeline, clock } = scope;
    const turn = timeline.latest("turn.committed", TOPIC_MS)?.data;
    const found = words && references.resolve(words, { refers: "anything", spoken: turn });
    if (found && found.status === "found") return { entity: world.get(found.ids[0] ?? ""), isNamed: true };
    if (found && found.status === "unknown") return { isNamed: false };
    const [looked] = world.attended(turn?.startMs ?? clock.now(), clock.now());
    const recent = timeline
      .between("run.ended", clock.now() - TOPIC_MS, Infinity)
      .flatMap(({ data: { args, outcome } }) => [
        args.target,
        args.object,
        outcome.status === "succeeded" && Object(outcome.value).object,
      ])
      .findLast((id) => typeof id === "string" && world.get(id));
    return { entity: world.get(looked ?? (gazePoint(scope) ? "" : (recent ?? ""))), isNamed: false };
  }

  const ask = defineTool({
    name: ASK,
    description:
      "Answer a question about what the camera shows: whether something is there, how many, what colour, where, what it is, says or is doing",
    input: z.strictObject({
      question: reference("text", "A whole question. Left out, it is the person's own words").optional(),
      object: reference("name", "The one thing that it is about, if any").optional(),
    }),
    claims: [],
    verbatim: true,
    report: ({ account }: { account: string; object?: string }) => account,
    async run({ question: given, object }, scope) {
      const question = given ?? scope.timeline.latest("turn.committed", TOPIC_MS)?.data.text ?? "";
      if (wordsOf(question).length === 0) return (await scope.step("analyse")) as { account: string };
      const cameras = liveCameras(scope).map(({ camera }) => camera);
      const { entity, isNamed } = thingOf(object, scope);
      const looks = entity?.looks?.inView ? entity.looks : undefined;
      const gaze = looks ? undefined : gazePoint(scope);
      const camera = [looks?.camera, gaze?.camera].find((one) => one && cameras.includes(one));
      const shot = await shoot(setup, scope, { camera });
      if (!shot.frame) throw new ToolFailure(phrase(phrases, "noCamera"));
      const asked: ViewQuestion = {
        text: question,
        window: shot.window,
        thing: entity && looks && { id: entity.id, label: entity.label, box: looks.box },
        isAboutThing: isNamed,
        point: camera ? gaze?.point : undefined,
      };
      return sight.ask(shot.frame, shot.atMs, asked, scope.signal);
    },
  });

  return {
    tools: [ask],
    start(scope) {
      started = scope;
      scope.timeline.on(
        "gaze.sampled",
        ({ data: { tracker, samples } }) => {
          const point = samples.findLast((sample) => sample.point)?.point;
          if (point) glance = { camera: tracker, point, atMs: scope.clock.now() };
        },
        scope.signal,
      );
    },
    recognise(text) {
      const labels =
        started && liveCameras(started).length > 0 && !setup.brainSees?.()
          ? sight.plainlyAbout(text)
          : undefined;
      if (!started || !labels) return undefined;
      // What the robot knows to be elsewhere is better told from what it knows.
      const things =
        labels.length > 0
          ? labels.map((label) => world.all().filter((one) => one.label === label && one.kind !== "person"))
          : [[thingOf(undefined, started).entity ?? []].flat()];
      const isElsewhere = (known: Entity[]): boolean =>
        known.length > 0 && known.every(({ looks }) => !looks?.inView);
      return things.some(isElsewhere) ? undefined : [{ tool: ASK, args: {} }];
    },
  };
}
