import type { Picture } from "../../contracts/vision.ts";
import { serve } from "../../io/worker-child.ts";
import { described, type Outlined } from "./sight/see.ts";

const methods = {
  describe: ({ picture, objects }: { picture: Picture; objects: readonly Outlined[] }) =>
    described(picture, objects),
};

export type DescriberMethods = typeof methods;

serve(async () => methods);
