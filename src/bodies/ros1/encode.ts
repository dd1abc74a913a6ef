import { MessageWriter } from "@foxglove/rosmsg-serialization";
import { isRecord } from "../../core/records.ts";
import { suggest } from "../../io/suggest.ts";
import { Trouble } from "../kit/trouble.ts";
import type { Message } from "../ros/graph.ts";
import { timeOf } from "../ros/messages.ts";
import type { Definition, Layout } from "./definitions.ts";

type Field = Layout[number]["definitions"][number];

/** The writer would wrap a number that does not fit, which could turn "slowly back" into "fast ahead". */
function fits(type: string, value: unknown): boolean {
  const [, unsigned, bits] = /^(u?)int(\d+)$/.exec(type) ?? [];
  if (!bits)
    return type === "bool"
      ? typeof value === "boolean"
      : type === "string"
        ? typeof value === "string"
        : Number.isFinite(value);
  const half = 2 ** (Number(bits) - 1);
  return (
    Number.isInteger(value) &&
    Number(value) >= (unsigned ? 0 : -half) &&
    Number(value) < (unsigned ? 2 * half : half)
  );
}

/** Gives a function that makes a message's bytes, with what is left out as zero. It throws a Trouble. */
export function encoderOf({ type: own, layout }: Definition): (message: Message) => Uint8Array {
  const writer = new MessageWriter(layout);
  const wrong = (path: string, wanted: string): Trouble =>
    new Trouble(`${path} of ${own} must be ${wanted}.`, "Correct it under `with`.");

  function record(fields: Field[], given: unknown, path: string): Message {
    if (!isRecord(given)) throw wrong(path, "keys and values");
    const variable = fields.filter(({ isConstant }) => !isConstant);
    const names = variable.map(({ name }) => name);
    const stray = Object.keys(given).find((key) => !names.includes(key));
    if (stray) throw new Trouble(`${own} has no field ${path && `${path}.`}${stray}.`, suggest(stray, names));
    return Object.fromEntries(
      variable.map((one) => [one.name, field(one, given[one.name], path ? `${path}.${one.name}` : one.name)]),
    );
  }

  function field(one: Field, given: unknown, path: string): unknown {
    if (!one.isArray) return single(one, given, path);
    if (given instanceof Uint8Array && one.type === "uint8") return given;
    const items = given ?? Array.from({ length: one.arrayLength ?? 0 });
    if (!Array.isArray(items) || items.length !== (one.arrayLength ?? items.length))
      throw wrong(path, one.arrayLength ? `a list of ${one.arrayLength}` : "a list");
    return items.map((item) => single(one, item, path));
  }

  function single({ type, isComplex }: Field, given: unknown, path: string): unknown {
    if (isComplex) {
      const stamp = type === "std_msgs/Header" && isRecord(given) && { stamp: timeOf(Date.now()), ...given };
      return record(
        layout.find(({ name }) => name === type)?.definitions ?? [],
        stamp || (given ?? {}),
        path,
      );
    }
    if (type === "time" || type === "duration") {
      const { secs = 0, nsecs = 0, sec = secs, nanosec = nsecs, ...stray } = isRecord(given) ? given : {};
      const isTime =
        isRecord(given ?? {}) && Object.keys(stray).length === 0 && [sec, nanosec].every(Number.isInteger);
      if (!isTime) throw wrong(path, "whole numbers for sec and nanosec");
      return { sec, nsec: nanosec };
    }
    const value = given ?? { string: "", bool: false }[type] ?? 0;
    if (!fits(type, value)) throw wrong(path, `of the type ${type}`);
    return value;
  }

  return (message) => writer.writeMessage(record(layout[0]?.definitions ?? [], message, ""));
}
