import { z } from "zod";
import type { Config } from "../../setup/config.ts";
import { remoteHost } from "../../setup/privacy.ts";

const stage = z.string().min(1);

export const VISION = z
  .strictObject({ detector: stage, segmenter: stage, captioner: stage, finder: stage })
  .partial()
  .prefault({});

/** The user's own stages, less those on other machines while no picture may leave this one. */
export function ownStages({ vision, privacy }: Config): Config["vision"] {
  return Object.fromEntries(Object.entries(vision).filter(([, at]) => privacy.pictures || !remoteHost(at)));
}
