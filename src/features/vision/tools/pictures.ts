import { z } from "zod";
import { reference } from "../../../contracts/standard-tools.ts";
import { defineTool, isMotion, type Tool, ToolFailure, type ToolScope } from "../../../core/tool.ts";
import { listed, phrase } from "../../../language/phrases.ts";
import { cropped, isWithin } from "../windows.ts";
import type { LookingSetup } from "./setup.ts";
import { type Shot, shoot } from "./viewfinder.ts";

export interface Analysis {
  /** What was detected, as a sentence. */
  account: string;
  objects: { id: string; label: string; colour?: string }[];
}

const MOST_KEPT = 8;
/** With no label, `analyse` takes the last picture only if it is this fresh and nothing has moved since. */
const FRESH_MS = 3000;
/** A spoken list longer than this is not taken in. */
const MOST_NAMED = 6;
export const SWEEP = ["left", "right", "ahead"] as const;

/** `capture`, `analyse`, and `scan` where the head turns. */
export function pictureSkills(setup: LookingSetup): Tool[] {
  const { phrases, references, sight } = setup;
  const album = new Map<string, Shot>();
  const keyOf = (label: string): string => label.trim().toLowerCase();
  const report = ({ account }: { account: string }): string => account;

  function keep(shot: Shot): Shot {
    album.delete(keyOf(shot.label));
    album.set(keyOf(shot.label), shot);
    if (album.size > MOST_KEPT) album.delete(album.keys().next().value as string);
    return shot;
  }

  async function chosen(label: string | undefined, scope: ToolScope): Promise<Shot> {
    if (label !== undefined) {
      const shot = album.get(keyOf(label));
      if (!shot) throw new ToolFailure(phrase(phrases, "noSuchPicture", { label }));
      return shot;
    }
    const last = [...album.values()].at(-1);
    const since = scope.timeline.between("run.ended", last?.atMs ?? 0, Infinity);
    const isFresh =
      last && scope.clock.now() - last.atMs < FRESH_MS && !since.some(({ data }) => isMotion(data.claims));
    return isFresh ? last : keep(await shoot(setup, scope, {}));
  }

  async function analyse(shot: Shot, { clock, timeline, signal }: ToolScope): Promise<Analysis> {
    if (!shot.frame) {
      const things = shot.entities.filter(({ kind }) => kind === "thing");
      const seen = things.length > 0 ? things : shot.entities.filter(({ kind }) => kind === "place");
      const names = seen.slice(0, MOST_NAMED).map(({ id }) => references.name(id));
      if (seen.length > names.length)
        names.push(phrase(phrases, "more", { count: seen.length - names.length }));
      return {
        account: phrase(phrases, seen.length > 0 ? "inView" : "nothingInView", {
          things: listed(phrases, "and", names),
        }),
        objects: seen.map(({ id, label, colour }) => ({ id, label, colour })),
      };
    }
    const { frame, window, label, atMs } = shot;
    const [{ objects, caption }, url] = await clock.hold(
      Promise.all([sight.inspect(frame, atMs, signal, window), setup.encode(cropped(frame.picture, window))]),
    );
    timeline.publish(
      "picture.shown",
      { label: label || frame.camera, url },
      { source: frame.camera, at: atMs },
    );
    const within = objects.filter(({ box }) => isWithin(window, box));
    return {
      account: caption,
      objects: within.map(({ id, name, label, score, colour, size, shape, place }) => ({
        id,
        label: name ?? label,
        score: Number(score.toFixed(2)),
        colour,
        size,
        shape,
        place,
      })),
    };
  }

  const label = reference("name", "What the picture is called").optional();
  const tools: Tool[] = [
    defineTool({
      name: "capture",
      description: "Take a picture and keep it under a label, to analyse later",
      input: z.strictObject({
        label,
        camera: z.string().max(40).optional().describe("Left out, the robot's own"),
      }),
      claims: [],
      async run(args, scope) {
        keep(await shoot(setup, scope, args));
      },
    }),
    defineTool({
      name: "analyse",
      description: "Say what is in view now, or in a picture that was captured",
      input: z.strictObject({ label }),
      claims: [],
      verbatim: true,
      report,
      run: async (args, scope) => analyse(await chosen(args.label, scope), scope),
    }),
  ];
  const scan = defineTool({
    name: "scan",
    description: "Look left, right and ahead, and say what is each way",
    input: z.strictObject({}),
    claims: ["head"],
    verbatim: true,
    report,
    async run(_, { step, progress }) {
      const views: Record<string, Analysis> = {};
      for (const [index, direction] of SWEEP.entries()) {
        await step("turn_head", { direction });
        await step("capture", { label: direction });
        views[direction] = (await step("analyse", { label: direction })) as Analysis;
        progress((index + 1) / SWEEP.length);
      }
      const lines = Object.entries(views).map(([direction, { account }]) =>
        phrase(phrases, `scan.${direction}`, { account }),
      );
      return { account: lines.join(" "), views };
    },
  });
  return setup.has("turn_head") ? [...tools, scan] : tools;
}
