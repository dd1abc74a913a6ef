import { z } from "zod";
import type { Part } from "../core/part.ts";
import { loadEchoCanceller } from "../models/echo/canceller.ts";
import type { ModelSetup } from "../models/hub.ts";
import { createHeadlessAudio } from "../sensors/audio/headless.ts";

const device = z
  .string()
  .min(1)
  .max(500)
  .refine((name) => !name.startsWith("-"), "must not start with a dash");

export const AUDIO = z
  .strictObject({
    input: device.optional(),
    output: device.optional(),
    channels: z.int().min(1).max(32).default(1),
    channel: z.int().min(0).max(31).default(0),
    cancelEcho: z.boolean().default(true),
  })
  .refine(({ channel, channels }) => channel < channels, {
    path: ["channel"],
    error: "Channels count from 0. Set audio.channels to the number that the device has.",
  });

/** The machine's own microphone and speaker, if any is configured. */
export async function loadAudio(
  { cancelEcho, ...settings }: z.output<typeof AUDIO>,
  setup: ModelSetup,
): Promise<Part[]> {
  if (!settings.input && !settings.output) return [];
  const canceller = settings.input && cancelEcho ? await loadEchoCanceller(setup) : undefined;
  return [createHeadlessAudio({ ...settings, canceller })];
}
