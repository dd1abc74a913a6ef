import type { Message } from "../../vocabulary/brain.ts";
import type { Briefing, ModelRequest } from "../../vocabulary/language-model.ts";

export interface ChatLine {
  role: "system" | "user" | "assistant";
  text: string;
}

/** The history that a small model is shown starts afresh after this many exchanges, to keep it quick. */
const MOST_EXCHANGES = 6;

export function chatOpening({ persona, replies }: Briefing): ChatLine[] {
  const samples = replies.flatMap(([person, robot]): ChatLine[] => [
    { role: "user", text: person },
    { role: "assistant", text: robot },
  ]);
  return [{ role: "system", text: persona }, ...samples];
}

/** Talk, and of the tasks only the latest: a small model that reads many of them answers everything like one. */
function worthReading(history: readonly Message[]): Message[] {
  const exchanges: Message[][] = [];
  for (const message of history) {
    if (message.role === "person") exchanges.push([]);
    exchanges.at(-1)?.push(message);
  }
  const isTask = (exchange: Message[]): boolean => exchange.some(({ role }) => role === "calls");
  const isTalk = (turn: Message | undefined): boolean => turn?.role === "person" && turn.kind === "chat";
  const latest = exchanges.findLast(isTask);
  return exchanges.filter((exchange) => exchange === latest || isTalk(exchange[0])).flat();
}

/** What was said. Calls are left out, since the robot has said what it did. */
export function chatHistory(history: readonly Message[]): ChatLine[] {
  const lines: ChatLine[] = [];
  for (const message of worthReading(history)) {
    if (message.role === "calls" || message.role === "note") continue;
    const role = message.role === "person" ? "user" : "assistant";
    const last = lines.at(-1);
    if (last?.role === role) last.text += ` ${message.text}`;
    else lines.push({ role, text: message.text });
  }
  // The window moves in jumps, so that its start, and the cache of it, seldom changes.
  const jump = MOST_EXCHANGES;
  return lines.slice(Math.max(0, Math.ceil((lines.length - 2 * MOST_EXCHANGES) / jump)) * jump);
}

/** The lines after the opening: the history, then the facts that bear on the turn or its results. */
export function chatEnding({ history, context, text }: ModelRequest): ChatLine[] {
  const last = history.findLast((message) => message.role === "calls");
  const results = (text === undefined ? (last?.calls ?? []) : []).map(
    ({ tool, outcome }) =>
      `${tool}: ${JSON.stringify(outcome && "value" in outcome ? outcome.value : outcome?.reason)}`,
  );
  const lines = chatHistory(history);
  const asked =
    text === undefined ? lines.splice(lines.findLastIndex(({ role }) => role === "user"))[0]?.text : text;
  const notes = history
    .slice(history.findLastIndex(({ role }) => role === "person") + 1)
    .flatMap((message) => (message.role === "note" ? message.text : []));
  const facts = [...notes.slice(-1), ...(text === undefined ? [] : context), ...results]
    .join(" ")
    .replaceAll("\n", " ");
  return [...lines, { role: "user", text: facts ? `(${facts}) ${asked ?? ""}` : (asked ?? "") }];
}
