import { join } from "node:path";
import type { FaceModel } from "../src/contracts/people.ts";
import { InputError } from "../src/core/errors.ts";
import { embedPortrait } from "../src/features/people/enrolment.ts";
import { faceModelFor } from "../src/features/people/faces.ts";
import { distanceBetween, nameOf } from "../src/features/people/matching.ts";
import { recogniseFaces } from "../src/features/people/recognition.ts";
import { readImage } from "../src/io/image-file.ts";
import { median, quantile } from "../src/math/numbers.ts";
import { type Benchmark, type BenchScope, readSet, share } from "./benchmark.ts";

interface Portrait {
  file: string;
  identity: string;
  expression: string;
  /** Absent if the photo was refused, which counts as a miss wherever it is needed. */
  embedding?: Float32Array;
}

const knownFrom = (portraits: readonly Portrait[]) =>
  portraits.flatMap(({ identity, embedding }) => (embedding ? [{ name: identity, embedding }] : []));

function spread(values: readonly number[]): object {
  const [least, p5, middle, p95, most] = [0, 0.05, 0.5, 0.95, 1].map((at) => quantile(values, at));
  return { pairs: values.length, least, p5, median: middle, p95, most };
}

/** Every run of neighbours in a ring: each person alone, each pair, and so on up to everybody, once. */
export function splitsOf<T>(people: readonly T[]): T[][] {
  const ring = [...people, ...people];
  const sizes = people.slice(1).map((_, index) => index + 1);
  return [...sizes.flatMap((size) => people.map((_, start) => ring.slice(start, start + size))), [...people]];
}

/** Enrols each split from one expression, then shows every photo that was not enrolled. */
function trialsOf(portraits: readonly Portrait[], model: FaceModel) {
  const expressions = [...new Set(portraits.map(({ expression }) => expression))];
  return expressions.flatMap((from) =>
    splitsOf(portraits.filter(({ expression }) => expression === from)).flatMap((split) => {
      const [known, enrolled] = [knownFrom(split), split.map(({ identity }) => identity)];
      return portraits
        .filter((portrait) => !split.includes(portrait))
        .map(({ file, identity, embedding }) => ({
          from,
          enrolled,
          file,
          expected: enrolled.includes(identity) ? identity : null,
          name: embedding ? nameOf(embedding, known, model.rule) : null,
        }));
    }),
  );
}

/** Photos of everyday scenes, in which nobody is enrolled, with every portrait enrolled. */
async function strangers(portraits: Portrait[], model: FaceModel, { data, signal, record }: BenchScope) {
  const figures = { photos: 0, faces: 0, named: 0 };
  for (const set of ["images/coco-polygons", "images/coco-panoptic"]) {
    const { folder, items } = await readSet<{ file: string }>(data, set);
    for (const { file } of items) {
      const faces = await recogniseFaces(
        await readImage(join(folder, file)),
        model,
        knownFrom(portraits),
        signal,
      );
      record({ set, file, faces: faces.map(({ box, score, name }) => ({ box, score, name })) });
      figures.photos++;
      figures.faces += faces.length;
      figures.named += faces.filter(({ name }) => name !== null).length;
    }
  }
  return figures;
}

export const faces: Benchmark = {
  about: "whether people enrolled from one photo are named in another, and strangers never are",
  async run(scope) {
    const { data, signal, record } = scope;
    const { folder, items } = await readSet<Portrait>(data, "images/faces");
    const model = await faceModelFor(scope);
    const portraits: Portrait[] = [];
    const times: number[] = [];
    for (const item of items) {
      const picture = await readImage(join(folder, item.file));
      const startedAt = performance.now();
      const photo = { label: item.file, read: async () => picture };
      const embedding = await embedPortrait(photo, model, signal).catch((error) => {
        if (!(error instanceof InputError)) throw error;
        record({ file: item.file, refused: error.message });
        return undefined;
      });
      times.push(performance.now() - startedAt);
      portraits.push({ ...item, embedding });
    }

    const known = knownFrom(portraits);
    const pairs = known.flatMap((a, index) =>
      known
        .slice(0, index)
        .map((b) => ({ a: a.name, b: b.name, distance: distanceBetween(a.embedding, b.embedding) })),
    );
    const distances = (same: boolean): number[] =>
      pairs.filter(({ a, b }) => (a === b) === same).map(({ distance }) => distance);
    const trials = trialsOf(portraits, model);
    for (const trial of [...pairs, ...trials]) record(trial);
    const own = trials.filter(({ expected }) => expected !== null);
    const others = trials.filter(({ expected }) => expected === null);
    return {
      model: model.id,
      rule: model.rule,
      people: new Set(items.map(({ identity }) => identity)).size,
      refusedPhotos: portraits.length - known.length,
      enrolledTrials: own.length,
      recognised: share(own, ({ name, expected }) => name === expected),
      misnamed: share(own, ({ name, expected }) => name !== null && name !== expected),
      unenrolledTrials: others.length,
      unenrolledNamed: share(others, ({ name }) => name !== null),
      samePerson: spread(distances(true)),
      differentPeople: spread(distances(false)),
      coco: await strangers(portraits, model, scope),
      photoMs: median(times),
    };
  },
};
