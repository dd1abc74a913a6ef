import type { WebSocket } from "ws";
import type { LiveGazeSample, TrackedView } from "../contracts/sight-topics.ts";
import type { Picture, ViewPoint } from "../contracts/vision.ts";
import { messageOf } from "../core/errors.ts";
import type { Event, Timeline } from "../core/timeline.ts";
import { encodeJpeg } from "../io/image-file.ts";
import { packMask, type ShownView, wrapParcel } from "./sight-protocol.ts";

export interface Views {
  /** Shows a camera to a page, until its socket closes. */
  admit(page: WebSocket, camera: string): void;
  /** Offers a picture's JPEG, so that it is not made again. */
  keep(picture: Picture, jpeg: Uint8Array): void;
}

interface Latest {
  frame?: Event<"camera.framed">;
  tracked?: TrackedView;
}

const LONGEST_SIDE = 960;
/** Scene video arrives later than the gaze that goes with it. */
const GAZE_KEPT_MS = 3000;
/** Three samples of the slowest tracker. */
const GAZE_WITHIN_MS = 60;

function shown({ width, height, objects }: TrackedView): ShownView {
  const slim = objects.map(({ id, label, name, colour, box, mask }) => {
    return { id, label, name, colour, box, mask: packMask(mask) };
  });
  return { width, height, objects: slim };
}

function once<K extends object, V>(made: WeakMap<K, V>, key: K, make: (key: K) => V): V {
  const value = made.get(key) ?? make(key);
  made.set(key, value);
  return value;
}

/** Nothing is encoded until a page asks for it, and then once for all pages. */
export function serveViews(timeline: Timeline, signal: AbortSignal): Views {
  const latest = new Map<string, Latest>();
  const gazes = new Map<string, LiveGazeSample[]>();
  const jpegs = new WeakMap<Picture, Promise<Uint8Array>>();
  const packed = new WeakMap<TrackedView, ShownView>();
  const offers = new Set<() => void>();

  function note(camera: string, change: Latest): void {
    latest.set(camera, { ...latest.get(camera), ...change });
    for (const offer of offers) offer();
  }

  function gazeAt({ data, at }: Event<"camera.framed">): ViewPoint | undefined {
    const near = (gazes.get(data.camera) ?? []).filter(({ atMs }) => Math.abs(atMs - at) <= GAZE_WITHIN_MS);
    return near.sort((a, b) => Math.abs(a.atMs - at) - Math.abs(b.atMs - at))[0]?.point;
  }

  async function parcelOf({ frame, tracked }: Latest): Promise<Uint8Array> {
    const jpeg = frame && (await once(jpegs, frame.data.picture, (it) => encodeJpeg(it, LONGEST_SIDE)));
    const said = { gaze: frame && gazeAt(frame), tracked: tracked && once(packed, tracked, shown) };
    return wrapParcel(said, jpeg ?? new Uint8Array());
  }

  for (const { data } of timeline.between("objects.tracked", -Infinity, Infinity)) {
    note(data.camera, { tracked: data });
  }
  timeline.on("camera.framed", (frame) => note(frame.data.camera, { frame }), signal);
  timeline.on("objects.tracked", ({ data }) => note(data.camera, { tracked: data }), signal);
  timeline.on(
    "gaze.sampled",
    ({ data: { tracker, samples }, at }) => {
      const all = gazes.get(tracker) ?? [];
      const isWithin = (ms: number) => (sample: { atMs: number }) => Math.abs(at - sample.atMs) <= ms;
      all.push(...samples);
      // The old ones go in batches, since a fast tracker has thousands.
      gazes.set(
        tracker,
        all[0] && isWithin(2 * GAZE_KEPT_MS)(all[0]) ? all : all.filter(isWithin(GAZE_KEPT_MS)),
      );
    },
    signal,
  );
  timeline.on(
    "cameras.changed",
    ({ data }) => {
      for (const { camera, status } of data.cameras) if (status === "closed") latest.delete(camera);
    },
    signal,
  );

  return {
    keep: (picture, jpeg) => void jpegs.set(picture, Promise.resolve(jpeg)),

    admit(page, camera) {
      let sent: Latest = {};
      let wanted = true;

      function offer(): void {
        const now = latest.get(camera) ?? {};
        const frame = now.frame === sent.frame ? undefined : now.frame;
        const tracked = now.tracked === sent.tracked ? undefined : now.tracked;
        if (!wanted || !(frame || tracked)) return;
        wanted = false;
        sent = now;
        parcelOf({ frame, tracked }).then(
          (parcel) => page.send(parcel),
          (error) => {
            const message = `The camera ${camera} could not be shown: ${messageOf(error)}`;
            timeline.publish("fault", { part: "console", message });
          },
        );
      }

      offers.add(offer);
      page.on("message", () => {
        wanted = page.bufferedAmount === 0;
        offer();
      });
      page.on("error", () => page.terminate());
      page.on("close", () => offers.delete(offer));
      offer();
    },
  };
}
