import { z } from "zod";
import type { LiveGazeSample } from "../../contracts/sight-topics.ts";
import { messageOf } from "../../core/errors.ts";
import type { Part } from "../../core/part.ts";
import { defineTool, type Scope, ToolFailure } from "../../core/tool.ts";
import { measureAccuracy } from "./accuracy.ts";
import type { Device } from "./device.ts";
import { startTracker, type Tracker } from "./tracker.ts";

/** A second of gaze, and the time that it takes to arrive. */
const CHECK_MS = 1200;
const FEWEST_SAMPLES = 10;
/** Past these the wearer was looking somewhere else, or around, and a correction would make things worse. */
const MOST_CORRECTION_DEG = 15;
const MOST_SPREAD_DEG = 2;

async function collectGaze({ clock, timeline, signal }: Scope, tracker: string): Promise<LiveGazeSample[]> {
  const samples: LiveGazeSample[] = [];
  const startAt = clock.now();
  const done = new AbortController();
  timeline.on(
    "gaze.sampled",
    ({ data }) => void samples.push(...(data.tracker === tracker ? data.samples : [])),
    done.signal,
  );
  await clock.sleep(CHECK_MS, signal).finally(() => done.abort());
  return samples.filter(({ atMs }) => atMs >= startAt);
}

/** What a device refuses is an expected failure. */
function fromDevice<T>({ clock }: Scope, work: Promise<T>): Promise<T> {
  return clock.hold(work).catch((error) => {
    throw new ToolFailure(messageOf(error), { technical: true });
  });
}

/** Every eye tracker of a session, by name, and the operator's tools for them. */
export function createTrackers(devices: ReadonlyMap<string, Device>): Part {
  const trackers = new Map<string, Tracker>();
  const tracker = z.enum([...devices.keys()]);

  function live(name: string): Tracker {
    const found = trackers.get(name);
    if (found?.state().status === "live") return found;
    throw new ToolFailure(`${name} is not live. ${found?.state().reason ?? "Wait until it is."}`);
  }

  const calibrate = defineTool({
    name: "tracker_calibrate",
    description: "Runs an eye tracker's own calibration, while the wearer looks at its calibration card.",
    input: z.strictObject({ tracker }),
    internal: true,
    claims: [],
    async run({ tracker: name }, scope) {
      const { device, correct, setAccuracy } = live(name);
      if (!device.calibrate)
        throw new ToolFailure(
          `${name} has no calibration of its own. Check it against a target, and correct the offset.`,
        );
      await fromDevice(scope, device.calibrate(scope.signal));
      correct();
      setAccuracy(undefined);
    },
  });

  const check = defineTool({
    name: "tracker_check",
    description: "Measures an eye tracker's error while the wearer looks at a point of the scene view.",
    input: z.strictObject({
      tracker,
      point: z.tuple([z.number().min(0).max(1), z.number().min(0).max(1)]),
      correct: z.boolean().default(false),
    }),
    internal: true,
    claims: [],
    async run({ tracker: name, point, correct }, scope) {
      const checked = live(name);
      const samples = await collectGaze(scope, name);
      const points = samples.flatMap(({ point }) => (point ? [point] : []));
      const lens = checked.lens();
      if (!lens || points.length < Math.max(FEWEST_SAMPLES, samples.length / 2))
        throw new ToolFailure(
          `${name} found the eyes in ${points.length} of ${samples.length} samples. Adjust the glasses and try again.`,
        );
      const { offsetDeg, precisionDeg, spreadDeg, correction } = measureAccuracy(lens, points, point);
      if (correct && (offsetDeg > MOST_CORRECTION_DEG || spreadDeg > MOST_SPREAD_DEG))
        throw new ToolFailure(
          "The gaze did not rest near the target, so nothing was corrected. Have the wearer look at it with their head still.",
        );
      if (correct) checked.correct(correction);
      checked.setAccuracy({ offsetDeg, precisionDeg });
      return { offsetDeg, precisionDeg, corrected: correct };
    },
  });

  const record = defineTool({
    name: "tracker_record",
    description: "Starts or stops an eye tracker's own recording, which gets the session's sync events.",
    input: z.strictObject({ tracker, action: z.enum(["start", "stop"]) }),
    internal: true,
    claims: [],
    async run({ tracker: name, action }, scope) {
      const { device, state, setRecording } = live(name);
      if (!device.recorder) throw new ToolFailure(`${name} is played from a file, so it cannot record.`);
      const { recording } = state();
      if (action === "start") {
        setRecording(recording ?? (await fromDevice(scope, device.recorder.start(scope.signal))));
        return { recording: state().recording };
      }
      await fromDevice(scope, device.recorder.stop(scope.signal));
      setRecording(undefined);
      return { recording };
    },
  });

  return {
    name: "trackers",
    tools: [calibrate, check, record],
    async start(scope) {
      for (const device of devices.values())
        await scope.clock.hold(Promise.resolve(device.prepare?.(scope.signal)));
      for (const [name, device] of devices) trackers.set(name, startTracker(scope, name, device));
    },
  };
}
