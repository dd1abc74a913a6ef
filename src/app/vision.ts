import type { Part } from "../core/part.ts";
import { createPlainCaptioner } from "../perception/vision/caption.ts";
import { createLabelFinder } from "../perception/vision/find.ts";
import { pixelSegmenter } from "../perception/vision/pixel-masks.ts";
import type { Eyes } from "../perception/vision/see.ts";
import type { Leisure } from "../vocabulary/leisure.ts";
import type { ObjectSight } from "../vocabulary/sight.ts";
import type { Captioner, Finder } from "../vocabulary/vision.ts";
import type { Config } from "./config.ts";
import { loadLanguage } from "./language.ts";
import type { Models } from "./models.ts";

export interface Vision extends Eyes {
  captioner: Captioner;
  /** Loads its model when it is first asked for. */
  finder(): Promise<Finder>;
}

/** The default of each stage. */
export async function loadVision({ config, models }: { config: Config; models: Models }): Promise<Vision> {
  const [{ vision: words }, detector] = await Promise.all([loadLanguage(config.language), models.objects()]);
  return {
    detector,
    segmenter: pixelSegmenter,
    captioner: createPlainCaptioner(words),
    finder: async () => createLabelFinder(await models.embedder(), detector.labels, words),
  };
}

export function createObjectSight(_scope: {
  config: Config;
  models: Models;
  leisure: Leisure;
}): Part & ObjectSight {
  const unbuilt = () => Promise.reject(new Error("Objects are not tracked yet."));
  return {
    name: "objects",
    inspect: unbuilt,
    search: unbuilt,
    teach: unbuilt,
    taughtNames: unbuilt,
    forget: unbuilt,
  };
}
