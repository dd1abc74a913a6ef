import { scoredWords } from "../word-errors.ts";
import type { Reading } from "./microphone.ts";
import type { Sound } from "./turns.ts";

/**
 * The lengths have no common factor, so near sentences share no word.
 * None says that something is being done, which Rapport would not let a model claim.
 */
const WORDS = [
  "amber violet golden silver crimson orange purple yellow scarlet indigo ivory",
  "kettles baskets lanterns pillows saucers candles blankets bottles napkins curtains",
  "seem look feel appear stay remain become grow turn",
  "cheerful pleasant elegant ordinary sturdy fragile dusty",
].map((words) => words.split(" "));

const SYLLABLES = "ba do fi gu ke lo mi nu po ra su ti vo".split(" ");

/** The tokens of the nth sentence. It opens with a made-up word of its own, whose sound no runtime can have kept. */
export function sentence(index: number): string[] {
  const { length } = SYLLABLES;
  const brand = [0, 1, 2].map((place) => SYLLABLES[Math.floor(index / length ** place) % length]).join("");
  return [` Za${brand}`, ...WORDS.map((words) => ` ${words[index % words.length]}`), "."];
}

export interface ChatMessage {
  role: string;
  content?: string | { text?: string }[] | null;
}

/** The person's latest words, without what a runtime wraps in tags. */
export function lastWords(messages: readonly ChatMessage[]): string {
  const texts = messages
    .filter(({ role }) => role === "user")
    .slice(-4)
    .map(({ content }) => (Array.isArray(content) ? content.map(({ text }) => text).join(" ") : content));
  return texts.join(" ").replace(/<(\w+)>.*?<\/\1>/gs, " ");
}

/** Whether the model was given a sound's words from their start to their end, in one reading or several. */
export function isWhole(asked: string, sound: Sound, readings: readonly Reading[]): boolean {
  const spaced = (text: string): string => ` ${scoredWords(text).join(" ")} `;
  const words = spaced(asked);
  const own = readings.filter((reading) => reading.sound === sound);
  return (
    own.length > 0 &&
    (words.endsWith(spaced(sound.whole.text)) ||
      (own.some(({ hasStart, text }) => hasStart && words.includes(spaced(text))) &&
        own.some(({ hasEnd, text }) => hasEnd && words.endsWith(spaced(text)))))
  );
}
