import type { Config } from "../../setup/config.ts";
import { createModels, type Models, type ModelsOptions } from "../../setup/models.ts";
import { createSlots } from "../../setup/slots.ts";

/** Trials share their loaded models for as long as their conditions name the same ones. */
export function shareModels(options: ModelsOptions): (config: Config) => Promise<Models> {
  const slots = createSlots<Models>(options.signal);
  return (config) => {
    const { models, profile, threads, offline, language, brain } = config;
    const makings = { models, profile, threads, offline, language, temperature: brain.temperature };
    return slots("models", makings, async (signal) => createModels(config, { ...options, signal }));
  };
}
