import { nameKey } from "../../contracts/people.ts";
import { PERSON_EVENTS, type PersonEvent, type Rule } from "../../contracts/rules.ts";
import { after } from "../../core/clock.ts";
import type { Part } from "../../core/part.ts";
import type { Topic } from "../../core/timeline.ts";
import type { Scope } from "../../core/tool.ts";
import { type Fields, holds, render, renderArgs } from "./fields.ts";
import { type Visitor, watchVisitors } from "./visitors.ts";

export interface Rules extends Part {
  /** Replaces them all, and starts every dwell and cooldown afresh. */
  use(rules: readonly Rule[]): void;
}

export interface RulesSetup {
  rules: readonly Rule[];
  /** In milliseconds since 1970. */
  date(): number;
  /** The name of somebody who has none, in a template. */
  unknown(): string;
}

/** Whatever the cooldown, so that a rule which causes its own event cannot spin. */
const LEAST_COOLDOWN_MS = 250;

const isAboutPerson = ({ event }: Rule): boolean => PERSON_EVENTS.includes(event as PersonEvent);

export function createRules({ rules: first, date, unknown }: RulesSetup): Rules {
  let scope: Scope;
  let life = new AbortController();
  let judge = (_: Visitor[]): void => {};

  function common(name: string | undefined): Fields {
    const robotState = scope.timeline.latest("status.changed")?.data.status ?? "listening";
    const peopleCount = scope.timeline.latest("people.seen")?.data.people.length ?? 0;
    return {
      personName: name ?? "Unknown",
      robotState,
      peopleCount,
      timestamp: new Date(date()).toTimeString().slice(0, 8),
    };
  }

  function act(rule: Rule, given: Fields): void {
    const { timeline, call } = scope;
    const { action, line, tool = "" } = rule;
    const fields = given.personName === "Unknown" ? { ...given, personName: unknown() } : given;
    const args = renderArgs(rule.args, fields);
    const text = action === "call" ? `${tool} ${JSON.stringify(args)}` : render(rule.template, fields);
    timeline.publish("rule.fired", { rule: rule.name, action, text, date: date() }, { source: "rules" });
    if (action === "call") call(tool, args);
    else if (action === "say") call("say", { text });
    else if (action === "silent") timeline.publish("note.given", { text }, { source: "rules" });
    else
      timeline.publish(
        "reply.cued",
        { text, line: line && render(line, fields), interrupts: action === "interrupt" },
        { source: "rules" },
      );
  }

  function use(all: readonly Rule[]): void {
    const { timeline, clock } = scope;
    life.abort();
    life = new AbortController();
    const signal = AbortSignal.any([scope.signal, life.signal]);
    const rules = all.filter(({ enabled }) => enabled);
    /** Until when each rule rests, for each person. */
    const resting = new Map<string, number>();
    /** For each track and rule: since when it has held, or that it has fired and waits for the state to end. */
    const tracks = new Map<string, Map<Rule, number | "fired">>();
    const dwelling = new Map<Rule, { fields: Fields; cancel(): void }>();

    function fire(rule: Rule, whom: string, fields: Fields): boolean {
      for (const [key, untilMs] of resting) if (untilMs <= clock.now()) resting.delete(key);
      const key = `${rules.indexOf(rule)} ${whom}`;
      if (resting.has(key)) return false;
      resting.set(key, clock.now() + Math.max(LEAST_COOLDOWN_MS, rule.cooldownMs));
      act(rule, fields);
      return true;
    }

    // A person's events are states, so a rule fires whenever its conditions come true, and once for each stay.
    judge = (visitors) => {
      for (const { id, name, states, fields: own } of visitors) {
        const fields = { ...common(name), ...own };
        const since = tracks.get(id) ?? new Map<Rule, number | "fired">();
        const answered = new Set<string>();
        tracks.set(id, since);
        for (const rule of rules.filter(isAboutPerson)) {
          const isIn = states.has(rule.event as PersonEvent);
          const startMs = since.get(rule) ?? clock.now();
          if (isIn && startMs === "fired") continue;
          if (!isIn || startMs === "fired" || !holds(rule, fields)) since.delete(rule);
          else if (rule.event !== "left" && clock.now() - startMs < rule.dwellMs) since.set(rule, startMs);
          else {
            since.set(rule, "fired");
            if (!answered.has(rule.event) && fire(rule, name ? nameKey(name) : id, fields))
              answered.add(rule.event);
          }
        }
        if (states.has("left")) tracks.delete(id);
      }
    };

    for (const [topic, own] of Map.groupBy(
      rules.filter((rule) => !isAboutPerson(rule)),
      ({ event }) => event,
    ))
      timeline.on(
        topic as Topic,
        ({ data, source }) => {
          if (source === "rules") return;
          const name = timeline.latest("speaker.changed")?.data.name;
          const fields = { ...common(name), ...data };
          let isAnswered = false;
          for (const rule of own) {
            const waiting = dwelling.get(rule);
            if (!holds(rule, fields)) {
              waiting?.cancel();
              dwelling.delete(rule);
            } else if (rule.dwellMs === 0) isAnswered = isAnswered || fire(rule, nameKey(name ?? ""), fields);
            else if (waiting) waiting.fields = fields;
            else {
              const due = (): void => {
                fire(rule, nameKey(name ?? ""), dwelling.get(rule)?.fields ?? fields);
                dwelling.delete(rule);
              };
              dwelling.set(rule, { fields, cancel: after(clock, rule.dwellMs, due, signal) });
            }
          }
        },
        signal,
      );
    timeline.publish("rules.changed", { rules: [...all] }, { source: "rules" });
  }

  return {
    name: "rules",
    use,
    start(given) {
      scope = given;
      watchVisitors(given, (visitors) => judge(visitors));
      use(first);
    },
  };
}
