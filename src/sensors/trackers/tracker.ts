import { reportTracker } from "../../contracts/rosters.ts";
import type { TrackerState } from "../../contracts/sight-topics.ts";
import type { Lens, LinkStatus } from "../../contracts/vision.ts";
import type { Scope } from "../../core/tool.ts";
import { createOutlet } from "../../io/outlet.ts";
import { keepConnected, type Link } from "../../io/reconnect.ts";
import { DEFAULT_POSE, scaleLens } from "../../world/optics.ts";
import { type Angles, corrected } from "./accuracy.ts";
import type { Device, Feed, Recorder } from "./device.ts";
import { createGazeOutlet } from "./gaze-outlet.ts";
import { sendSyncEvents } from "./sync.ts";

const REPORT_EVERY_MS = 1000;
/** A fix is as old as its frame, which may have waited for the detector. */
const LOCATED_MS = 2000;
const RECORDER_EVERY_MS = 5000;

/** A device in a running session. */
export interface Tracker {
  device: Device;
  state(): TrackerState;
  /** Known once the tracker has been live. */
  lens(): Lens | undefined;
  setAccuracy(accuracy: TrackerState["accuracy"]): void;
  /** Adds to the correction of later samples. With no angles, it drops the correction. */
  correct(angles?: Angles): void;
  /** Sync events are sent while there is an id. */
  setRecording(id: string | undefined): void;
}

export function startTracker(scope: Scope, name: string, device: Device): Tracker {
  const { clock, timeline, signal } = scope;
  const camera = createOutlet(scope, name, "person");
  const gazeOutlet = createGazeOutlet(scope, name);
  let state: TrackerState = { tracker: name, kind: device.kind, status: "connecting" };
  let lens: Lens | undefined;
  let correction: Angles | undefined;
  let offsetMs = 0;
  let syncing = new AbortController();

  function update(change: Partial<TrackerState>): void {
    state = { ...state, ...change };
    reportTracker(timeline, state);
  }

  function down(status: LinkStatus, reason?: string): void {
    camera.report(status, reason);
    update({
      status,
      reason,
      rateHz: undefined,
      loss: undefined,
      clockOffsetMs: undefined,
      located: undefined,
      doubt: undefined,
    });
  }

  function setRecording(id: string | undefined): void {
    if (id === state.recording) return;
    syncing.abort("the recording is over");
    syncing = new AbortController();
    update({ recording: id });
    if (!id || !device.recorder) return;
    const until = AbortSignal.any([signal, syncing.signal]);
    sendSyncEvents({ ...scope, signal: until }, name, device.recorder, () => offsetMs);
  }

  /** A recording may also be started or stopped on the device, or end with its battery. */
  async function watchRecorder(link: Link, recorder: Recorder): Promise<void> {
    for (;;) {
      const before = syncing;
      const id = await recorder.current(link.signal).catch(() => state.recording);
      if (syncing === before) setRecording(id);
      await clock.sleep(RECORDER_EVERY_MS, link.signal);
    }
  }

  function whereabouts(): Pick<TrackerState, "located" | "doubt"> {
    const lately = timeline
      .between("camera.located", clock.now() - LOCATED_MS, Infinity)
      .flatMap(({ data }) => (data.camera === name ? [data] : []));
    const fix = lately.findLast((location) => location.fix)?.fix;
    return {
      located: fix && { via: fix.via, errorM: fix.errorM },
      doubt: fix ? undefined : lately.at(-1)?.doubt,
    };
  }

  async function reportQuality(link: Link): Promise<void> {
    for (;;) {
      await clock.sleep(REPORT_EVERY_MS, link.signal);
      update({ ...gazeOutlet.quality(), ...whereabouts(), clockOffsetMs: offsetMs });
    }
  }

  function feedOf(link: Link): Feed {
    return {
      lens(given) {
        lens = given;
      },
      gaze(gaze, time) {
        if (link.signal.aborted) return;
        offsetMs = time.at - time.deviceMs;
        gazeOutlet.push(correction && lens ? corrected(gaze, lens, correction) : gaze, time);
        if (state.status === "live") return;
        update({ status: "live", reason: undefined, clockOffsetMs: offsetMs });
        // Both end only with the link.
        reportQuality(link).catch(() => {});
        if (device.recorder) watchRecorder(link, device.recorder).catch(() => {});
      },
      picture(picture, time) {
        if (!lens) return;
        const scaled = scaleLens(lens, picture.width, picture.height);
        const { planeM } = device;
        camera.frame(
          { camera: name, picture, lens: scaled, mount: "person", pose: DEFAULT_POSE, planeM },
          time,
        );
      },
      sound: camera.sound,
      soundFailed(error) {
        if (!link.signal.aborted) camera.soundFailed(error);
      },
      noVideo: (reason) => camera.report("lost", reason),
    };
  }

  down("connecting");
  void keepConnected(
    scope,
    (link) => device.stream(link, feedOf(link)),
    (reason) => down("lost", reason),
  ).then(() => down("closed"));

  return {
    device,
    setRecording,
    state: () => state,
    lens: () => lens,
    setAccuracy: (accuracy) => update({ accuracy }),
    correct(angles) {
      const [rightDeg, upDeg] = correction ?? [0, 0];
      correction = angles && [rightDeg + angles[0], upDeg + angles[1]];
    },
  };
}
