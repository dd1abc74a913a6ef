import { scoredWords } from "../word-errors.ts";
import type { Reading } from "./microphone.ts";
import type { Sound } from "./turns.ts";

/** The lengths have no common factor, so no sentence comes twice, and near ones share no word. */
const WORDS = [
  "Fetching Ordering Checking Counting Moving Packing Sorting Sending Finding Washing Loading Bringing Saving",
  "two three four five six seven eight nine ten eleven twelve",
  "amber violet golden silver crimson orange purple yellow scarlet indigo",
  "kettles baskets lanterns pillows saucers candles blankets bottles napkins",
  "today shortly tonight first tomorrow afterwards promptly",
].map((words) => words.split(" "));

/** The tokens of the nth sentence. */
export function sentence(index: number): string[] {
  return [...WORDS.map((words) => ` ${words[index % words.length]}`), "."];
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
