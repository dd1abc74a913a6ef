import type { Equipped } from "../../../contracts/body.ts";
import { schemaOf } from "../../../contracts/schema.ts";
import { retentionOf } from "../../../contracts/topics.ts";
import type { Picture } from "../../../contracts/vision.ts";
import type { Entity } from "../../../contracts/world.ts";
import { after, type Clock } from "../../../core/clock.ts";
import { messageOf } from "../../../core/errors.ts";
import type { Part } from "../../../core/part.ts";
import { createRunner } from "../../../core/runner.ts";
import { createTimeline, type Timeline } from "../../../core/timeline.ts";
import type { Run } from "../../../core/tool.ts";
import type { Phrases } from "../../../language/phrases.ts";
import type { Atlas } from "../targets.ts";
import { type DeviceMessage, FROM_DEVICE, LINK, type Manifest, type SessionMessage } from "./protocol.ts";

export interface Wire {
  send(message: DeviceMessage): void;
  close(): void;
}

export interface DeviceOptions {
  clock: Clock;
  token: string;
  /** Makes the body, which is told what the session knows of the things that it is asked about. */
  body(atlas: Atlas, phrases: Phrases): Promise<Equipped> | Equipped;
  /** The device's other sensors, and its speaker. */
  parts?: readonly Part[];
  hasSpeaker?: boolean;
  jpegOf(picture: Picture, longestSide: number): Promise<Uint8Array>;
  /** Opens a socket. It calls `closed` once, whether or not it ever opened. */
  dial(on: { opened(): void; message(message: SessionMessage): void; closed(reason: string): void }): Wire;
  /** `refused` is final. */
  onLink(status: "live" | "lost" | "refused", reason?: string): void;
}

export interface Device {
  timeline: Timeline;
  /** Stops the body before it returns, and latches nothing. */
  halt(): void;
  close(): Promise<void>;
}

const RETRY_MS = 500;
const STATE_TOPICS = ["world.told", "robot.moved", "bodies.changed"] as const;

function manifestOf(body: Equipped, hasSpeaker = false): Manifest {
  const tools = (body.tools ?? []).filter(({ yields }) => !yields);
  return {
    name: body.name,
    fullDuplex: body.fullDuplex,
    hasSpeaker: hasSpeaker || Boolean(body.hasSpeaker),
    tools: tools.map((tool) => ({
      name: tool.name,
      description: tool.description,
      internal: tool.internal,
      claims: [...tool.claims],
      schema: { ...schemaOf(tool) },
      examples: tool.examples?.filter((example) => typeof example === "string"),
    })),
  };
}

/** Lends a body to a session, and attaches again whenever the link is lost. It moves only while the pings come. */
export async function startDevice(options: DeviceOptions): Promise<Device> {
  const { clock, token, dial, onLink } = options;
  const ending = new AbortController();
  const { signal } = ending;
  const timeline = createTimeline(clock, retentionOf);
  const known = new Map<string, Entity>();
  const phrases: Record<string, string> = {};
  // The phrases come with the session's welcome, and until then each stands for itself.
  const worded = new Proxy(phrases, {
    get: (own, key) => (typeof key === "string" ? (own[key] ?? key) : undefined),
  });
  const atlas: Atlas = { get: (id) => known.get(id) };
  const body = await options.body(atlas, worded);
  const runner = createRunner({
    clock,
    timeline,
    tools: body.tools ?? [],
    haltBody: () => body.halt(),
    refusals: {
      unknownTool: String,
      badArguments: (_, why) => why,
      halted: () => "halted",
      busy: () => "busy",
    },
  });
  const runs = new Map<number, Run>();
  let wire: Wire | undefined;
  let [isFrameOwed, isLeaving, isHostHalted] = [false, false, false];
  let frameDueAt = 0;

  /** A halt that the body has asked for, until the session shows that it is halted. */
  let owedHalt: { reason: string } | undefined;

  /** The session holds the latch, so here a halt only stops. A body must not take it for an operator's reset. */
  function stopAll(reason: string): void {
    new Promise((resolve) => resolve(body.halt())).catch((error) =>
      timeline.publish("fault", { part: "body", message: `The halt was not confirmed: ${messageOf(error)}` }),
    );
    for (const run of runner.active()) run.cancel(reason);
  }

  function forward({ topic, data, at }: { topic: string; data: unknown; at: number }): void {
    if (topic !== "bodies.changed") {
      wire?.send({ type: "event", topic, data, atMs: at } as DeviceMessage);
      return;
    }
    const bodies = timeline.latest("bodies.changed")?.data.bodies ?? [];
    const lost = bodies.find(({ status }) => status === "lost");
    wire?.send({
      type: "state",
      lost: lost && (lost.reason ?? lost.body),
      health: Object.assign({}, ...bodies),
    });
  }

  function call(
    { id, tool, args, entities, offLimits }: SessionMessage & { type: "call" },
    from: Wire,
  ): void {
    // One that the session no longer knows, as after a change of map, is not where it was.
    for (const barred of offLimits) known.delete(barred);
    atlas.offLimits = offLimits;
    for (const entity of entities) known.set(entity.id, entity);
    const run = runner.call(tool, args, "operator");
    runs.set(id, run);
    void run.done.then((outcome) => {
      if (runs.get(id) === run) runs.delete(id);
      const result = outcome.status === "succeeded" ? { value: outcome.value } : { failure: outcome.reason };
      from.send({ type: "ended", id, ...result });
    });
  }

  function attach(): void {
    let disarm: (() => void)[] = [];
    let isRefused = false;
    const arm = (): void => {
      for (const drop of disarm) drop();
      disarm = [
        after(
          clock,
          LINK.watchdogMs,
          () => runner.active().length > 0 && stopAll(phrases.linkLost ?? ""),
          signal,
        ),
        after(clock, LINK.silentMs, () => own.close(), signal),
      ];
    };
    const own: Wire = dial({
      opened() {
        own.send({
          type: "hello",
          version: LINK.version,
          token,
          manifest: manifestOf(body, options.hasSpeaker),
        });
      },
      message(message) {
        arm();
        if (message.type === "ping") own.send({ ...message, type: "pong", atMs: clock.now() });
        else if (message.type === "event")
          timeline.publish(message.topic, message.data as never, { source: "host" });
        else if (message.type === "call") call(message, own);
        else if (message.type === "cancel") runs.get(message.id)?.cancel("cancelled");
        else if (message.type === "halt") stopAll(phrases.halted ?? "");
        else if (message.type === "seen") isFrameOwed = false;
        else if (message.type === "refused") {
          isRefused = true;
          onLink("refused", message.reason);
        } else {
          Object.assign(phrases, message.phrases);
          [wire, isFrameOwed] = [own, false];
          for (const event of STATE_TOPICS.flatMap((topic) => timeline.latest(topic) ?? []))
            forward({ ...event, at: clock.now() });
          if (owedHalt) forward({ topic: "halt.requested", data: owedHalt, at: clock.now() });
          onLink("live");
        }
      },
      closed(reason) {
        for (const drop of disarm) drop();
        if (wire) stopAll(phrases.linkLost ?? "");
        [wire, isHostHalted] = [undefined, false];
        timeline.publish("audio.flush", {});
        if (isRefused || signal.aborted) return;
        onLink("lost", reason);
        after(clock, RETRY_MS, attach, signal);
      },
    });
    // Opening may take a while on a slow network, but not for ever.
    disarm = [after(clock, 4 * LINK.silentMs, () => own.close(), signal)];
    hangUp = () => own.close();
  }

  let hangUp = (): void => {};
  timeline.on([...FROM_DEVICE, "bodies.changed"], forward, signal);
  timeline.on(
    "halt.requested",
    ({ data }) => {
      if (!isHostHalted) owedHalt = data;
      stopAll(data.reason);
    },
    signal,
  );
  // The runner here latches by itself when a run does not come to rest, and the session's reset lifts that.
  timeline.on(
    "halt.changed",
    ({ data: { halted }, source }) => {
      if (source !== "host") {
        if (halted && !isLeaving) timeline.publish("halt.requested", { reason: phrases.unstopped ?? "" });
        return;
      }
      isHostHalted = halted;
      if (halted) owedHalt = undefined;
      else if (!owedHalt) runner.reset();
    },
    signal,
  );
  timeline.on(
    ["display.touched", "display.drawn"],
    ({ data }) => wire?.send({ type: "touch", touch: data }),
    signal,
  );
  timeline.on(
    "run.progressed",
    ({ data }) => {
      const [id] = [...runs].find(([, run]) => run.id === data.id) ?? [];
      if (id !== undefined) wire?.send({ type: "progress", id, fraction: data.fraction });
    },
    signal,
  );
  // One picture is on its way at a time, so a slow link loses pictures and never holds up a halt.
  timeline.on(
    "camera.framed",
    ({ data: { camera, picture, lens, mount, pose }, at }) => {
      if (!wire || isFrameOwed || clock.now() < frameDueAt) return;
      [isFrameOwed, frameDueAt] = [true, clock.now() + LINK.frameGapMs];
      const about = { camera, mount, pose, lens: { ...lens, distortion: [...lens.distortion] }, atMs: at };
      options.jpegOf(picture, LINK.longestSide).then(
        (jpeg) => wire?.send({ type: "frame", ...about, jpeg: jpeg as Uint8Array<ArrayBuffer> }),
        (error) => timeline.publish("fault", { part: camera, message: messageOf(error) }),
      );
    },
    signal,
  );

  const parts = [body, ...(options.parts ?? [])];
  async function close(): Promise<void> {
    const resting = runner.active().map(({ done }) => done);
    isLeaving = true;
    runner.halt("the device is leaving");
    await Promise.all(resting);
    ending.abort("the device left");
    hangUp();
    await Promise.allSettled(parts.map((part) => part.close?.()));
  }

  try {
    for (const part of parts)
      await part.start?.({
        signal,
        clock,
        timeline,
        call: (tool, args = {}) => runner.call(tool, args, "idle"),
      });
  } catch (error) {
    await close();
    throw error;
  }
  attach();
  return { timeline, halt: () => stopAll(phrases.halted ?? ""), close };
}
