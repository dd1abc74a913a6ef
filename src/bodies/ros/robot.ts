import type { z } from "zod";
import { type Scope, ToolFailure } from "../../core/tool.ts";
import { phrase } from "../../language/phrases.ts";
import type { DriverSetup, Reporter } from "../kit/driver.ts";
import type { Graph, Listening } from "./graph.ts";
import type { Heartbeat } from "./heartbeat.ts";
import type { RosSettings } from "./settings.ts";

/** What the driver's parts share. */
export interface Robot extends DriverSetup {
  settings: RosSettings;
  /** The name that its events carry. */
  source: string;
  /** The latest one, which is closed while the link is lost. */
  graph: Graph;
  /** The topics that it had when they were last looked at, each with its type. */
  topics: Map<string, string>;
  heartbeat: Heartbeat;
  /** It does nothing until the session has started. */
  halt: Reporter["halt"];
}

/** As much of it as reading a topic takes. */
export type Reader = Pick<Robot, "graph" | "topics" | "clock" | "notify">;

/** A scope that ends with the connection. */
export type During = Omit<Scope, "call">;

const LOOK_AGAIN_MS = 1000;

export const failure = ({ phrases }: Robot, key: string): ToolFailure =>
  new ToolFailure(phrase(phrases, key));

/**
 * Reads a topic once the robot has it. No sooner, since rosbridge fits a subscription to the publishers that it
 * finds. A message of another shape is reported once, and dropped.
 */
export function follow<T>(
  robot: Reader,
  topic: string,
  shape: z.ZodType<T>,
  listener: (message: T) => void,
  how: Listening = {},
): void {
  const { graph, clock } = robot;
  const signal = AbortSignal.any([graph.closed, how.signal ?? graph.closed]);
  let isReported = false;
  function report(text: string): void {
    if (!isReported) robot.notify(text);
    isReported = true;
  }
  function read(message: unknown): void {
    const parsed = shape.safeParse(message);
    if (parsed.success) listener(parsed.data);
    else report(`${topic} sent a ${robot.topics.get(topic)} that cannot be read. Check the topic's name.`);
  }
  void (async () => {
    while (!robot.topics.has(topic)) await clock.sleep(LOOK_AGAIN_MS, signal);
    const failed = ({ message }: Error): void => report(message);
    graph.subscribe(topic, robot.topics.get(topic) ?? "", read, { failed, ...how });
  })().catch(() => {});
}
