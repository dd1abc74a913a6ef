import type { Message } from "../contracts/brain.ts";
import type { Tool } from "../core/tool.ts";
import { wordList, wordsOf } from "../language/text.ts";
import { callLine } from "./told.ts";
import { trackUntrustedText } from "./untrusted.ts";

export interface History {
  add(message: Message): void;
  /** The latest messages, oldest first. */
  read(): Message[];
  /** Replaces the words of a turn by a better transcript. */
  reword(turnId: string, text: string): void;
  drop(gone: readonly Message[]): void;
  /** Whether a stranger's words, or a model's copy of them, may be in it. */
  hasUntrustedText(): boolean;
  /** Drops them once the talk has moved on. Call it only while nothing is being thought or said. */
  dropUntrustedText(): void;
  /** Drops every message that holds this name. */
  forget(name: string): void;
}

/** About 1,500 tokens, which leaves room for tools and scene in the 4,096 that Ollama gives by default. */
const BUDGET_LETTERS = 6000;
const LETTERS_PER_CALL = 200;

const sizeOf = (message: Message): number =>
  message.role === "calls" ? message.calls.length * LETTERS_PER_CALL : message.text.length + 20;

export function createHistory(tools: ReadonlyMap<string, Tool>): History {
  let messages: Message[] = [];
  let size = 0;
  const untrusted = trackUntrustedText(tools);
  function keep(isKept: (message: Message) => boolean): void {
    messages = messages.filter(isKept);
    size = messages.reduce((sum, message) => sum + sizeOf(message), 0);
  }
  const drop = (gone: readonly Message[]): void => keep((message) => !gone.includes(message));
  return {
    drop,
    hasUntrustedText: () => untrusted.isPresent,
    dropUntrustedText: () => drop(untrusted.shed(messages)),
    add(message) {
      untrusted.note(message);
      messages.push(message);
      size += sizeOf(message);
      if (size <= BUDGET_LETTERS) return;
      // Half goes at once, so that the start of the prompt, and a model's cache of it, seldom changes.
      while (size > BUDGET_LETTERS / 2 && messages.length > 2) size -= sizeOf(messages.shift() as Message);
    },
    read: () => [...messages],
    reword(turnId, text) {
      const message = messages.find((one) => one.role === "person" && one.turnId === turnId);
      if (message?.role !== "person") return;
      size += text.length - message.text.length;
      message.text = text;
    },
    forget(name) {
      const named = wordList([name]);
      const textOf = (message: Message): string =>
        message.role === "calls" ? message.calls.map(callLine).join(" ") : message.text;
      keep((message) => !named.within(wordsOf(textOf(message).replace(/'s\b/g, ""))));
    },
  };
}
