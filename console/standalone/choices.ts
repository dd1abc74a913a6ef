import { z } from "zod";
import { PROVIDERS } from "../../src/models/realtime/providers.ts";
import { ownLanguage } from "../phone/language.ts";

const STORED_AS = "rapport";
const text = z.string().trim().catch("");

const CHOICES = z.object({
  version: z.literal(1).catch(1),
  provider: z.enum(PROVIDERS).catch("openai"),
  language: z.string().catch(ownLanguage),
  key: text,
  url: text,
  model: text,
  voice: text,
  persona: text,
});

/** What the user has set. It stays in this browser, the key too. */
export type Choices = z.infer<typeof CHOICES>;

export function storedChoices(): Choices {
  try {
    return CHOICES.parse(JSON.parse(localStorage.getItem(STORED_AS) ?? "{}"));
  } catch {
    return CHOICES.parse({});
  }
}

export function store(form: FormData): Choices {
  const choices = CHOICES.parse(Object.fromEntries(form));
  localStorage.setItem(STORED_AS, JSON.stringify(choices));
  return choices;
}

export const forget = (): void => localStorage.removeItem(STORED_AS);
