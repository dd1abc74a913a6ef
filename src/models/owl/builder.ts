import { writeFile } from "node:fs/promises";
import { serve } from "../../io/worker-child.ts";
import { readCheckpoint } from "../onnx/checkpoint.ts";
import { buildNameGraph, buildPictureGraph } from "./graphs.ts";

const BUILDERS = { picture: buildPictureGraph, name: buildNameGraph };

export interface Order {
  weights: string;
  part: keyof typeof BUILDERS;
  headCount: number;
}

serve(async () => ({
  build: async ({ weights, part, headCount, target }: Order & { target: string }) =>
    writeFile(target, BUILDERS[part](await readCheckpoint(weights), headCount)),
}));
