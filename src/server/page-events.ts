import type { World } from "../contracts/world.ts";
import type { Timeline } from "../core/timeline.ts";
import type { RunInfo } from "../core/tool.ts";
import { type Named, PAGE_TOOLS, type PageEvent } from "./protocol.ts";

export const TOLD_PICTURE = "/told/:seq/:index";

/** As they were when the call was made, since a thing that a camera saw may be gone when a page opens. */
const namedBy = new WeakMap<RunInfo, Named[]>();

function withNames(run: RunInfo, world?: World): RunInfo & { named?: Named[] } {
  const named =
    namedBy.get(run) ??
    Object.values(run.args ?? {}).flatMap((id) => {
      const one = typeof id === "string" ? world?.get(id) : undefined;
      return one?.kind === "thing" || one?.kind === "place"
        ? { id: one.id, kind: one.kind, label: one.label, colour: one.colour }
        : [];
    });
  if (named.length === 0) return run;
  namedBy.set(run, named);
  return { ...run, named };
}

/**
 * Gives the function that fits each event, in order, for a page. It drops idle motion, and the runs of the
 * page's own controls, which show their outcomes themselves. Pictures are left to be fetched when opened.
 */
export function createSieve(world?: World): (event: PageEvent) => PageEvent[] {
  const hidden = new Set<number | undefined>();
  return (event) => {
    const { topic, data, seq } = event;
    if (topic === "brain.told") {
      return [
        { ...event, topic, data: { ...data, images: data.images.map((_, at) => `/told/${seq}/${at}`) } },
      ];
    }
    if (topic === "plan.pictured") return [{ ...event, topic, data: { ...data, url: `/told/${seq}/0` } }];
    if (topic !== "run.requested" && topic !== "run.started" && topic !== "run.ended") return [event];
    const control = data.actor === "operator" && PAGE_TOOLS.some((tool) => tool === data.tool);
    if (!control && data.actor !== "idle" && !hidden.has(data.parent))
      return [topic === "run.requested" ? { ...event, topic, data: withNames(data, world) } : event];
    if (topic === "run.ended") hidden.delete(data.id);
    else hidden.add(data.id);
    return [];
  };
}

/** A picture that a brain or a planner was shown, for as long as the timeline keeps it. */
export function toldPicture(
  timeline: Timeline,
  seq: number,
  index: number,
): Uint8Array<ArrayBuffer> | undefined {
  const event = timeline.between("brain.told", -Infinity, Infinity).find((told) => told.seq === seq);
  const planned = timeline.latest("plan.pictured");
  const urls = planned?.seq === seq ? [planned.data.url] : event?.data.images;
  const base64 = urls?.[index]?.split(",")[1];
  return base64 === undefined ? undefined : Buffer.from(base64, "base64");
}

/**
 * Calls `restart` when the timeline has lost a forgotten person's name, so that pages which start afresh from it
 * lose it too. A run that was under way can say the name once more, so its end is another such moment.
 */
export function onErased(timeline: Timeline, restart: () => void, signal: AbortSignal): void {
  let lastRun = timeline.latest("run.requested")?.data.id ?? 0;
  let lastTainted = 0;
  timeline.on(
    ["person.forgotten", "run.requested", "run.ended"],
    ({ topic, data }) => {
      if (topic === "run.requested") lastRun = data.id;
      if (topic === "person.forgotten") lastTainted = lastRun;
      if (topic === "person.forgotten" || data.id <= lastTainted) restart();
    },
    signal,
  );
}
