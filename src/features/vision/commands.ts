import { type Command, Option } from "commander";
import { type Flags, passOver, print, withCommonFlags } from "../../cli/command.ts";
import { type CommandScope, withModels } from "../../cli/configured.ts";
import type { Detail, Detection, Picture, PixelBox, PixelPoint } from "../../contracts/vision.ts";
import { InputError } from "../../core/errors.ts";
import { readImage } from "../../io/image-file.ts";
import { rounded } from "../../math/numbers.ts";
import { attend } from "../../world/gaze-target.ts";
import { FEATURES } from "../index.ts";
import { see } from "./sight/see.ts";
import { loadVision } from "./stages.ts";

interface Request {
  at?: PixelPoint;
  names?: string[];
  detail: Detail;
}

const MOST_NAMES = 50;
const LONGEST_NAME = 100;

function pointOf(text: string): PixelPoint {
  const [x, y, ...rest] = text.split(",").map((part) => (part.trim() ? Number(part) : Number.NaN));
  if (Number.isFinite(x) && Number.isFinite(y) && rest.length === 0) return [x, y] as PixelPoint;
  throw new InputError(`--at ${text} is not a point. Give pixels from the top left, such as --at 320,240.`);
}

function namesOf(text: string): string[] {
  const names = [...new Set(text.split(",").map((name) => name.trim()))].filter(Boolean);
  if (names.length > 0 && names.length <= MOST_NAMES && names.every(({ length }) => length <= LONGEST_NAME)) {
    return names;
  }
  throw new InputError(
    `--find takes 1 to ${MOST_NAMES} names of at most ${LONGEST_NAME} characters, such as --find "mug,red book".`,
  );
}

async function readPicture(file: string, at: PixelPoint | undefined): Promise<Picture> {
  const picture = await readImage(file);
  const { width, height } = picture;
  // A tracker's error can carry a look at the edge a little past it.
  const slack = 0.05 * width;
  if (!at || (Math.min(...at) >= -slack && at[0] <= width + slack && at[1] <= height + slack)) return picture;
  throw new InputError(
    `--at ${at} is outside ${file}, which is ${width} by ${height} pixels. Give a point in it.`,
  );
}

/** Whole pixels. The edges are rounded, so that a box stays within its picture. */
function whole([x, y, width, height]: PixelBox): PixelBox {
  const [left, top] = [Math.round(x), Math.round(y)];
  return [left, top, Math.round(x + width) - left, Math.round(y + height) - top];
}

const brief = ({ label, score, box }: Detection): Detection => ({
  label,
  score: rounded(score, 3),
  box: whole(box),
});

async function lookAt(picture: Picture, { at, names, detail }: Request, scope: CommandScope) {
  const { signal } = scope;
  // Loading is no part of a picture's time.
  const [vision, findFaces] = await Promise.all([
    loadVision(scope),
    FEATURES.find((one) => one.faceFinder)?.faceFinder?.(scope),
  ]);
  const finder = names && (await vision.finder());
  if (names && !scope.config.vision.finder) await scope.models.finder();
  if (detail === "fine" && !vision.segmenter) await vision.fineSegmenter?.();
  if (!scope.config.vision.captioner) await vision.answerer();
  const startedAt = performance.now();
  const objects = await see(picture, vision, detail, signal);
  const faces = (await findFaces?.(picture)) ?? [];
  const found =
    finder &&
    (await Promise.all(
      names.map(async (name) => ({
        name,
        objects: (await finder.find(picture, objects, name, signal)).map(brief),
      })),
    ));
  return {
    caption: await vision.captioner.caption(picture, objects, signal),
    objects: objects.map(({ mask: _, ...object }) => ({ ...object, ...brief(object) })),
    faces: faces.map(({ box, name }) => ({ box: whole(box), name })),
    attended: (at ? attend(objects, at, picture) : []).map((one) => ({
      ...one,
      score: rounded(one.score, 3),
    })),
    found,
    ms: Math.round(performance.now() - startedAt),
  };
}

function report(file: string, seen: Awaited<ReturnType<typeof lookAt>>, { at }: Request): string {
  const lines = seen.objects.map(({ label, score, box, colour, size, shape, place, relations }, index) => {
    const on = relations.filter(({ kind }) => kind === "on").map(({ to }) => `on ${to}`);
    const traits = [colour, size, shape, place, ...on].join(", ");
    return `${String(index).padStart(2)} ${label.padEnd(15)}${score.toFixed(2)}  ${traits}  [${box.join(" ")}]`;
  });
  for (const { box, name } of seen.faces) lines.push(`face: ${name ?? "unknown"} [${box.join(" ")}]`);
  if (at) {
    const candidates = seen.attended.map(
      ({ object, label, score, tied }) => `${object} ${label} (${score.toFixed(2)}${tied ? ", tied" : ""})`,
    );
    lines.push(`looking at: ${candidates.join(", ") || "nothing that was detected"}`);
  }
  for (const { name, objects } of seen.found ?? []) {
    const places = objects.map(({ label, score, box }) => `${label} ${score.toFixed(2)} [${box.join(" ")}]`);
    lines.push(`${name}: ${places.join(", ") || "not found"}`);
  }
  return [`${file} (${seen.ms} ms)`, seen.caption, ...lines].join("\n  ");
}

export function defineLook(command: Command): void {
  withCommonFlags(command)
    .argument("<image...>", "JPEG, PNG or WebP files")
    .option("--at <x,y>", "a gaze point, in pixels from the top left")
    .option("--find <a,b>", "things to search for, in your own words")
    .addOption(
      new Option("--detail <detail>", "live is faster, and misses more small things")
        .choices(["fine", "live"])
        .default("fine"),
    )
    .action((files: string[], flags: Flags & { at?: string; find?: string; detail: Detail }) => {
      const request: Request = {
        at: flags.at === undefined ? undefined : pointOf(flags.at),
        names: flags.find === undefined ? undefined : namesOf(flags.find),
        detail: flags.detail,
      };
      return withModels(flags, async (scope) => {
        for (const file of files) {
          const picture = await readPicture(file, request.at).catch(passOver);
          if (!picture) continue;
          const seen = await lookAt(picture, request, scope);
          print(flags, { file, ...seen }, report(file, seen, request));
        }
      });
    });
}
