import type { DeskState } from "../contracts/desk.ts";
import type { JsonSchema } from "../contracts/schema.ts";

/* What the desk is sent. Each state replaces the last. */

export interface DeskLine {
  key: string;
  who: "person" | "robot" | "run" | "desk" | "event" | "fault";
  text: string;
}

export type Holding = "heldTurns" | "heldReplies";

export interface DeskView extends DeskState {
  /** A command names the session that it is meant for, since each trial's desk is at the same address. */
  session: string;
  /** Of each held turn and reply, by its id. A turn's later replies have its id and another version. */
  versions: Record<Holding, Record<string, number>>;
  status: string;
  halted: boolean;
  /** A call for help that nobody has dismissed. */
  help?: { reason: string };
  log: DeskLine[];
  tools: { name: string; description: string; input: JsonSchema }[];
  /** The ids that arguments may name. */
  things: string[];
}
