import { appendFileSync, mkdirSync } from "node:fs";
import { appendFile, mkdir, rename, stat } from "node:fs/promises";
import { dirname } from "node:path";
import type { Part } from "../core/part.ts";
import type { Event } from "../core/timeline.ts";
import { redact } from "../io/secrets.ts";
import "../contracts/topics.ts";

type Level = "info" | "warn" | "error";
type Entry = { level: Level } & Record<string, unknown>;

const LOG_BYTES = 10e6;
/** Lines that a stalled disk may hold up. Later ones are dropped. */
const MOST_WAITING = 10_000;

const TOPICS = [
  ...["fault", "halt.changed", "run.ended", "reply.decided", "turn.timed", "brain.changed"],
  ...["bodies.changed", "cameras.changed", "audio.closed", "settings.changed", "rule.fired"],
  ...["help.called", "help.dismissed"],
] as const;

/** No words, names or arguments, so that a log can be kept and shared. */
function entryOf({ topic, data }: Event): Entry | undefined {
  switch (topic) {
    case "fault":
      return { level: "error", part: data.part, message: data.message };
    case "halt.changed":
      return { level: data.halted ? "warn" : "info", ...data };
    case "run.ended": {
      const { id, parent, tool, actor, outcome, startMs, endMs } = data;
      const level = outcome.status === "failed" ? "warn" : "info";
      return actor === "idle"
        ? undefined
        : { level, id, parent, tool, actor, status: outcome.status, ms: Math.round(endMs - startMs) };
    }
    case "reply.decided":
      return { level: "info", ...data };
    case "turn.timed":
      return { level: "info", turnId: data.turnId, ms: Math.round(data.totalMs) };
    case "brain.changed":
      return { level: data.fallback ? "warn" : "info", ...data };
    case "bodies.changed":
    case "cameras.changed": {
      const links = "bodies" in data ? data.bodies : data.cameras;
      return { level: links.some(({ status }) => status === "lost") ? "warn" : "info", ...data };
    }
    case "settings.changed":
      return { level: "info", brain: data.brain.name, language: data.language };
    case "rule.fired":
      return { level: "info", rule: data.rule, action: data.action };
    case "help.called":
      return { level: "error" };
    default:
      return { level: "info" };
  }
}

/** One JSON object a line, to a file or with "-" to standard error. A full file becomes FILE.1. */
export function createLog(file: string, mostBytes = LOG_BYTES): Part {
  const waiting: string[] = [];
  let writing = Promise.resolve();

  async function flush(): Promise<void> {
    await mkdir(dirname(file), { recursive: true, mode: 0o700 });
    if (((await stat(file).catch(() => undefined))?.size ?? 0) >= mostBytes) await rename(file, `${file}.1`);
    await appendFile(file, waiting.splice(0).join(""), { mode: 0o600 });
  }

  /** The process ends with the session still open, so there is no later. */
  function onExit(code: number): void {
    write("exited", { level: "error", code });
    if (waiting.length === 0) return;
    mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    appendFileSync(file, waiting.splice(0).join(""), { mode: 0o600 });
  }

  function write(event: string, { level, ...rest }: Entry): void {
    const line = `${redact(JSON.stringify({ time: new Date().toISOString(), level, event, ...rest }))}\n`;
    if (file === "-") process.stderr.write(line);
    // A disk that is full costs only the lines of that time.
    else if (waiting.length < MOST_WAITING && waiting.push(line) === 1)
      writing = writing.then(flush).catch(() => void waiting.splice(0));
  }

  return {
    name: "log",
    start({ timeline, signal }) {
      const log = (event: Event): void => {
        const entry = entryOf(event);
        if (entry) write(event.topic, entry);
      };
      write("started", { level: "info", pid: process.pid });
      timeline.between("fault", -Infinity, Infinity).forEach(log);
      timeline.on(TOPICS, log, signal);
      process.on("exit", onExit);
    },
    close() {
      write("stopped", { level: "info" });
      return writing.finally(() => process.off("exit", onExit));
    },
  };
}
