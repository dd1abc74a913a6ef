import { serve } from "../io/worker-child.ts";
import { described, type Outlined } from "../perception/vision/see.ts";
import type { Picture } from "../vocabulary/vision.ts";

const methods = {
  describe: ({ picture, objects }: { picture: Picture; objects: readonly Outlined[] }) =>
    described(picture, objects),
};

export type DescriberMethods = typeof methods;

serve(async () => methods);
