import type { Face, FaceModel, KnownFace } from "../../contracts/people.ts";
import type { Picture } from "../../contracts/vision.ts";
import { nameOf } from "./matching.ts";

export interface NamedFace extends Face {
  name: string | null;
}

/** Blurred faces all look alike to an embedding, so a narrower one is neither named nor enrolled. */
export const LEAST_FACE_PX = 40;

export const isLegible = ({ box }: Face): boolean => Math.min(box[2], box[3]) >= LEAST_FACE_PX;

/** The faces in a picture or a frame, from left to right. While nobody is `known`, no face is embedded. */
export async function recogniseFaces(
  picture: Picture,
  model: FaceModel,
  known: readonly KnownFace[],
  signal?: AbortSignal,
): Promise<NamedFace[]> {
  const faces = (await model.detect(picture, signal)).toSorted((a, b) => a.box[0] - b.box[0]);
  const legible = known.length > 0 ? faces.filter(isLegible) : [];
  const embeddings = await model.embed(picture, legible, signal);
  return faces.map((face) => {
    const embedding = embeddings[legible.indexOf(face)];
    return { ...face, name: embedding ? nameOf(embedding, known, model.rule) : null };
  });
}
