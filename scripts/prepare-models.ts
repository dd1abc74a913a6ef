import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { stringify } from "yaml";
import { configOf } from "../src/app/config.ts";
import { startRobot } from "../src/app/robot.ts";
import { withModels } from "../src/cli/configured.ts";
import { createRealClock } from "../src/core/clock.ts";
import { SHIPPED_WEIGHTS } from "../src/features/teamwork/tuned-planner.ts";
import { cacheFolder } from "../src/io/folders.ts";
import { bertFiles } from "../src/models/embedder/embedder.ts";
import { TEST_FACE_MODELS } from "../src/models/faces/test-weights.ts";
import { prepareVlm } from "../src/models/vlm/files.ts";
import { TEST_VLM } from "../src/models/vlm/test-weights.ts";
import type { Settings } from "../src/setup/config.ts";
import { createModels } from "../src/setup/models.ts";
import { NO_MODEL, planFor } from "../src/setup/profile.ts";
import { prepareKokoro } from "../test/support/kokoro.ts";

/**
 * Downloads and warms the models that the tests use, and gives the path of a configuration that names the smallest.
 * The few tests of understanding leave that configuration aside, and get the default language model.
 */
export async function prepareTestModels(): Promise<string> {
  const profile = "two-cores";
  // The voice detector is left to the profile, so that it keeps its fallback.
  const {
    detector: _,
    kokoro: [kokoro = ""],
    ...roles
  } = planFor(configOf({ profile })).models;
  const models = Object.fromEntries(Object.entries(roles).map(([role, [name]]) => [role, name]));
  models.language = planFor(configOf({ profile: "small" })).models.language[0];
  models.carefulRecogniser = planFor(configOf({ profile: "small" })).models.carefulRecogniser[0];
  models.visionLanguage = NO_MODEL;
  models.finder = NO_MODEL;
  models.segmenter = NO_MODEL;
  models.faces = TEST_FACE_MODELS;
  const file = join(cacheFolder(), "test-models.yaml");
  await mkdir(cacheFolder(), { recursive: true });
  await writeFile(file, stringify({ version: 1, profile, models } satisfies Settings));
  await withModels({ config: file }, async (scope) => {
    const { session } = await startRobot({ ...scope, clock: createRealClock(), hears: true, speaks: true });
    await session.stop();
    await scope.models.recogniser({ ...scope.config, languages: ["de"] });
    await scope.models.multilingualEmbedder();
    await scope.models.load("reranker", (model) => bertFiles(model, scope.models.setup));
    await prepareKokoro(scope.models.setup.hub, kokoro);
    await scope.models.objects();
    await scope.models.appearance();
    await prepareVlm(TEST_VLM, scope.models.setup);
    await scope.models.planner(SHIPPED_WEIGHTS, true);
    const defaults = createModels(configOf({ profile }), { signal: scope.signal });
    await defaults.finder();
    await defaults.segmenter();
    await defaults.language();
  });
  return file;
}
