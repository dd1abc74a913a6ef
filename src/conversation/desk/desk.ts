import { type DeskSettings, FROM_DESK, type Intervention } from "../../contracts/desk.ts";
import type { Turn } from "../../contracts/topics.ts";
import type { Runner } from "../../core/runner.ts";
import type { Origin, Timeline } from "../../core/timeline.ts";
import type { LanguageSet } from "../../language/language-set.ts";
import type { BrainLink } from "../brain-link.ts";
import type { BrainPool } from "../brain-pool.ts";
import type { Conversation } from "../conversation.ts";
import { createReflexes } from "../reflexes.ts";
import { createHeld } from "./held.ts";
import { type HeldReplies, underReview } from "./review.ts";

/** The experimenter's place between the person and the brain. It does only what `desk.used` says, so all is recorded. */
export interface Desk {
  /** The timeline for the whole session. On it, a held turn is not published until it is passed. */
  timeline: Timeline;
  /** The same brains, under the desk's review. */
  oversee(brainPool: BrainPool): BrainPool;
  start(runner: Runner, conversation: Conversation): void;
}

export interface DeskOptions {
  timeline: Timeline;
  languageSet: LanguageSet;
  settings: DeskSettings;
  signal: AbortSignal;
}

/** More than anybody could work through. Past it the oldest is dropped. */
const MOST_HELD_TURNS = 50;
const TAKEN_OVER = "the operator took over";

export function createDesk({ timeline, languageSet, settings, signal }: DeskOptions): Desk {
  const modes = { ...settings };
  const turns = new Map<string, { turn: Turn; origin: Origin }>();
  const replies: HeldReplies = createHeld(show);
  const reflexesOf = languageSet.each(({ conversation }) => createReflexes(conversation.words));
  const fromDesk = { source: FROM_DESK };
  let injected = 0;

  function show(): void {
    const heldTurns = [...turns].map(([id, { turn }]) => ({ id, text: turn.text }));
    timeline.publish("desk.changed", { ...modes, heldTurns, heldReplies: replies.list() }, fromDesk);
  }

  /** Stopping never waits for the experimenter. */
  const stops = ({ text }: Turn): boolean =>
    [...languageSet.all.keys()].some((code) => reflexesOf(code)(text, { acting: false }).stops);

  const publish: Timeline["publish"] = (topic, data, origin) => {
    const isTurn = topic === "turn.proposed" || topic === "turn.committed";
    const turn = data as Turn;
    if (!modes.transcripts || !isTurn || stops(turn)) return timeline.publish(topic, data, origin);
    if (topic === "turn.proposed") return;
    turns.set(turn.id, { turn, origin: origin ?? {} });
    for (const old of [...turns.keys()].slice(0, -MOST_HELD_TURNS)) turns.delete(old);
    show();
  };

  function pass(id: string, text?: string): void {
    const held = turns.get(id);
    if (!held) return;
    turns.delete(id);
    const corrected = text === undefined ? {} : { text, confidence: 1, unsure: false };
    timeline.publish("turn.committed", { ...held.turn, ...corrected }, held.origin);
  }

  function inject({ kind, text }: Intervention & { type: "inject" }, seq: number, now: number): void {
    const origin = { ...fromDesk, cause: seq };
    if (kind === "event") timeline.publish("reply.cued", { text }, origin);
    else if (kind === "note") timeline.publish("note.given", { text }, origin);
    else if (kind === "touch") timeline.publish("touch.felt", { where: text }, origin);
    else if (kind === "gaze") timeline.publish("gaze.rested", { target: text, via: "script" }, origin);
    else {
      const turn = { id: `desk-${++injected}`, text, confidence: 1, startMs: now, endMs: now };
      timeline.publish("turn.committed", { ...turn, mode: "typed" }, origin);
    }
  }

  function start(runner: Runner, conversation: Conversation): void {
    function switchMode({ mode, on }: Intervention & { type: "mode" }): void {
      if (mode === "wizard" && on && !modes.wizard) conversation.cancel(TAKEN_OVER);
      modes[mode] = on;
      if (!modes.replies) for (const { id } of replies.list()) replies.settle(id, { calls: true });
      if (!modes.transcripts) for (const id of [...turns.keys()]) pass(id);
    }

    function obey(act: Intervention, seq: number, now: number): unknown {
      switch (act.type) {
        case "say":
          return runner.call("say", { text: act.text }, "operator");
        case "call":
          return runner.call(act.tool, act.args, "operator");
        case "mode":
          return switchMode(act);
        case "approve":
          return replies.settle(act.id, { calls: true });
        case "edit":
          return replies.settle(act.id, act);
        case "block":
          return replies.settle(act.id, { text: "", calls: false });
        case "pass":
          return pass(act.id);
        case "correct":
          return pass(act.id, act.text);
        case "drop":
          return turns.delete(act.id);
        case "inject":
          return inject(act, seq, now);
        case "interrupt":
          return conversation.interrupt();
        case "cancel":
          return conversation.cancel("cancelled by the operator");
        case "halt":
          return runner.halt("halted by the operator");
        case "reset":
          return runner.reset();
      }
    }

    timeline.on(
      "desk.used",
      ({ data, seq, seenAt }) => {
        obey(data, seq, seenAt);
        show();
      },
      signal,
    );
    show();
  }

  function oversee(brainPool: BrainPool): BrainPool {
    const links = new WeakMap<BrainLink, BrainLink>();
    return {
      ...brainPool,
      linkFor(language) {
        const link = brainPool.linkFor(language);
        if (!links.has(link))
          links.set(
            link,
            underReview(link, () => modes, replies),
          );
        return links.get(link) as BrainLink;
      },
    };
  }

  return { timeline: { ...timeline, publish }, oversee, start };
}
