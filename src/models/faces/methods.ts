import type { Face } from "../../contracts/people.ts";
import type { Picture } from "../../contracts/vision.ts";
import { checkpoint } from "../../io/worker-child.ts";
import { loadDlib } from "./dlib.ts";
import { loadOpenCv } from "./opencv.ts";

const LOADERS = { sface: loadOpenCv, dlib: loadDlib };

export interface FaceSettings {
  family: keyof typeof LOADERS;
  files: string[];
  threads: number;
}

export type FaceMethods = Awaited<ReturnType<typeof loadMethods>>;

/** The worker's methods, for either family of models. */
export async function loadMethods({ family, files, threads }: FaceSettings) {
  const networks = await LOADERS[family](files, threads);
  return {
    detect: networks.detect,
    async embed({ picture, faces }: { picture: Picture; faces: readonly Face[] }, signal: AbortSignal) {
      const embeddings: Float32Array[] = [];
      for (const face of faces) {
        await checkpoint(signal);
        embeddings.push(await networks.embed(picture, face));
      }
      return embeddings;
    },
  };
}
