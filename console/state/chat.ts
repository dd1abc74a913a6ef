import type { Stages, Turn } from "../../src/contracts/topics.ts";
import type { RunInfo } from "../../src/core/tool.ts";
import type { PageEvent } from "../../src/server/protocol.ts";
import { adopt, changeRun, newRun, type RunView } from "./runs.ts";

export interface PersonEntry {
  kind: "person";
  turn: Turn;
  via?: string;
  ignored?: boolean;
  timing?: { totalMs: number; stages: Stages };
}

export interface RobotEntry {
  kind: "robot";
  runId: number;
  heard: string;
  /** What an interruption cut off. */
  unheard: string;
}

/** `key` is the `seq` of the event that began the entry. */
export type Entry = { key: number } & (
  | PersonEntry
  | RobotEntry
  | { kind: "run"; run: RunView }
  | { kind: "fault"; part: string; message: string }
  | { kind: "halt"; halted: boolean; reason: string }
);

export type Chat = readonly Entry[];

export const MAX_ENTRIES = 300;

/** Its runs are shown as the robot's words, never as cards. */
const SPEECH_TOOL = "say";

function append(chat: Chat, entry: Entry): Chat {
  return [...chat, entry].slice(-MAX_ENTRIES);
}

/** The chat with the latest entry for which `change` gives a replacement replaced, if there is one. */
function amend(chat: Chat, change: (entry: Entry) => Entry | undefined | false): Chat | undefined {
  for (let index = chat.length - 1; index >= 0; index--) {
    const changed = change(chat[index] as Entry);
    if (changed) return chat.with(index, changed);
  }
  return undefined;
}

function amendTurn(chat: Chat, turnId: string, change: Partial<PersonEntry>): Chat {
  return amend(chat, (e) => e.kind === "person" && e.turn.id === turnId && { ...e, ...change }) ?? chat;
}

function amendRun(chat: Chat, id: number, change: (run: RunView) => RunView): Chat | undefined {
  return amend(chat, (entry) => {
    const run = entry.kind === "run" && changeRun(entry.run, id, change);
    return run && { ...entry, run };
  });
}

/** A run whose parent is no longer on the page gets a card of its own. */
function addRun(chat: Chat, key: number, info: RunInfo, run: RunView): Chat {
  const nested = info.parent !== undefined && amendRun(chat, info.parent, (parent) => adopt(parent, run));
  return nested || append(chat, { key, kind: "run", run });
}

function noteRun(chat: Chat, key: number, info: RunInfo, change: Partial<RunView>): Chat {
  if (info.tool === SPEECH_TOOL) return chat;
  const amended = amendRun(chat, info.id, (run) => ({ ...run, ...change }));
  return amended ?? addRun(chat, key, info, { ...newRun(info), ...change });
}

function noteSpeech(chat: Chat, key: number, runId: number, say: (heard: string) => [string, string]): Chat {
  const entry = (entryKey: number, before: string): Entry => {
    const [heard, unheard] = say(before);
    return { key: entryKey, kind: "robot", runId, heard, unheard };
  };
  const amended = amend(chat, (e) => e.kind === "robot" && e.runId === runId && entry(e.key, e.heard));
  if (amended) return amended;
  // An announcement is asked for before its call, though synthesis makes it audible a moment after.
  const place = chat.findLastIndex((e) => e.kind !== "run" || e.run.id < runId) + 1;
  return chat.toSpliced(place, 0, entry(key, "")).slice(-MAX_ENTRIES);
}

/** What is left of `text` after `heard`, whose spacing may differ. */
function remainder(text: string, heard: string): string {
  const characters = heard.replace(/\s/g, "").length;
  return text.replace(new RegExp(`^(?:\\s*\\S){0,${characters}}`), "").trim();
}

/** Returns the same chat for an event that does not concern it. */
export function foldChat(chat: Chat, { topic, data, seq: key }: PageEvent): Chat {
  switch (topic) {
    case "turn.committed":
      return append(chat, { key, kind: "person", turn: data });
    case "reply.decided":
      return amendTurn(chat, data.turnId, { via: data.via });
    case "turn.ignored":
      return amendTurn(chat, data.id, { ignored: true });
    case "turn.transcribed":
      return (
        amend(
          chat,
          (e) =>
            e.kind === "person" && e.turn.id === data.id && { ...e, turn: { ...e.turn, text: data.text } },
        ) ?? chat
      );
    case "turn.timed":
      return amendTurn(chat, data.turnId, { timing: { totalMs: data.totalMs, stages: data.stages } });
    case "voice.clause":
      return noteSpeech(chat, key, data.runId, (heard) => [`${heard} ${data.text.trim()}`.trim(), ""]);
    case "voice.ended":
      if (data.text.trim() === "") return chat;
      return noteSpeech(chat, key, data.runId, () => [data.heard.trim(), remainder(data.text, data.heard)]);
    case "run.requested":
      return noteRun(chat, key, data, {});
    case "run.started":
      return noteRun(chat, key, data, { started: true });
    case "run.progressed":
      return amendRun(chat, data.id, (run) => ({ ...run, progress: data.fraction })) ?? chat;
    case "run.ended":
      return noteRun(chat, key, data, { outcome: data.outcome, durationMs: data.endMs - data.startMs });
    case "halt.changed":
      return append(chat, { key, kind: "halt", ...data });
    case "fault":
      return append(chat, { key, kind: "fault", part: data.part, message: data.message });
    default:
      return chat;
  }
}
