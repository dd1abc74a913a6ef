import type { CallRecord, Message } from "../../contracts/brain.ts";
import type { RealtimeCall, RealtimeLink } from "../../contracts/realtime.ts";

/** What one connection has been told. The history is the truth, and the provider's conversation follows it. */
export interface Ledger {
  /** Whether the model waits for the result of a call. */
  readonly owes: boolean;
  /** Tells it what it has missed, and answers every call that it waits for. */
  catchUp(history: readonly Message[], calls?: readonly CallRecord[]): void;
  /** Whether it knows something that has since been forgotten. */
  outlasts(history: readonly Message[]): boolean;
  /** It is given this turn directly. An event is known by its text. */
  hears(turnId: string): void;
  /** It is saying this itself. The caller keeps `text` current. */
  says(speech: { text: string }): void;
  /** It made this call. With `result`, the call is not passed on, and that is its answer. */
  expects(recordId: string, call: RealtimeCall, result?: object): void;
  /** The calls of this reply will never run. */
  abandons(replyId: string): void;
}

/** More replies than can be waiting to be played. */
const MOST_UNPLAYED = 8;

/** People's words and tools' results must not be able to pass for the runtime's own marks. */
export const unmarked = (text: string): string => text.replace(/<(?=\/?(scene|event|said)\b)/gi, "‹");
export const marked = (tag: "scene" | "event", text: string): string => `<${tag}>${unmarked(text)}</${tag}>`;

const spaced = (text: string): string => text.trim().replace(/\s+/g, " ");

export function createLedger(link: RealtimeLink): Ledger {
  const told = new Set<Message>();
  const turns = new Set<string>();
  const statuses = new Map<string, string>();
  const open = new Map<string, RealtimeCall & { result?: object }>();
  let own: { text: string }[] = [];

  function answer(id: string, result: object): boolean {
    const call = open.get(id);
    if (call) link.add({ role: "result", callId: call.callId, tool: call.tool, result });
    return open.delete(id);
  }

  function report({ id, tool, args, outcome }: CallRecord): void {
    const result = outcome ?? { status: "started" };
    const known = statuses.get(id);
    if (known === result.status) return;
    statuses.set(id, result.status);
    if (!answer(id, result))
      link.add({ role: "person", text: marked("event", JSON.stringify({ call: tool, args, ...result })) });
  }

  function tell(message: Exclude<Message, { role: "calls" }>): void {
    const { role, text } = message;
    if (!text || (role !== "robot" && turns.delete(role === "person" ? message.turnId : text))) return;
    const said = own.findIndex((speech) => spaced(speech.text).startsWith(spaced(text)));
    if (role !== "robot")
      link.add({ role: "person", text: role === "note" ? marked("event", text) : unmarked(text) });
    else if (said < 0) link.add({ role, text });
    else own.splice(said, 1);
  }

  return {
    get owes() {
      return open.size > 0;
    },
    catchUp(history, calls = []) {
      const records = [...history.flatMap((one) => (one.role === "calls" ? one.calls : [])), ...calls];
      // A result follows its call directly, before whatever has happened since.
      for (const [id, { result = { status: "started" } }] of open) {
        const record = records.find((one) => one.id === id);
        if (record) report(record);
        else answer(id, result);
      }
      for (const message of history) {
        if (message.role === "calls") message.calls.forEach(report);
        else if (!told.has(message)) tell(message);
        told.add(message);
      }
      calls.forEach(report);
    },
    outlasts: (history) => told.values().some((message) => !history.includes(message)),
    hears: (turnId) => void turns.add(turnId),
    says(speech) {
      own = [...own, speech].slice(-MOST_UNPLAYED);
    },
    expects: (recordId, call, result) => void open.set(recordId, { ...call, result }),
    abandons(replyId) {
      for (const [id, call] of open)
        if (id.slice(0, id.lastIndexOf("-")) === replyId) call.result ??= { status: "cancelled" };
    },
  };
}
