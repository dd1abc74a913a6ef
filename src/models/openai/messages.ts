import type { ChatCompletionMessageParam } from "openai/resources/chat/completions";
import type { CallRecord, Message } from "../../contracts/brain.ts";
import type { ModelRequest } from "../../contracts/language-model.ts";

function resultOf({ outcome }: CallRecord): object {
  if (!outcome) return { status: "started", note: "still running, not yet done" };
  return outcome.status === "succeeded"
    ? outcome
    : { status: outcome.status, reason: outcome.detail ?? outcome.reason };
}

function rendered(message: Message): ChatCompletionMessageParam[] {
  if (message.role === "note") return [{ role: "user", content: `<event>${message.text}</event>` }];
  if (message.role !== "calls")
    return [{ role: message.role === "person" ? "user" : "assistant", content: message.text }];
  const calls = message.calls.map(({ id, tool, args }) => ({
    id,
    type: "function" as const,
    function: { name: tool, arguments: JSON.stringify(args) },
  }));
  return [
    { role: "assistant", content: "", tool_calls: calls },
    ...message.calls.map((call) => ({
      role: "tool" as const,
      tool_call_id: call.id,
      content: JSON.stringify(resultOf(call)),
    })),
  ];
}

/** The fixed part comes first and the scene last, so that the server's cache of the prompt holds. */
export function messagesFor({
  briefing,
  history,
  context,
  images = [],
  text,
}: ModelRequest): ChatCompletionMessageParam[] {
  const start = Math.max(
    0,
    history.findIndex(({ role }) => role === "person" || role === "note"),
  );
  // A reply to results must follow them, and not what the robot said while the calls ran.
  const end = text === undefined ? history.findLastIndex(({ role }) => role !== "robot") + 1 : history.length;
  const messages: ChatCompletionMessageParam[] = [
    { role: "system", content: `${briefing.persona}\n${briefing.toolRules}` },
    ...(briefing.samples ?? []).flatMap(([asked, answer]): ChatCompletionMessageParam[] => [
      { role: "user", content: asked },
      { role: "assistant", content: answer },
    ]),
  ];
  const turn: Message[] = text === undefined ? [] : [{ role: "person", text, turnId: "" }];
  for (const message of [...history.slice(start, end), ...turn].flatMap(rendered)) {
    const last = messages.at(-1);
    // Some servers' templates refuse two messages in a row from one side.
    if (last?.role === message.role && message.role !== "tool" && !("tool_calls" in last)) {
      messages.splice(-1, 1, { ...message, content: `${last.content} ${message.content}`.trim() });
    } else messages.push(message);
  }
  const asked = messages.findLast(({ role }) => role === "user");
  if (asked && context.length > 0)
    asked.content = `<scene>\n${context.join("\n")}\n</scene>\n${asked.content}`;
  // A tool's result can hold only text, so its pictures follow it.
  const content = images.flatMap(({ label, url }) => [
    { type: "text" as const, text: `<picture>${label}</picture>` },
    { type: "image_url" as const, image_url: { url } },
  ]);
  return content.length > 0 ? [...messages, { role: "user", content }] : messages;
}
