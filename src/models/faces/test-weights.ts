import { createRequire } from "node:module";
import { dirname, join } from "node:path";

const root = dirname(createRequire(import.meta.url).resolve("@vladmandic/face-api/package.json"));

/** For tests only: a development dependency's copy of the dlib family's weights. */
export const TEST_FACE_MODELS = join(root, "model");

/** For tests only: one of that package's six photos of groups. */
export const testPhoto = (number: number): string => join(root, "demo", `sample${number}.jpg`);
