import { EFFECT, TEST } from "../../contracts/task-file.ts";
import { type Entity, PERSON, ROBOT } from "../../contracts/world.ts";

export type Value = string | number | boolean | undefined;

/** What is so, by names such as "ibuprofen.at" and "pot.onion". */
export type Facts = ReadonlyMap<string, Value>;

export interface Clause {
  fact: string;
  sign: string;
  /** Another fact's name, or a value. */
  operand: { fact: string } | { value: Value };
}

/** It holds if any of its clauses does. */
export type Condition = Clause[];

export const AGENTS = { robot: ROBOT, human: PERSON } as const;
/** A count of this or more is a supply that never runs out. */
const ENDLESS = 1000;

export function factsOf(entities: readonly Entity[]): Map<string, Value> {
  const facts = new Map<string, Value>();
  for (const { id, kind, at, state, facts: own = {} } of entities) {
    for (const [key, value] of Object.entries({ ...own, at, state }))
      if (value !== undefined) facts.set(`${id}.${key}`, value);
    if (kind === "thing" && (at === ROBOT || at === PERSON)) facts.set(`${at}.holds`, id);
  }
  return facts;
}

function clauseOf(text: string, pattern: RegExp): Clause {
  const [, fact = "", sign = "", operand = ""] = pattern.exec(text) ?? [];
  if (/^-?\d+(\.\d+)?$/.test(operand)) return { fact, sign, operand: { value: Number(operand) } };
  if (operand.includes(".")) return { fact, sign, operand: { fact: operand } };
  return { fact, sign, operand: { value: operand === "true" || (operand !== "false" && operand) } };
}

export const conditionOf = (text: string): Condition =>
  text.split(" or ").map((part) => clauseOf(part, TEST));
export const effectOf = (text: string): Clause => clauseOf(text, EFFECT);
export const is = (fact: string, value: Value, sign = "="): Clause => ({ fact, sign, operand: { value } });

type Read = (fact: string) => Value;

/** A fact that is absent is false, and 0. */
export const same = (a: Value, b: Value): boolean => a === b || (!a && !b);
const operandOf = ({ operand }: Clause, read: Read): Value =>
  "fact" in operand ? read(operand.fact) : operand.value;

export function holds(condition: Condition, read: Read): boolean {
  return condition.some((clause) => {
    const [left, right] = [read(clause.fact), operandOf(clause, read)];
    if (clause.sign === "=" || clause.sign === "!=") return same(left, right) === (clause.sign === "=");
    return clause.sign === "<"
      ? Number(left ?? 0) < Number(right ?? 0)
      : Number(left ?? 0) > Number(right ?? 0);
  });
}

/** The new value of each fact that the effects touch. */
export function changesBy(effects: readonly Clause[], read: Read): Map<string, Value> {
  const changes = new Map<string, Value>();
  for (const effect of effects) {
    const [count, operand] = [Number(read(effect.fact) ?? 0), operandOf(effect, read)];
    const step = count >= ENDLESS ? 0 : Number(operand) * (effect.sign === "-" ? -1 : 1);
    changes.set(effect.fact, effect.sign === "=" ? operand : count + step);
  }
  return changes;
}
